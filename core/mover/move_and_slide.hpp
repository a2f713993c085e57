// Move-and-slide: sweep until something is hit, and send the rest of the move along its surface.
//
// It keeps no skin and no state. It stops at the contact exactly, and what it stood on is read from where
// the obstacles were a frame ago.
#pragma once

#include "core/mover/move.hpp"

namespace sat::mover {

// Rides and yields to platforms, gets out of what it overlaps, slides, steps up, and snaps to the floor.
Result move_and_slide(const Surroundings& around, const Request& request);

// Its stages, from which other movers can be made. Each goes on from `result.moved`.
void follow_platforms(const Surroundings& around, const Request& request, Result& result);
void yield_to_platforms(const Surroundings& around, Result& result);
void escape(const Surroundings& around, Result& result);
void slide(const Surroundings& around, const Request& request, Result& result);
// Sets the floor, the wall and the ceiling.
void feel_around(const Surroundings& around, const Request& request, Result& result);

}  // namespace sat::mover
