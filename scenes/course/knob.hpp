// What a learner can change in a step. A lesson file lists them as controls, and sets them by name.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/support/names.hpp"

namespace sat::course {

// Applied in this order, so that a run and a walk begin from the scene that the others made.
enum class Knob : std::uint8_t {
  // Of the subject: the second body, or the only one.
  x,
  y,
  angle,
  stretch,
  reversed,
  speed,
  // Of the scene.
  offset,
  y_down,
  epsilon,
  broad_phase,
  cell_size,
  substeps,
  solver_iterations,
  ccd,
  sleep,
  bug,
  // These leave the scene as it is.
  axis,
  arrow_x,
  arrow_y,
  choice,
  check,
  keys,  // set, the step's own keys are played in place of the learner's
  walk,
  steps,
};

constexpr Names<24> names_of(Knob) {
  return {"x",
          "y",
          "angle",
          "stretch",
          "reversed",
          "speed",
          "offset",
          "y_down",
          "epsilon",
          "broad_phase",
          "cell_size",
          "substeps",
          "solver_iterations",
          "ccd",
          "sleep",
          "bug",
          "axis",
          "arrow_x",
          "arrow_y",
          "choice",
          "check",
          "keys",
          "walk",
          "steps"};
}

constexpr bool changes_scene(Knob knob) { return knob <= Knob::bug; }

struct KnobInfo {
  enum class Kind : std::uint8_t { dragged, linear, logarithmic, count, toggle, broad_phase, special };
  Kind kind = Kind::special;
  double low = 0;
  double high = 1;
  std::string_view label;  // in English, for the kinds that have a row in the panel
};

const KnobInfo& info_of(Knob knob);

}  // namespace sat::course
