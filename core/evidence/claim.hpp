#pragma once

#include <optional>

#include "core/geometry/vec2.hpp"

namespace sat {

// What some program says of a pair, a ray or a sweep. It owes only the verdict, and its numbers may be NaN.
struct Claim {
  bool colliding = false;      // or that the ray or the sweep hits
  std::optional<Vec2> normal;  // from A to B; for a ray, out of the surface
  std::optional<double> depth;
  std::optional<double> fraction;  // of a ray's length, or a sweep's time of impact
  std::optional<Vec2> point;       // where a ray hits
  std::optional<Vec2> moved;       // all that is said of a move
  bool operator==(const Claim&) const = default;
};

}  // namespace sat
