// What the two sweeps share. They visit vertices by x and then by y, as if the sweep line leant a
// little, so that no edge is vertical to it and no two vertices are met at once.
#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <vector>

#include "core/geometry/predicates.hpp"

namespace sat::decomposition {

// A position in a list of distinct points in sweep order.
using SweepVertex = std::uint32_t;

// Orders from the bottom up the edges that the sweep line cuts. Edge has `left` and `right`
// vertices. No two edges may cross before the sweep line, and none may start within another.
template <class Edge>
struct BottomUp {
  using is_transparent = void;
  std::span<const Vec2> points;

  int side(const Edge* edge, Vec2 point) const {
    return orientation(points[edge->left], points[edge->right], point);
  }
  bool operator()(const Edge* a, const Edge* b) const {
    if (a->left == b->left) return side(a, points[b->right]) > 0;
    return a->left < b->left ? side(a, points[b->left]) > 0 : side(b, points[a->left]) < 0;
  }
  bool operator()(const Edge* edge, Vec2 point) const { return side(edge, point) > 0; }
  bool operator()(Vec2 point, const Edge* edge) const { return side(edge, point) < 0; }
};

template <class Edge>
using SweepLine = std::set<Edge*, BottomUp<Edge>>;

}  // namespace sat::decomposition
