#pragma once

#include <vector>

#include "core/narrow/pair/pair_overrides.hpp"

namespace sat::faults {

// What an imitation would say of a query, allowing for how programs round and break ties.
struct Prediction {
  bool colliding = false;
  bool verdict_is_moot = false;  // the shapes are too near to touching to tell
  // The winner, then its ties; none when apart or concave. For a ray or a sweep, `depth` is the fraction.
  std::vector<AxisAnswer> answers;
  bool any_normal = false;  // the shapes are concentric circles, say
  double depth_slack = 0;
  bool abstains = false;  // it only repeats the claim, and is no evidence either way
};

}  // namespace sat::faults
