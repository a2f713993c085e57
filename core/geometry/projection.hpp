// A shape's projection, or shadow, on an axis: the interval that dot(point, axis) covers.
#pragma once

#include <cstddef>
#include <span>

#include "core/geometry/vec2.hpp"

namespace sat {

template <class T>
using Points = std::span<const Vector2<T>>;

template <class T>
struct Projection {
  T min = 0;
  T max = 0;
  std::size_t min_vertex = 0;  // the first that casts each end
  std::size_t max_vertex = 0;
};

// Of one or more vertices swollen by `radius`, on a unit axis, measured from `origin`.
template <class T>
Projection<T> project(Points<T> vertices, T radius, Vector2<T> axis, Vector2<T> origin = {0, 0}) {
  const T first = dot(vertices[0] - origin, axis);
  Projection<T> shadow{first, first};
  for (std::size_t i = 1; i < vertices.size(); ++i) {
    const T along = dot(vertices[i] - origin, axis);
    if (along < shadow.min) shadow = {along, shadow.max, i, shadow.max_vertex};
    if (along > shadow.max) shadow = {shadow.min, along, shadow.min_vertex, i};
  }
  shadow.min -= radius;
  shadow.max += radius;
  return shadow;
}

}  // namespace sat
