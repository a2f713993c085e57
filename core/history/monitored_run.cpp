#include "core/history/monitored_run.hpp"

#include <algorithm>
#include <utility>

#include "core/support/stopwatch.hpp"

namespace sat {

MonitoredRun::MonitoredRun(Timeline timeline) : timeline_(std::move(timeline)) {
  monitor_.before_step({timeline_.world(), timeline_.frame()});  // notes the world's extent
}

void MonitoredRun::catch_up() {
  const Timeline::Disturbance disturbance = timeline_.take_disturbance();
  if (disturbance.jumped) monitor_.interrupt();
  if (!disturbance.rewritten) return;
  monitor_.forget_after(*disturbance.rewritten);
  if (replay_ && replay_->until >= *disturbance.rewritten) replay_.reset();
}

bool MonitoredRun::step() {
  timeline_.travel();
  catch_up();
  monitor_.before_step({timeline_.world(), timeline_.frame()});
  bool hit = false;
  timeline_.step([&] { hit = !monitor_.after_step({timeline_.world(), timeline_.frame()}).empty(); });
  return hit;
}

std::shared_ptr<const monitor::Report> MonitoredRun::report() {
  catch_up();
  return monitor_.report();
}

monitor::FrameRange MonitoredRun::frames_to_sample() const {
  const std::uint64_t oldest = timeline_.first_frame();
  return monitor::Monitor::frames_kept(
      {oldest == 0 ? 0 : oldest + monitor::QualityMeter::lead_in, timeline_.last_frame()}, timeline_.frame());
}

bool MonitoredRun::has_gaps() {
  catch_up();
  const bool any = monitor_.first_gap(frames_to_sample()).has_value();
  if (!any) replay_.reset();
  return any;
}

void MonitoredRun::fill_in(double milliseconds) {
  catch_up();
  if (!replay_) {
    const monitor::FrameRange wanted = frames_to_sample();
    const std::optional<monitor::FrameRange> gap = monitor_.first_gap(wanted);
    if (!gap) return;
    monitor_.keep_samples_within(wanted);
    const std::uint64_t start = gap->first - std::min(gap->first, monitor::QualityMeter::lead_in);
    replay_.emplace(Replay{timeline_.branch(start, 0), gap->last, {}});
  }
  const Stopwatch watch;
  Timeline& past = replay_->timeline;
  if (!past.travel(milliseconds)) return;
  const auto sample = [&] { monitor_.sample({past.world(), past.frame()}, replay_->meter); };
  do {
    // As in play, a frame is sampled after its step, and again if edits have changed it.
    if (past.take_disturbance().jumped) sample();
    if (past.frame() >= replay_->until) return replay_.reset();
    past.step(sample);
  } while (watch.elapsed_ms() < milliseconds);
}

}  // namespace sat
