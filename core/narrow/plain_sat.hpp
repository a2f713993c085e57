// The separating axis test for two convex polygons, and nothing else. Read this first.
//
// Shine a light across the two. If from some direction their shadows do not meet, neither do they, and
// only the normals of their edges need trying. If the shadows overlap on every one, the axis of least
// overlap is the shortest way out: the minimum translation vector, or MTV.
//
// It depends only on a vector type, so it can be copied. sat.hpp is the same test with circles, capsules,
// segments and a tolerance, and the tests hold the two together.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <vector>

#include "core/geometry/vec2.hpp"

namespace sat::plain {

using Polygon = std::vector<Vec2>;  // convex, with some area, in either winding

struct Interval {
  double min;
  double max;
};

// Moving B by normal * depth separates the pair.
struct Mtv {
  Vec2 normal;
  double depth;
};

inline Interval project(const Polygon& polygon, Vec2 axis) {
  Interval shadow{dot(polygon[0], axis), dot(polygon[0], axis)};  // from a vertex, never from 0
  for (const Vec2 vertex : polygon) {
    shadow.min = std::min(shadow.min, dot(vertex, axis));
    shadow.max = std::max(shadow.max, dot(vertex, axis));
  }
  return shadow;
}

// None if the polygons are apart. Polygons that only touch collide, with a depth of 0.
inline std::optional<Mtv> collide(const Polygon& a, const Polygon& b) {
  Mtv best{{0, 0}, std::numeric_limits<double>::infinity()};
  for (const Polygon* polygon : {&a, &b}) {
    for (std::size_t i = 0; i < polygon->size(); ++i) {
      const Vec2 edge = (*polygon)[(i + 1) % polygon->size()] - (*polygon)[i];
      if (length(edge) == 0) continue;  // a repeated vertex has no normal
      const Vec2 axis = Vec2{edge.y, -edge.x} / length(edge);
      const Interval on_a = project(a, axis);
      const Interval on_b = project(b, axis);

      // B can leave A's shadow by either end. The shorter way gives both the depth and the sign.
      const double forward = on_a.max - on_b.min;
      const double backward = on_b.max - on_a.min;
      if (forward < 0 || backward < 0) return std::nullopt;  // a gap: this axis separates them
      if (forward < best.depth) best = {axis, forward};
      if (backward < best.depth) best = {-axis, backward};
    }
  }
  return best;
}

}  // namespace sat::plain
