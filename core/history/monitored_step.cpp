#include "core/history/monitored_step.hpp"

namespace sat {
namespace {

void catch_up(Timeline& timeline, monitor::Monitor& monitor) {
  const Timeline::Disturbance disturbance = timeline.take_disturbance();
  if (disturbance.jumped) monitor.interrupt();
  if (disturbance.rewritten) monitor.forget_after(*disturbance.rewritten);
}

}  // namespace

bool monitored_step(Timeline& timeline, monitor::Monitor& monitor) {
  timeline.travel();
  catch_up(timeline, monitor);
  monitor.before_step({timeline.world(), timeline.frame()});
  bool hit = false;
  timeline.step([&] { hit = !monitor.after_step({timeline.world(), timeline.frame()}).empty(); });
  return hit;
}

std::shared_ptr<const monitor::Report> current_report(Timeline& timeline, monitor::Monitor& monitor) {
  catch_up(timeline, monitor);
  return monitor.report();
}

}  // namespace sat
