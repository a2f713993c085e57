#pragma once

#include <algorithm>
#include <cstdint>

#include "core/broad/broad_phase_kind.hpp"
#include "core/dynamics/step_overrides.hpp"
#include "core/geometry/vec2.hpp"
#include "core/narrow/narrow_phase.hpp"
#include "core/narrow/pair/pair_test.hpp"

namespace sat {

// Whether each body's layer must match the other's mask, or one match is enough.
enum class FilterRule : std::uint8_t { both, either };
constexpr Names<2> names_of(FilterRule) { return {"both", "either"}; }

inline constexpr int max_substeps = 64;
inline constexpr int max_solver_iterations = 256;

struct Settings {
  Vec2 gravity{0, -10};
  double dt = 1.0 / 60;
  double units_per_meter = 1;
  double epsilon = default_epsilon;
  int substeps = 4;
  int solver_iterations = 1;  // passes over the contacts in each sub-step
  BroadPhaseOptions broad_phase;
  NarrowPhase narrow_phase = NarrowPhase::sat;
  FilterRule filter = FilterRule::both;
  bool sleep = true;
  bool ccd = true;
  bool detect_only = false;                        // contacts are found, and nothing responds to them
  std::uint32_t box_layers = 0;                    // shapes on these layers are tested by their boxes
  std::uint32_t circle_layers = 0;                 // and on these by their bounding circles
  const StepOverrides* overrides = &no_overrides;  // never null; faults::switch_on sets it
  int threads = 0;  // 0: one a core. Never changes a result, and is not saved with a scene.

  bool overridden() const { return overrides != &no_overrides; }

  // For a pair test that answers as the step's would.
  PairOptions pair_options() const {
    return {.method = narrow_phase, .epsilon = epsilon, .overrides = overrides->pair_test};
  }

  // A length too small to matter: seams this fine are closed, and sweeps stop this near.
  double slop() const { return 0.005 * units_per_meter; }
  // The solver hears of shapes this near, so that it can stop them as they meet.
  double speculative_margin() const { return std::max(4 * slop(), epsilon); }
  // Bodies rest a little inside each other, so that a contact at rest stays a contact.
  double resting_overlap(bool paper_thin) const {
    if (!overrides->soft_contacts) return 0;
    return (paper_thin ? -0.5 : 0.1) * slop();
  }
  double bounce_speed() const { return units_per_meter; }
  double sleep_speed() const { return 0.05 * units_per_meter; }

  bool operator==(const Settings&) const = default;
};

}  // namespace sat
