// The ways in which people write each classic mistake.
#pragma once

#include <functional>
#include <vector>

#include "core/narrow/faults/habits.hpp"

namespace sat {

struct Spelling {
  Fault fault = Fault::one_polygon_axes;
  std::function<void(Habits&)> apply;
  bool needs_numbers = false;  // it calls every pair colliding, so verdicts alone are no evidence for it

  Habits alone() const;
};

// Grouped by fault. Where two fit equally, the earlier is the likelier.
const std::vector<Spelling>& usual_spellings();

// An EPSILON that is a length or, if `relative`, a share of the smaller shape's size.
Spelling epsilon_spelling(double epsilon, bool relative);

}  // namespace sat
