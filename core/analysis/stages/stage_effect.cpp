#include "core/analysis/stages/stage_effect.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sat::stages {
namespace {

void find_changes(const World& before, Effect& effect) {
  for (const BodyId id : before.bodies()) {
    const BodyState was = before.state(id);
    const BodyState is = effect.world.state(id);
    if (was.pose == is.pose && was.velocity == is.velocity && was.angular_velocity == is.angular_velocity)
      continue;
    effect.changes.push_back({id, is.center_of_mass, is.velocity - was.velocity,
                              is.center_of_mass - was.center_of_mass, was.pose.position, was.angle});
    effect.greatest_velocity_change =
        std::max(effect.greatest_velocity_change, length(is.velocity - was.velocity));
  }
}

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string result_text(const Effect& effect) {
  const StepStats& stats = effect.world.stats();
  const std::string bodies = counted(effect.changes.size(), "body", "bodies");
  switch (effect.stage.kind) {
    case Stage::Kind::broad_phase:
      return fmt::format("Of {}, {} had their boxes compared, and {} go on.",
                         counted(stats.all_pairs, "possible pair", "possible pairs"), stats.candidates,
                         stats.box_overlaps);
    case Stage::Kind::narrow_phase:
      return fmt::format("Of {}: {} colliding, and {} near enough to be speculative.",
                         counted(stats.box_overlaps, "pair", "pairs"), stats.contacts, stats.speculative);
    case Stage::Kind::integrate_positions: {
      double furthest = 0;
      for (const BodyChange& change : effect.changes)
        furthest = std::max(furthest, length(change.displacement));
      return effect.changes.empty() ? "Nothing moved."
                                    : fmt::format("{} moved, by up to {:.3g}.", bodies, furthest);
    }
    case Stage::Kind::continuous:
      return fmt::format("{} swept, and {} stopped short.",
                         counted(stats.swept, "fast body was", "fast bodies were"),
                         effect.world.impacts().size());
    default:
      return effect.changes.empty() ? "No velocity changed."
                                    : fmt::format("{} changed velocity, by up to {:.3g}.", bodies,
                                                  effect.greatest_velocity_change);
  }
}

}  // namespace

Effect effect_of(const World& start, std::size_t index) {
  Effect effect{start.stages().at(index), start.after_stage(index)};
  if (index > 0) find_changes(start.after_stage(index - 1), effect);
  effect.result = result_text(effect);
  return effect;
}

std::string title_of(const Stage& stage, const Settings& settings) {
  const std::string substep = fmt::format(", sub-step {} of {}", stage.substep + 1, settings.substeps);
  switch (stage.kind) {
    case Stage::Kind::broad_phase: return "Broad phase";
    case Stage::Kind::narrow_phase: return "Narrow phase";
    case Stage::Kind::integrate_velocities: return "Integrate velocities" + substep;
    case Stage::Kind::solver_iteration:
      return fmt::format("Solver iteration {}{}", stage.iteration + 1, substep);
    case Stage::Kind::integrate_positions: return "Integrate positions" + substep;
    case Stage::Kind::relax: return "Relax" + substep;
    case Stage::Kind::restitution: return "Restitution";
    case Stage::Kind::continuous: break;
  }
  return "Continuous pass";
}

std::string_view word_for(Stage::Kind kind) {
  constexpr Names<8> words{"Broad", "Narrow", "Forces", "Solve", "Move", "Relax", "Rebound", "Sweep"};
  return words[static_cast<std::size_t>(kind)];
}

std::string_view purpose_of(Stage::Kind kind) {
  constexpr Names<8> purposes{
      "Finds the pairs whose boxes overlap, without comparing every body with every other. Only they go on.",
      "Tests the exact shapes of each pair, and finds a normal, a depth and one or two contact points.",
      "Bounces what is about to hit, adds gravity, and applies again the impulses that each contact needed "
      "last time (warm starting).",
      "Visits each contact once, and adds the impulse that stops its bodies closing and eases them apart.",
      "Moves each body along its velocity, for the length of one sub-step.",
      "Visits each contact again, to take back the speed that easing bodies apart gave them.",
      "Bounces what has hit a body that rests on something, such as a ball on a crate. Other hits bounce as "
      "each sub-step begins.",
      "Sweeps each fast body along its path, and stops it at the first thing that it would have passed "
      "through."};
  return purposes[static_cast<std::size_t>(kind)];
}

}  // namespace sat::stages
