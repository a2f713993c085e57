// From SAT's best edges to the one or two points at which the solver pushes.
//
// Unlike a pair test's answer, a manifold keeps each point's own separation, unrounded, and includes
// points that are still up to a margin apart.
#pragma once

#include <algorithm>
#include <array>
#include <limits>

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

// A kernel's answer in the world, given A's origin there.
Manifold placed_at(const LocalManifold& local, Vec2 origin);

// Lengths under this share of the margin are rounding noise in float vertices.
inline constexpr double noise_share = 5e-4;

// Of all a shape's edges, the one that the other shape lies farthest outside. Radii are left out.
struct BestEdge {
  double separation = -std::numeric_limits<double>::infinity();  // stays so for a point
  std::uint32_t edge = 0;
};

// In time linear in the sum of the vertices.
BestEdge best_edge(const PosedConvex& own, const PosedConvex& other);

// Empty if the shapes are more than `margin` apart.
Manifold manifold_by_sat(const PosedConvex& a, const PosedConvex& b, double margin);
Manifold manifold_by_gjk(const PosedConvex& a, const PosedConvex& b, double margin);

// The points of `incident` that lie over one edge of `reference`, with that edge's normal.
Manifold manifold_on_edge(const PosedConvex& reference, std::size_t edge, const PosedConvex& incident,
                          double margin);

}  // namespace sat
