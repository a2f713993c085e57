// Mistakes as a game that can still be played makes them, for the window's character. In their plainest
// form it could not take a step, or would need a fall of fifty metres.
#pragma once

#include "core/mover/move.hpp"

namespace sat::faults {

// Gravity is left out while it stands. Any other move that ends in an overlap is dropped whole.
mover::Result undo_whole_move(const mover::Surroundings& around, const mover::Request& request);
// Only the end is tested, and the shortest way out is taken, which past the middle is the far side.
mover::Result push_out_at_the_end(const mover::Surroundings& around, const mover::Request& request);
// A hard landing is left in the floor, since the bounce is trusted to get it out.
mover::Result land_inside_floors(const mover::Surroundings& around, const mover::Request& request);

}  // namespace sat::faults
