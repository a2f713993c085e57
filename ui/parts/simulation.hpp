// The open scene's world and its timeline, whatever the canvas may be showing in their place.
//
// The stepping is a job. Requests reach it in order and return at once; their results show a frame or
// more later. So check World::contains before using an id that you kept.
#pragma once

#include "ui/frames/frame_source.hpp"
#include "ui/frames/simulation_worker.hpp"
#include "ui/parts/notices.hpp"

namespace sat::ui {

class Simulation final : public FrameSource {
 public:
  Simulation(JobRunner& jobs, Notices& notices);

  const World& world() const override { return *world_; }
  std::string description() const override { return "the simulation"; }
  bool editable() const override { return true; }
  TimelineStatus status() const override { return status_; }
  std::vector<FrameFlag> flags() const override;  // the changes of settings
  int direction() const override { return direction_; }
  void play(int direction) override;
  // What was built at the first frame stays, and so do the settings as they now are.
  void restart() override;
  void seek(std::uint64_t frame) override;
  void step() override;
  void step_back() override;
  bool advance(double seconds, double time_scale) override;
  void set_plan(monitor::Plan plan) override;
  void clear_marks() override;
  std::shared_ptr<const monitor::Report> report() override { return report_; }

  std::uint64_t world_serial() const { return world_serial_; }    // one more for each new world()
  const std::deque<StepSample>& steps() const { return steps_; }  // the latest
  double pace() const { return pace_; }                           // the share of the wanted speed
  double cell_size() const { return cell_size_; }                 // the grid's, when one was last in use
  bool busy() const { return !shows(last_request_); }
  bool filling_in() const { return filling_in_; }  // the past of a watch, or of the quality

  void measure_quality(bool wanted);
  // The run as it has been so far goes on beside this one, frame for frame, untouched by later edits.
  void set_pinned(bool pinned);
  const std::shared_ptr<const PinnedFrame>& pinned() const { return pinned_; }  // null for none

  // Runs `work` in the job, between steps. A seek that it starts is then carried out, and `then` runs here
  // when the result is showing. If `work` throws, the message is shown instead.
  void on_timeline(std::function<void(Timeline&)> work, Callback then = {});

  // For the Document.
  struct Built {
    World world;
    std::uint64_t revision = 0;
    bool was_played = false;  // the present frame is not the first
  };
  Built as_built();                                       // waits for the requests before it
  std::uint64_t post(SimulationWorker::Request request);  // returns its number
  bool shows(std::uint64_t request) const { return requests_shown_ >= request; }
  void replace(Sliced<World> build, std::uint64_t scene_serial, Callback then);

  // Takes in what the job has published, and runs what waited for it. Once a frame.
  void sync();

 private:
  void tell(std::function<void(SimulationWorker&)> work, Callback then = {});
  void show(Publication::Frame frame);

  JobRunner& jobs_;
  Notices& notices_;
  std::shared_ptr<SimulationWorker> worker_ = std::make_shared<SimulationWorker>();
  Job job_;

  std::unique_ptr<World> world_ = std::make_unique<World>();
  std::uint64_t world_serial_ = 0;
  TimelineStatus status_;
  std::shared_ptr<const monitor::Report> report_ = std::make_shared<const monitor::Report>();
  std::shared_ptr<const PinnedFrame> pinned_;
  bool filling_in_ = false;
  std::deque<StepSample> steps_;
  double pace_ = 1;
  double cell_size_ = 1;

  std::uint64_t last_request_ = 0;
  std::uint64_t requests_shown_ = 0;
  int direction_ = 0;  // as it was asked for, until that request is showing
  std::uint64_t direction_request_ = 0;
};

}  // namespace sat::ui
