#pragma once

#include "core/narrow/step/manifold.hpp"

namespace sat {

// A range of distances along a line. The default is empty.
struct Stretch {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  bool empty() const { return low > high; }
  bool contains(double t) const { return low <= t && t <= high; }
  void include(double t) {
    low = std::min(low, t);
    high = std::max(high, t);
  }
};

// The part of the line origin + t * direction that lies within `reach` of the shape. `direction` is a unit
// vector.
Stretch stretch_covered(const PosedConvex& convex, double reach, Vec2 origin, Vec2 direction);

}  // namespace sat
