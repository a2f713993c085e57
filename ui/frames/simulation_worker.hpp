// The half of the simulation that runs as a job. It owns the timeline, and hands the window copies of
// its world, so that neither ever waits for the other. The window's half is Simulation.
#pragma once

#include <deque>
#include <mutex>

#include "core/history/monitored_run.hpp"
#include "core/support/stopwatch.hpp"
#include "ui/frames/playback_clock.hpp"
#include "ui/jobs/job.hpp"

namespace sat::ui {

using Callback = std::function<void()>;

struct StepSample {
  std::uint64_t frame = 0;
  StepStats stats;
};

struct PinnedFrame {
  World world;
  std::shared_ptr<const monitor::Report> report;
};

// All that has happened since the window last looked.
struct Publication {
  struct Frame {
    std::unique_ptr<World> world;
    std::shared_ptr<const monitor::Report> report;
    std::shared_ptr<const PinnedFrame> pinned;
    double cell_size = 0;  // 0 unless the broad phase is the grid
  };

  std::optional<Frame> frame;  // none if it is unchanged, or in the middle of a seek
  TimelineStatus status;
  int direction = 0;
  double pace = 1;                   // the share of the wanted speed that is being reached
  bool filling = false;              // samples of the past are still to come
  std::uint64_t requests_shown = 0;  // the number of the last request whose result this holds
  std::vector<Callback> callbacks;   // to run in order. One throws what a failed request threw.
  std::vector<StepSample> steps;
};

class SimulationWorker {
 public:
  struct Request {
    // Returns what to run on the window's thread once the result is showing.
    std::function<Callback(SimulationWorker&)> run;
    // A queued request is dropped for a next one with the same key, other than 0: a slow world then skips
    // the middle of a drag instead of falling ever further behind it.
    std::uint64_t key = 0;
    // Optional, and throws nothing. It is given slices until it returns true, and all else waits.
    std::function<bool()> prepare;
  };

  // For the window's thread. Wake the job after any of the first three has had an effect.
  std::uint64_t post(Request request);  // returns its number
  bool set_time_scale(double scale);    // returns whether it changed
  std::optional<Publication> take();
  void recycle(std::unique_ptr<World> world);  // its memory serves for the next copy

  // For the job. A slice is a few requests, a stretch of a seek, or one step.
  Next run_slice(const JobContext& context);

  // For requests.
  Timeline& timeline() { return run_.timeline(); }
  const Timeline& timeline() const { return run_.timeline(); }
  monitor::Monitor& monitor() { return run_.monitor(); }
  void measure_quality(bool wanted);
  void pin();
  void unpin() { pinned_.reset(); }
  void replace(World world, std::uint64_t scene_serial);
  std::uint64_t scene_serial() const { return scene_serial_; }
  void set_direction(int direction);
  void step_forward();

 private:
  // Less than a window's: each late step costs time too, so a long catch-up would only fall further behind.
  static constexpr double most_arrears = 0.04;

  bool serve_requests();
  void attempt(FunctionRef<void()> work);
  double period() const;
  void play_one_frame();
  Publication::Frame copy_frame(std::unique_ptr<World> spare);
  bool bring_pinned_along();
  MonitoredRun* run_with_gaps();
  bool fill_in_the_past(double milliseconds);
  bool publish(bool arrived);

  std::mutex mutex_;  // guards the members down to the blank line
  std::deque<Request> inbox_;
  std::uint64_t requests_posted_ = 0;
  std::optional<Publication> outbox_;
  std::unique_ptr<World> spare_;
  double wanted_time_scale_ = 1;

  MonitoredRun run_{Timeline(World{})};
  std::optional<MonitoredRun> pinned_;
  std::uint64_t scene_serial_ = 0;
  std::deque<Request> batch_;  // taken from the inbox, and not yet run
  std::uint64_t requests_taken_ = 0;
  std::uint64_t requests_shown_ = 0;
  int direction_ = 0;
  double time_scale_ = 1;
  double pace_ = 1;
  PlaybackClock clock_{most_arrears};
  Stopwatch since_tick_;
  Stopwatch since_step_;
  Stopwatch since_published_;
  bool unpublished_ = false;
  std::vector<Callback> callbacks_;
  std::vector<StepSample> steps_;
};

}  // namespace sat::ui
