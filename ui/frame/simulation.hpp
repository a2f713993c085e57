// The simulation's thread. It owns the timeline, and hands the window copies of its world, so that
// neither ever waits for the other.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "core/history/timeline.hpp"
#include "ui/frame/feature.hpp"

namespace sat {

struct StepSample {
  std::uint64_t frame = 0;
  StepStats stats;
};

// All that has happened since the window last looked.
struct Publication {
  std::unique_ptr<World> world;  // none if it is unchanged, or in the middle of a seek
  TimelineStatus status;
  int direction = 0;
  double pace = 1;               // the share of the wanted speed that is being reached
  std::uint64_t jobs_shown = 0;  // the number of the last job whose result this holds
  std::vector<Callback> callbacks;
  std::vector<StepSample> steps;
};

class Simulation {
 public:
  struct Job {
    // Returns what to run on the window's thread once the result is showing.
    std::function<Callback(Simulation&)> run;
    // A queued job is dropped for a next one with the same key, other than 0: a slow world then skips
    // the middle of a drag instead of falling ever further behind it.
    std::uint64_t key = 0;
  };

  // `wake` is called from the simulation's thread whenever there is something to take.
  Simulation(std::vector<Feature*> features, std::function<void()> wake);
  ~Simulation();
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  // For the window's thread.
  std::uint64_t post(Job job);  // returns its number
  void set_time_scale(double scale);
  std::optional<Publication> take();
  void recycle(std::unique_ptr<World> world);  // its memory serves for the next copy

  // For jobs.
  Timeline& timeline() { return timeline_; }
  void replace(World world, std::uint64_t scene_serial);
  std::uint64_t scene_serial() const { return scene_serial_; }
  void set_direction(int direction);
  void step_forward();

 private:
  using Clock = std::chrono::steady_clock;

  void loop();
  bool wait_for_work(std::deque<Job>& jobs);
  void attempt(FunctionRef<void()> work);
  void advance();
  void publish();

  std::vector<Feature*> features_;
  std::function<void()> wake_;

  std::mutex mutex_;  // guards the members down to the blank line
  std::condition_variable changed_;
  std::deque<Job> jobs_;
  std::uint64_t jobs_posted_ = 0;
  std::optional<Publication> outbox_;
  std::unique_ptr<World> spare_;
  double time_scale_ = 1;
  bool stopping_ = false;

  Timeline timeline_{World{}};
  std::uint64_t scene_serial_ = 0;
  std::uint64_t jobs_taken_ = 0;
  std::uint64_t jobs_shown_ = 0;
  int direction_ = 0;
  double speed_ = 1;
  double pace_ = 1;
  bool unpublished_ = false;
  Clock::time_point due_;
  Clock::time_point last_step_;
  std::vector<Callback> callbacks_;
  std::vector<StepSample> steps_;
  std::thread thread_;
};

}  // namespace sat
