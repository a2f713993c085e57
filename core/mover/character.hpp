// A character: a velocity that gravity and the player change, and a mover that follows it.
#pragma once

#include "core/mover/controls.hpp"
#include "core/mover/move.hpp"

namespace sat::mover {

// What meeting a surface does to the velocity.
enum class Response : std::uint8_t { stop, keep, reverse };

// core/faults fills these in. The character does not know which mistake that amounts to.
struct CharacterOverrides {
  Mover mover;  // in place of move_and_slide
  Response response = Response::stop;
};

struct Character {
  Vec2 gravity{};  // with none, it walks every way and cannot jump
  double walk_speed = 0;
  double jump_speed = 0;
  Request limits;  // its `move` and `up` are set anew by each step

  Vec2 velocity{};
  bool on_floor = false;

  // Applies gravity and the controls. Returns what to ask of the mover.
  Request begin_step(const Controls& controls, double dt);
  // Moves, and lets what it meets change the velocity.
  Result finish_step(const Surroundings& around, const Request& request,
                     const CharacterOverrides& overrides = {});
};

}  // namespace sat::mover
