// The step's work on small hulls, in vectors of floats, on batches and with no hooks.
//
// Only operations that round alike on every instruction set are used, so all give the same bits.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/narrow/step/small_hull.hpp"

namespace sat {

// The kernel moves four floats at a time: from `b_from_a`, and from `facing_a`.
struct ManifoldJob {
  Vec2f b_from_a;  // between the hulls' origins, along the world's axes
  float radius_a;
  float radius_b;
  Vec2f facing_a;  // a cosine and a sine
  Vec2f facing_b;
  const SmallHull* a;
  const SmallHull* b;
  std::uint32_t most_vertices;  // of the two
};

// A Manifold in floats, measured from A's origin along the world's axes.
struct LocalManifold {
  struct alignas(16) Point {
    Vec2f position;
    float separation;
  };

  Vec2f normal;
  float count;
  std::array<Point, 2> points;  // a lone point stands twice
};

// manifold_by_sat, with one pair in each lane.
void run_manifolds(std::span<const ManifoldJob> jobs, float margin, std::span<LocalManifold> results);

struct BoundsJob {
  const SmallHull* hull;
  Vec2f facing;
};

// Of the turned vertices, about the hull's origin.
struct TurnedBounds {
  Vec2f min;
  Vec2f max;
};

void run_bounds(std::span<const BoundsJob> jobs, std::span<TurnedBounds> results);

}  // namespace sat
