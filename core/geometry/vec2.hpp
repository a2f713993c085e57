#pragma once

#include <cmath>
#include <glm/vec2.hpp>

namespace sat {

template <class T>
using Vector2 = glm::vec<2, T>;
using Vec2 = Vector2<double>;
using Vec2f = Vector2<float>;

inline constexpr double pi = 3.14159265358979323846;

// Larger coordinates are refused: doubles there are more than a tenth of a unit apart.
inline constexpr double max_coordinate = 1e15;

template <class T>
constexpr T dot(Vector2<T> a, Vector2<T> b) {
  return a.x * b.x + a.y * b.y;
}

// Positive when b points counter-clockwise of a (with y up).
template <class T>
constexpr T cross(Vector2<T> a, Vector2<T> b) {
  return a.x * b.y - a.y * b.x;
}

// A quarter turn counter-clockwise.
template <class T>
constexpr Vector2<T> left_perp(Vector2<T> v) {
  return {-v.y, v.x};
}

// A quarter turn clockwise: the outward direction of a counter-clockwise polygon's edge.
template <class T>
constexpr Vector2<T> right_perp(Vector2<T> v) {
  return {v.y, -v.x};
}

template <class T>
T length(Vector2<T> v) {
  return std::sqrt(dot(v, v));
}

inline bool is_finite(Vec2 v) { return std::isfinite(v.x) && std::isfinite(v.y); }

template <class T>
Vector2<T> unit_or(Vector2<T> v, Vector2<T> fallback) {
  const T size = length(v);
  return size > 0 ? v / size : fallback;
}

// The point of the segment from a to b that is nearest to p.
template <class T>
Vector2<T> nearest_on_segment(Vector2<T> p, Vector2<T> a, Vector2<T> b) {
  const Vector2<T> edge = b - a;
  const T along = dot(p - a, edge);
  if (along <= 0) return a;
  if (along >= dot(edge, edge)) return b;
  return a + edge * (along / dot(edge, edge));
}

}  // namespace sat
