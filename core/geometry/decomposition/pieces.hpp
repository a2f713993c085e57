// From a shape as given to the convex pieces that collide.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry/convex.hpp"
#include "core/geometry/shape.hpp"

namespace sat {

// An edge as the user numbered it: from vertex `edge` to the next.
struct RingEdge {
  std::size_t ring = 0;  // 0 is the outline, 1 the first hole
  std::size_t edge = 0;
};

// Where a polygon crosses itself, or has a hole that cannot be one.
struct Crossing {
  enum class Kind : std::uint8_t {
    edges_cross,
    covers_twice,       // no two edges cross, but a ring goes round some area twice
    opposite_windings,  // or goes round two areas in opposite directions
    hole_outside,       // both edges are the hole's
    holes_overlap,
  };
  RingEdge first;
  RingEdge second;
  Vec2 at{};
  Kind kind = Kind::edges_cross;
};

// Such as "edge 1 crosses edge 3 at (150, 450)". No capital and no full stop.
std::string describe(const Crossing& crossing);

struct Decomposition {
  // They tile the shape: one for a convex shape, a segment for each link of a chain, and none for a
  // polygon that crosses itself.
  std::vector<Convex> pieces;
  std::optional<Crossing> crossing;

  bool concave() const { return pieces.size() > 1; }
};

// A convex polygon's piece keeps its first corner first. A flat polygon is a segment, and a spike of
// no width is dropped. Only a polygon or chain with no vertices gives neither pieces nor a crossing.
Decomposition decompose(const Shape& shape);

// Of its pieces. A polygon that crosses itself has no area, and the middle of its bounds as centroid.
AreaMoments moments_of_shape(const Shape& shape);

}  // namespace sat
