// One move of a character: each leg of it, what the leg hit, and the normal there.
#pragma once

#include "core/dynamics/character_state.hpp"
#include "render/draw_list.hpp"

namespace sat::render {

// The arrows are the path of one point of the body: the one that hit last, so that they lie by the surface.
// `body` may be anywhere. With a `leg`, the move is drawn only so far.
void paint_move(DrawList& list, const BodyDef& body, const CharacterState& move,
                std::optional<std::size_t> leg);
void add_move_legend(const Palette& palette, const CharacterState& move, std::vector<LegendEntry>& entries);

// Holds all the arrows.
Aabb move_bounds(const BodyDef& body, const CharacterState& move);

}  // namespace sat::render
