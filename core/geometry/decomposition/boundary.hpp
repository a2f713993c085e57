// Which edges of a polygon really bound it, by winding numbers.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/geometry/decomposition/pieces.hpp"
#include "core/geometry/decomposition/sweep_order.hpp"

namespace sat::decomposition {

// All or part of one of the user's edges. Its ends differ.
struct DirectedEdge {
  Vec2 from{};
  Vec2 to{};
  RingEdge source;
};

struct BoundaryEdge {
  SweepVertex left = 0;
  SweepVertex right = 0;
  bool solid_above = false;  // otherwise below
  RingEdge source;
};

// The edges meet only at their ends. With a crossing, there are none.
struct Boundary {
  std::vector<Vec2> points;  // in sweep order; some may be on no edge
  std::vector<BoundaryEdge> edges;
  std::optional<Crossing> crossing;
};

// Of an outline and its holes, given ring after ring. Each ring may wind either way, and may touch
// itself and the others at points and along edges.
Boundary find_boundary(std::span<const DirectedEdge> edges);

}  // namespace sat::decomposition
