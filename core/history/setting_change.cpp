#include "core/history/setting_change.hpp"

#include <fmt/format.h>

#include <utility>
#include <vector>

#include "core/faults/catalogue.hpp"

namespace sat {
namespace {

// Under the names that the Settings tab gives them.
std::vector<std::pair<std::string_view, std::string>> settings_in_words(const Settings& settings) {
  const auto number = [](double value) { return fmt::format("{:.4g}", value); };
  const auto switched = [](bool on) { return std::string(on ? "on" : "off"); };
  const auto named = [](auto value) { return std::string(name_of(value)); };
  const BroadPhaseOptions& broad = settings.broad_phase;
  const std::optional<Fault> fault = faults::active_in(settings);
  return {{"EPSILON", number(settings.epsilon)},
          {"Cell size", broad.cell_size ? number(*broad.cell_size) : "auto"},
          {"Iterations", number(settings.solver_iterations)},
          {"Sub-steps", number(settings.substeps)},
          {"Narrow phase", named(settings.narrow_phase)},
          {"Broad phase", named(broad.kind)},
          {"Grid update", named(broad.grid_update)},
          {"Detect only", switched(settings.detect_only)},
          {"Gravity", fmt::format("({:.4g}, {:.4g})", settings.gravity.x, settings.gravity.y)},
          {"Sleep", switched(settings.sleep)},
          {"Continuous", switched(settings.ccd)},
          {"Step rate", number(1 / settings.dt)},
          {"Units a metre", number(settings.units_per_meter)},
          {"Threads", number(settings.threads)},
          {"Filter", named(settings.filter)},
          {"Test by box", std::to_string(settings.box_layers)},
          {"Test by circle", std::to_string(settings.circle_layers)},
          {"Fault", fault ? named(*fault) : "none"}};
}

}  // namespace

std::string describe_difference(const Settings& before, const Settings& after) {
  const auto old = settings_in_words(before);
  const auto now = settings_in_words(after);
  std::string text;
  for (std::size_t i = 0; i < old.size(); ++i)
    if (old[i] != now[i])
      text +=
          fmt::format("{}{} {} → {}", text.empty() ? "" : ", ", old[i].first, old[i].second, now[i].second);
  return text;
}

}  // namespace sat
