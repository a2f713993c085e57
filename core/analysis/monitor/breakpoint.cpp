#include "core/analysis/monitor/breakpoint.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/why/why.hpp"

namespace sat::monitor {

std::optional<double> default_limit(BreakKind kind, const Settings& settings) {
  switch (kind) {
    case BreakKind::depth: return 0.25 * settings.units_per_meter;
    // A box that tips over a corner turns its normal by 90 degrees, and is healthy.
    case BreakKind::normal_flip: return 120;
    case BreakKind::speed_jump: return 20 * settings.units_per_meter;
    case BreakKind::leave_world: return settings.units_per_meter;
    default: return std::nullopt;
  }
}

bool concerns(const Breakpoint& breakpoint, const BreakEvent& event) {
  const std::vector<BodyId>& bodies = breakpoint.bodies;
  if (bodies.empty()) return true;
  const bool has_a = std::binary_search(bodies.begin(), bodies.end(), event.a);
  if (event.b == BodyId{}) return has_a;
  const bool has_b = std::binary_search(bodies.begin(), bodies.end(), event.b);
  return breakpoint.between ? has_a && has_b : has_a || has_b;
}

std::string describe_event(BreakKind kind, const BreakEvent& event, double limit, const World& world) {
  const std::string a = why::body_label(world, event.a);
  const std::string b = event.b == BodyId{} ? "" : why::body_label(world, event.b);
  const double value = event.value;
  switch (kind) {
    case BreakKind::contact_begin: return fmt::format("{} began to touch {}.", a, b);
    case BreakKind::contact_end: return fmt::format("{} stopped touching {}.", a, b);
    case BreakKind::depth:
      return fmt::format("{} and {} overlap by {:.4g}, more than {:.4g}.", a, b, value, limit);
    case BreakKind::normal_flip:
      if (std::isinf(value)) return fmt::format("the normal from {} to {} became zero or NaN.", a, b);
      return fmt::format("the normal from {} to {} turned {:.0f} degrees in one step.", a, b, value);
    case BreakKind::tunnel:
      return fmt::format("{} moved {:.4g} in one step and passed through {}.", a, value, b);
    case BreakKind::jitter: return fmt::format("{} jitters, swinging by {:.3g}.", a, value);
    case BreakKind::speed_jump:
      return fmt::format("{} gained {:.4g} in speed in one step, more than {:.4g}.", a, value, limit);
    case BreakKind::leave_world:
      if (std::isinf(value)) return fmt::format("{} has a position that is not a number.", a);
      return fmt::format("{} left the world, and is {:.4g} beyond its bounds.", a, value);
    case BreakKind::stuck: return fmt::format("{} is stuck in {}.", a, b);
    case BreakKind::pop: return fmt::format("{} met {}, and made a jump that nothing asked for.", a, b);
    case BreakKind::snag: return fmt::format("{} snagged on {}.", a, b);
    case BreakKind::stops_short: return fmt::format("{} stopped short of {}.", a, b);
    case BreakKind::drift: return fmt::format("{} drifts on {}.", a, b);
    case BreakKind::energy: return fmt::format("{} gains speed against {}.", a, b);
  }
  return {};
}

}  // namespace sat::monitor
