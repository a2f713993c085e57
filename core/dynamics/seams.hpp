// No ghost collisions: a normal may come only from the outside of a solid, never from a seam in it.
//
// SAT sees two pieces at a time. A box that slides over tiles, sunk in by a hair, overlaps the next
// tile less from the side than from above, and so is pushed back by an edge that nobody can see. A
// stretch of edge is *buried* when another piece of the same body, or a solid static piece that the
// mover also meets, covers it to within the slop. This is decided for each contact as it is found, so
// it holds for T-junctions, overlaps and deleted tiles with nothing to keep up to date.
// A one-way piece covers nothing for a mover that can pass through it, but does for one that stands on it.
#pragma once

#include "core/dynamics/piece_index.hpp"

namespace sat {

enum class SeamOutcome : std::uint8_t {
  exposed,   // the manifold stands
  buried,    // it was replaced by one on an exposed edge, or emptied
  embedded,  // one piece's centre is inside the other's solid, and the manifold leads the short way out
};

// Whether the obstacle's side of a contact needs judging at all. `normal` leaves the obstacle.
//
// A dynamic body of several pieces can hook into another, or round a wall, and then each change of a normal
// is a kick that keeps it moving for ever. So there, only what a slide over a seam would meet is judged: a
// shallow contact that is closing.
bool may_be_ghost(const WorldState& state, const Piece& obstacle, const Piece& mover, Vec2 normal,
                  const Manifold::Point& deepest);

// `manifold` runs from A to B, and has a point.
SeamOutcome avoid_buried_edges(const WorldState& state, const CurrentIndexes& indexes, Index piece_a,
                               Index piece_b, Manifold& manifold);

}  // namespace sat
