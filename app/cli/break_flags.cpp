#include "app/cli/break_flags.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include "core/analysis/monitor/condition.hpp"

namespace sat::app {

void BreakFlags::declare(Arguments& arguments) {
  arguments.texts(
      "--break", conditions_,
      "Stop at the first step that meets KIND[=LIMIT][@BODIES]; may be repeated. KIND is contact-begin, "
      "contact-end, depth, normal-flip, tunnel, jitter, speed-jump, leave-world, stuck, pop, snag, "
      "stops-short, drift or energy. BODIES are indices or "
      "names: 3,7 for either, 3+7 for the pair");
}

void BreakFlags::arm(World& world) {
  if (!armed()) return;
  monitor::Plan plan;
  for (const std::string& condition : conditions_)
    plan.breakpoints.push_back(monitor::parse_condition(condition, world));
  monitor_.set_plan(std::move(plan));
  world.detect();
  monitor_.before_step({world, world.step_count()});
}

bool BreakFlags::check(World& world) {
  if (!armed()) return false;
  world.detect();
  steps_ = world.step_count();
  hits_ = monitor_.after_step({world, steps_});
  return !hits_.empty();
}

std::string BreakFlags::text() const {
  if (!armed()) return {};
  if (hits_.empty()) return fmt::format("No breakpoint was hit in {} steps.\n", steps_);
  std::string lines;
  for (const monitor::BreakHit& hit : hits_) {
    lines += fmt::format("Break at step {} ({}), near ({:.6g}, {:.6g}): {}\n", hit.frame, name_of(hit.kind),
                         hit.at.x, hit.at.y, hit.message);
    if (hit.others > 0) lines += fmt::format("  The same step has {} more of the kind.\n", hit.others);
  }
  return lines +
         fmt::format(
             "To see it, open the window on the same scene and flags, with --at-step {} for --steps.\n",
             steps_);
}

json::Tree BreakFlags::first_hit() const {
  if (hits_.empty()) return nullptr;
  const monitor::BreakHit& hit = hits_.front();
  return {{"step", hit.frame},         {"kind", name_of(hit.kind)},
          {"a", hit.a.index},          {"b", hit.b == BodyId{} ? json::Tree() : json::Tree(hit.b.index)},
          {"at", json::point(hit.at)}, {"value", hit.value},
          {"others", hit.others},      {"message", hit.message}};
}

}  // namespace sat::app
