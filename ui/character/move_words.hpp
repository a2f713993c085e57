// A character's move, in words.
#pragma once

#include "core/dynamics/character_state.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::character {

// "on the floor, at a wall"
std::string contact_text(const mover::Request& request, const mover::Result& result);
std::string_view event_text(MoveEvent event);
// A length or a velocity, without the rounding that a slide leaves.
std::string offset_text(Vec2 offset, const View& view);
// The body, and for a slope its angle.
std::string surface_text(const mover::Hit& hit, const CharacterState& move, const View& view);
std::string leg_text(const mover::Leg& leg, const CharacterState& move, const View& view);

}  // namespace sat::ui::character
