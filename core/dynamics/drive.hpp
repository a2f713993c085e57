// What steers a kinematic body, which otherwise keeps its velocity for ever.
#pragma once

#include <optional>

#include "core/geometry/vec2.hpp"

namespace sat {

// A floor that is nearly upright would turn a walk into a climb of any speed.
inline constexpr double max_slope_limit = 85 * pi / 180;

// It walks and jumps under the world's controls, by move-and-slide. Lengths are in metres, so that one
// definition suits a scene in any unit.
struct CharacterDef {
  double walk_speed = 6;
  double jump_height = 2.2;
  double slope_limit = 50 * pi / 180;  // the steepest floor
  double snap = 0.25;                  // it follows a floor that drops by up to this much in a step
  double step_height = 0.3;            // and climbs a ledge up to this high
  bool operator==(const CharacterDef&) const = default;
};

// Its velocity is reversed when its position has passed either end.
struct Patrol {
  Vec2 from{};
  Vec2 to{};
  bool operator==(const Patrol&) const = default;
};

struct Drive {
  std::optional<CharacterDef> character;
  std::optional<Patrol> patrol;  // a character has no use for one
  bool operator==(const Drive&) const = default;
};

}  // namespace sat
