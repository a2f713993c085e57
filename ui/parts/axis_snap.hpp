#pragma once

#include <cmath>

#include "core/geometry/vec2.hpp"

namespace sat::ui {

// Two faults show only when a cast is exactly level or upright, which no hand can manage.
inline Vec2 snapped_to_axes(Vec2 end, Vec2 other_end, double reach) {
  const Vec2 apart = end - other_end;
  const int axis = std::abs(apart.x) < std::abs(apart.y) ? 0 : 1;
  if (std::abs(apart[axis]) < reach) end[axis] = other_end[axis];
  return end;
}

}  // namespace sat::ui
