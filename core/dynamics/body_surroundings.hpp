// The world as a mover sees it.
#pragma once

#include "core/dynamics/piece_index.hpp"
#include "core/mover/move.hpp"
#include "core/support/function_ref.hpp"

namespace sat {

// What the body, were it at `position`, could meet on the requested move. Fills `bodies` so that an
// obstacle's id is its place there. `motion_of` tells how far another body's point at a place has come.
mover::Surroundings surroundings_of(const WorldState& state, PieceIndexes& indexes, Index body, Vec2 position,
                                    const mover::Request& request, std::vector<BodyId>& bodies,
                                    FunctionRef<Vec2(Index, Vec2)> motion_of);

}  // namespace sat
