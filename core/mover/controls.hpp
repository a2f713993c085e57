#pragma once

#include "core/geometry/vec2.hpp"

namespace sat::mover {

// What the player is asking of a character.
struct Controls {
  // In the world, with a length of at most 1. Under gravity only the level part counts.
  Vec2 walk{};
  bool jump = false;
  bool operator==(const Controls&) const = default;
};

}  // namespace sat::mover
