// Movers as most games write them: one axis at a time, or by moving first and pushing out afterwards. Some
// are right, some are right until they meet a seam or a thin wall, and the faulty ones are made from them.
#pragma once

#include "core/mover/move.hpp"

namespace sat::faults {

enum class Axis : std::uint8_t { x, y };
constexpr Axis other_than(Axis axis) { return axis == Axis::x ? Axis::y : Axis::x; }
inline Vec2 part_on(Axis axis, Vec2 v) { return axis == Axis::x ? Vec2{v.x, 0} : Vec2{0, v.y}; }

// Where platforms have carried and pushed it, before its own move.
mover::Result after_platforms(const mover::Surroundings& around, const mover::Request& request);
// Whether a test of overlap at `position` counts the barrier, for a mover that came from `from`.
bool overlaps_at(const mover::Surroundings& around, const mover::Barrier& barrier, Vec2 from, Vec2 position);
bool ends_in_overlap(const mover::Surroundings& around, Vec2 from, Vec2 move);
// Makes the move without a sweep, and takes it back if it ends in an overlap.
void jump_or_undo(const mover::Surroundings& around, Vec2 move, mover::Result& result);
// A mover that does not sweep takes itself to stand on whatever kept it from falling.
void feel_by_loss(const mover::Surroundings& around, const mover::Request& request, Vec2 start,
                  mover::Result& result);

// Right.
mover::Result move_by_axes(const mover::Surroundings& around, const mover::Request& request, Axis first);
// Right on one obstacle, if the move is short.
mover::Result move_and_push_out(const mover::Surroundings& around, const mover::Request& request);

mover::Result move_by_testing_the_end(const mover::Surroundings& around, const mover::Request& request);
mover::Result move_into_buried_edges(const mover::Surroundings& around, const mover::Request& request);

}  // namespace sat::faults
