// Plays a world's character by a script.
#pragma once

#include "core/dynamics/character_state.hpp"
#include "core/dynamics/world.hpp"

namespace sat::test {

namespace keys {
inline constexpr mover::Controls none, left{{-1, 0}}, right{{1, 0}}, jump{{}, true}, jump_right{{1, 0}, true};
}

struct Walker {
  World world;

  Walker& hold(const mover::Controls& controls, int steps) {
    world.set_controls(controls);
    for (int i = 0; i < steps; ++i) world.step();
    return *this;
  }
  BodyId id() const { return world.first_character().value(); }
  Vec2 at() const { return world.state(id()).pose.position; }
  const CharacterState& state() const { return *world.character_state(id()); }
};

}  // namespace sat::test
