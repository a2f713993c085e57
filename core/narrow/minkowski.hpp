// The Minkowski difference A - B holds every point of A less every point of B. So it holds the
// origin exactly when the shapes share a point, and its outline is as far from the origin as the
// shapes are from just touching. GJK and EPA explore it without ever building it.
#pragma once

#include "core/narrow/support.hpp"

namespace sat {

struct GjkTrace;

template <class T>
struct DifferencePoint {
  Vector2<T> a{};
  Vector2<T> b{};
  std::size_t vertex_a = 0;
  std::size_t vertex_b = 0;

  Vector2<T> point() const { return a - b; }
  // Subtracting like from like keeps the digits of small shapes that lie far apart.
  Vector2<T> to(const DifferencePoint& other) const { return (other.a - a) - (other.b - b); }
};

// The place nearest to the origin on a vertex or an edge of the difference.
template <class T>
struct NearestFeature {
  DifferencePoint<T> from;
  DifferencePoint<T> to;
  T share = 0;          // of the way from one to the other
  Vector2<T> normal{};  // a unit vector, out of the difference: the way from A to B
  T gap = 0;            // how far the origin lies beyond the feature along the normal

  Vector2<T> on_a() const { return from.a + (to.a - from.a) * share; }
  Vector2<T> on_b() const { return from.b + (to.b - from.b) * share; }
};

template <class T>
struct Difference {
  Points<T> a;
  Points<T> b;
  T noise = rounding_noise(a, b);

  DifferencePoint<T> at(std::size_t i, std::size_t j) const { return {a[i], b[j], i, j}; }
  DifferencePoint<T> support(Vector2<T> direction) const {
    return at(furthest_vertex(a, direction), furthest_vertex(b, -direction));
  }
};

// GJK, then EPA if need be, for two convex outlines in one frame. Fills the trace if there is one.
template <class T>
NearestFeature<T> run_gjk(Points<T> a, Points<T> b, GjkTrace* trace = nullptr);

// `start` is one to three points of the outline, counter-clockwise, that hold the origin.
template <class T>
NearestFeature<T> run_epa(const Difference<T>& difference, std::span<const DifferencePoint<T>> start,
                          GjkTrace* trace);

}  // namespace sat
