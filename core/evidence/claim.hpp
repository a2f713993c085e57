#pragma once

#include <optional>

#include "core/geometry/vec2.hpp"

namespace sat {

// What some program says of a pair. It owes only the verdict, and its numbers may be NaN.
struct Claim {
  bool colliding = false;
  std::optional<Vec2> normal;  // from A to B
  std::optional<double> depth;
  bool operator==(const Claim&) const = default;
};

}  // namespace sat
