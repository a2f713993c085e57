// Exact tests on points. They never contradict one another, however close the call.
#pragma once

#include "core/geometry/vec2.hpp"

namespace sat {

// The slow half of orientation(). Exact unless a nonzero coordinate is below about 1e-140.
int orientation_without_rounding(Vec2 a, Vec2 b, Vec2 c);

// 1 if c lies left of the line from a to b (a counter-clockwise turn), -1 if right, 0 if on it.
inline int orientation(Vec2 a, Vec2 b, Vec2 c) {
  const double left = (b.x - a.x) * (c.y - a.y);
  const double right = (b.y - a.y) * (c.x - a.x);
  // Each product is rounded three times and their difference once.
  const double doubt = 0x1p-51 * (std::abs(left) + std::abs(right));
  if (left - right > doubt) return 1;
  if (right - left > doubt) return -1;
  return doubt == 0 ? 0 : orientation_without_rounding(a, b, c);
}

// By x, then by y: the order in which a sweep from the left meets points.
inline bool sweeps_before(Vec2 a, Vec2 b) { return a.x < b.x || (a.x == b.x && a.y < b.y); }

// The ends count.
bool lies_on_segment(Vec2 point, Vec2 a, Vec2 b);

// Whether ab and cd pass through each other at one point that is an end of neither.
bool segments_cross(Vec2 a, Vec2 b, Vec2 c, Vec2 d);

// Whether ab and cd share any point.
bool segments_meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d);

// Where two segments that cross do so. Rounded, but always on ab.
Vec2 crossing_point(Vec2 a, Vec2 b, Vec2 c, Vec2 d);

}  // namespace sat
