#include "ui/parts/simulation.hpp"

#include <algorithm>
#include <chrono>
#include <future>
#include <utility>

namespace sat::ui {
namespace {

constexpr std::size_t kept_step_samples = 300;  // five seconds of the profiler's plot, at 60 Hz

void restart_timeline(Timeline& timeline) {
  const Settings settings = timeline.world().settings();
  const TimelineStatus status = timeline.status();
  timeline.seek(0);
  timeline.travel();
  if (status.edit_frames.empty()) return;
  Change keep{.label = "Restart"};
  if (timeline.world().settings() != settings) keep.edits.emplace_back(SetSettings{settings});
  if (timeline.world().grab()) keep.edits.emplace_back(SetGrab{});
  if (timeline.world().controls() != mover::Controls{}) keep.edits.emplace_back(SetControls{});
  if (!keep.edits.empty()) {
    timeline.apply(std::move(keep));
  } else if (*std::max_element(status.edit_frames.begin(), status.edit_frames.end()) > timeline.frame()) {
    timeline.forget_future();
  }
}

}  // namespace

Simulation::Simulation(JobRunner& jobs, Notices& notices)
    : jobs_(jobs),
      notices_(notices),
      job_(jobs.start([worker = worker_](const JobContext& context) { return worker->run_slice(context); })) {
}

std::uint64_t Simulation::post(SimulationWorker::Request request) {
  last_request_ = worker_->post(std::move(request));
  job_.wake();
  return last_request_;
}

void Simulation::tell(std::function<void(SimulationWorker&)> work, Callback then) {
  post({[work = std::move(work), then = std::move(then)](SimulationWorker& worker) {
    work(worker);
    return then;
  }});
}

void Simulation::on_timeline(std::function<void(Timeline&)> work, Callback then) {
  tell([work = std::move(work)](SimulationWorker& worker) { work(worker.timeline()); }, std::move(then));
}

void Simulation::replace(Sliced<World> build, std::uint64_t scene_serial, Callback then) {
  const auto work = std::make_shared<Sliced<World>>(std::move(build));
  post({.run = [this, work, scene_serial, then = std::move(then)](SimulationWorker& worker) -> Callback {
          worker.replace(work->finish(), scene_serial);
          return [this, then] {
            steps_.clear();
            then();
          };
        },
        .prepare = [work] { return work->run_for(slice_ms); }});
}

Simulation::Built Simulation::as_built() {
  auto promise = std::make_shared<std::promise<Built>>();
  std::future<Built> built = promise->get_future();
  on_timeline([promise = std::move(promise)](Timeline& timeline) {
    promise->set_value({timeline.as_built(), timeline.status().built_revision, timeline.frame() > 0});
  });
  while (built.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    if (job_.finished()) job_.wait();
    jobs_.run_slices();
    jobs_.yield();
  }
  return built.get();
}

std::vector<FrameFlag> Simulation::flags() const {
  std::vector<FrameFlag> flags;
  flags.reserve(status_.setting_changes.size());
  for (const SettingChange& change : status_.setting_changes)
    flags.push_back({change.frame, describe_difference(change.before, change.after)});
  return flags;
}

void Simulation::measure_quality(bool wanted) {
  tell([wanted](SimulationWorker& worker) { worker.measure_quality(wanted); });
}

void Simulation::set_pinned(bool pinned) {
  tell([pinned](SimulationWorker& worker) { pinned ? worker.pin() : worker.unpin(); });
}

void Simulation::play(int direction) {
  direction_ = direction;
  tell([direction](SimulationWorker& worker) { worker.set_direction(direction); });
  direction_request_ = last_request_;
}

void Simulation::restart() {
  post({[this](SimulationWorker& worker) -> Callback {
    const std::uint64_t built = worker.timeline().status().built_revision;
    restart_timeline(worker.timeline());
    if (worker.timeline().status().built_revision == built) return {};
    return [this] {
      notices_.post("Restart has left out the edits made after the first frame. Ctrl+Z brings them back.");
    };
  }});
}

void Simulation::seek(std::uint64_t frame) {
  pause();
  on_timeline([frame](Timeline& timeline) { timeline.seek(frame); });
}

void Simulation::step() {
  if (direction_ != 0) pause();
  tell([](SimulationWorker& worker) { worker.step_forward(); });
}

void Simulation::step_back() {
  pause();
  on_timeline([](Timeline& timeline) { timeline.step_back(); });
}

// The job keeps its own time, so that a slow window does not slow the steps. Its worlds arrive in sync().
bool Simulation::advance(double /*seconds*/, double time_scale) {
  if (worker_->set_time_scale(time_scale)) job_.wake();
  return false;
}

void Simulation::set_plan(monitor::Plan plan) {
  tell([plan = std::move(plan)](SimulationWorker& worker) { worker.monitor().set_plan(plan); });
}

void Simulation::clear_marks() {
  tell([](SimulationWorker& worker) { worker.monitor().clear_marks(); });
}

void Simulation::show(Publication::Frame frame) {
  worker_->recycle(std::exchange(world_, std::move(frame.world)));
  ++world_serial_;
  if (frame.report) report_ = std::move(frame.report);
  pinned_ = std::move(frame.pinned);
  if (frame.cell_size > 0) cell_size_ = frame.cell_size;
}

void Simulation::sync() {
  // The job ends only by running out of memory for a copy. Nothing can go on without it.
  if (job_.finished()) job_.wait();
  std::optional<Publication> news = worker_->take();
  if (!news) return;
  if (news->frame) show(std::move(*news->frame));
  job_.wake();  // it may have held a newer frame back
  status_ = std::move(news->status);
  requests_shown_ = news->requests_shown;
  pace_ = news->pace;
  filling_in_ = news->filling;
  if (shows(direction_request_)) direction_ = news->direction;
  for (const Callback& callback : news->callbacks) notices_.attempt([&] { callback(); });
  for (const StepSample& sample : news->steps) {
    while (!steps_.empty() && steps_.back().frame >= sample.frame) steps_.pop_back();
    steps_.push_back(sample);
    if (steps_.size() > kept_step_samples) steps_.pop_front();
  }
}

}  // namespace sat::ui
