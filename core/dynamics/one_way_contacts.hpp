// One-way pieces in the step. Such a piece, here a *ledge*, stops only what meets its solid side and was
// clear of it a step before.
//
// A pair that is passing through has no contact at all. So the last step's contacts tell what a ledge holds,
// and there is nothing more to keep, or to restore with a snapshot.
#pragma once

#include "core/dynamics/seams.hpp"

namespace sat {

// In the last detection, or null.
const Contact* contact_between(const WorldState& state, Index one, Index other);

// For a pair with a ledge, in place of avoid_buried_edges. Empties the manifold, which runs from A to B, if
// the pair is passing through.
SeamOutcome keep_solid_sides(const WorldState& state, const CurrentIndexes& indexes, Index piece_a,
                             Index piece_b, Manifold& manifold);

// Whether the mover is on the ledge's solid side, and not passing through.
bool is_borne_by(const WorldState& state, const CurrentIndexes& indexes, Index ledge, Index mover);

// Whether another piece of the mover's body is passing through the ledge, below its surface with this normal.
bool is_partly_through(const WorldState& state, const CurrentIndexes& indexes, Index ledge, Index mover,
                       Vec2 normal);

// Whether the ledge stops a shape that comes from clear of it, and is now all but touching it with this
// normal.
bool stops_arrival(const WorldState& state, const CurrentIndexes& indexes, Index ledge,
                   const PosedConvex& placed_ledge, const PosedConvex& mover, Vec2 normal);

}  // namespace sat
