// From SAT's best edges to the one or two points at which the solver pushes.
//
// Unlike a pair test's answer, a manifold keeps each point's own separation, unrounded, and includes
// points that are still up to a margin apart.
#pragma once

#include <algorithm>
#include <array>

#include "core/geometry/posed_convex.hpp"
#include "core/narrow/step/kernels.hpp"

namespace sat {

struct Manifold {
  struct Point {
    Vec2 position;  // in the world, midway between the surfaces
    double separation;
  };

  Vec2 normal{};  // in the world, from A to B
  std::array<Point, 2> points{};
  std::uint32_t count = 0;

  const Point& deepest() const {
    return points[count == 2 && points[1].separation < points[0].separation ? 1 : 0];
  }
  Manifold flipped() const { return {-normal, points, count}; }
};

// What the kernel finds for small hulls, for hulls of any size and in time linear in their sum.
BestEdge best_edge(const PosedConvex& own, const PosedConvex& other);

// Empty if the shapes are more than `margin` apart.
Manifold manifold_from_edges(const PosedConvex& a, const PosedConvex& b, BestEdge on_a, BestEdge on_b,
                             double margin);
Manifold manifold_by_sat(const PosedConvex& a, const PosedConvex& b, double margin);
Manifold manifold_by_gjk(const PosedConvex& a, const PosedConvex& b, double margin);

// The points of `incident` that lie over one edge of `reference`, with that edge's normal.
Manifold manifold_on_edge(const PosedConvex& reference, std::size_t edge, const PosedConvex& incident,
                          double margin);

}  // namespace sat
