#include "ui/bug_lab/healthy_twin.hpp"

#include "core/faults/catalogue.hpp"
#include "core/support/stopwatch.hpp"

namespace sat::ui::bug_lab {

bool HealthyTwin::follow(const World& with_fault, const TimelineStatus& timeline) {
  constexpr double budget_ms = 6;  // about a third of a frame at 60 Hz
  if (!origin_ || timeline.revision != revision_ || timeline.frame < origin_frame_ ||
      with_fault.settings() != settings_) {
    settings_ = with_fault.settings();
    Settings healthy = settings_;
    faults::switch_on(healthy, std::nullopt);
    healthy.threads = 1;
    origin_ = with_fault;
    origin_->set_settings(healthy);
    origin_frame_ = timeline.frame;
    revision_ = timeline.revision;
    twin_.reset();
  }
  if (!twin_ || timeline.frame < frame_) {
    twin_ = origin_;
    frame_ = origin_frame_;
  }
  for (const Stopwatch clock; frame_ < timeline.frame && clock.elapsed_ms() < budget_ms; ++frame_)
    twin_->step();
  caught_up_ = frame_ == timeline.frame;
  return caught_up_;
}

}  // namespace sat::ui::bug_lab
