// From a shape as given to the convex pieces that collide.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/geometry/convex.hpp"
#include "core/geometry/shape.hpp"

namespace sat {

// An edge as the user numbered it: from vertex `edge` to the next.
struct RingEdge {
  std::size_t ring = 0;  // 0 is the outline, 1 the first hole
  std::size_t edge = 0;
};

// Where a polygon crosses itself.
struct Crossing {
  RingEdge first;
  RingEdge second;
  Vec2 at{};
};

struct Decomposition {
  // They tile the shape: one for a convex shape, a segment for each link of a chain, and none for a
  // polygon that crosses itself.
  std::vector<Convex> pieces;
  std::optional<Crossing> crossing;

  bool concave() const { return pieces.size() > 1; }
};

Decomposition decompose(const Shape& shape);

}  // namespace sat
