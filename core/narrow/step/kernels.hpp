// The step's SAT: every edge normal of a hull in one vector, on batches of pairs, with no hooks.
//
// Only operations that round alike on every instruction set are used, so all give the same bits.
#pragma once

#include <cstdint>
#include <limits>
#include <span>

#include "core/narrow/step/small_hull.hpp"

namespace sat {

// Of all a shape's edges, the one that the other shape lies farthest outside. Radii are left out.
struct BestEdge {
  double separation = -std::numeric_limits<double>::infinity();  // stays so for a point
  std::uint32_t edge = 0;
};

struct SatJob {
  const SmallHull* a;
  const SmallHull* b;
  Vec2f position;  // of B, in A's frame
  Vec2f facing;    // the cosine and sine of B's angle, in A's frame
  float limit;     // a separation beyond which the pair is of no interest
  bool a_has_edges;
  bool b_has_edges;
};

struct SatEdges {
  bool apart;  // beyond the limit; the edges are then not filled in
  BestEdge on_a;
  BestEdge on_b;
};

void run_sat(std::span<const SatJob> jobs, std::span<SatEdges> results);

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
