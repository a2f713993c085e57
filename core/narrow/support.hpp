// The support of a convex shape is its furthest point along a direction. It is all that SAT and GJK
// ever ask of one.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>

#include "core/geometry/projection.hpp"

namespace sat {

template <class T>
std::size_t furthest_vertex(Points<T> vertices, Vector2<T> direction) {
  std::size_t best = 0;
  T most = dot(vertices[0], direction);
  for (std::size_t i = 1; i < vertices.size(); ++i) {
    const T reach = dot(vertices[i], direction);
    if (reach > most) {
      most = reach;
      best = i;
    }
  }
  return best;
}

// Up to this many vertices, looking at them all is as quick as anything cleverer.
inline constexpr std::size_t few_vertices = 16;

// The same from a good guess. A convex outline has one summit, so walking uphill finds it.
template <class T>
std::size_t climb_to_furthest(Points<T> vertices, Vector2<T> direction, std::size_t start) {
  const std::size_t count = vertices.size();
  if (count <= few_vertices) return furthest_vertex(vertices, direction);
  for (const std::size_t step : {std::size_t{1}, count - 1}) {
    for (std::size_t walked = 0; walked < count; ++walked) {
      const std::size_t next = (start + step) % count;
      if (dot(vertices[next] - vertices[start], direction) < 0) break;
      start = next;
    }
  }
  return start;
}

// Lengths below this are lost in the rounding of sums of these coordinates.
template <class T>
T rounding_noise(Points<T> a, Points<T> b) {
  T largest = 0;
  for (const Points<T> vertices : {a, b})
    for (const Vector2<T> v : vertices) largest = std::max({largest, std::abs(v.x), std::abs(v.y)});
  return 4 * std::numeric_limits<T>::epsilon() * largest;
}

}  // namespace sat
