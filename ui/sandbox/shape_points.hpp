// The points of a shape that can be edited, whatever its kind.
#pragma once

#include <vector>

#include "core/geometry/shape_parts.hpp"

namespace sat {

inline std::vector<Vec2*> editable_points(Shape& shape) {
  if (auto* circle = std::get_if<Circle>(&shape)) return {&circle->center};
  if (auto* capsule = std::get_if<Capsule>(&shape)) return {&capsule->a, &capsule->b};
  if (auto* segment = std::get_if<Segment>(&shape)) return {&segment->a, &segment->b};
  std::vector<Vec2*> points;
  for (Ring* ring : rings_of(shape))
    for (Vec2& vertex : *ring) points.push_back(&vertex);
  return points;
}

inline std::size_t fewest_vertices(const Shape& shape) {
  return std::holds_alternative<Chain>(shape) ? 2 : 3;
}

}  // namespace sat
