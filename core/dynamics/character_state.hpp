// What a world remembers of a character, besides its body's pose and velocity.
#pragma once

#include "core/dynamics/body_def.hpp"
#include "core/mover/move.hpp"

namespace sat {

// A move that is worth a look. Where several fit, it is the first.
enum class MoveEvent : std::uint8_t { overridden, crushed, escape, push, step, ceiling, wall, landing };

struct CharacterState {
  struct Event {
    std::uint64_t step = 0;  // the world's count just after it
    MoveEvent kind{};
  };
  // The same character under the same controls, with none of the step's overrides. Nothing collides with it.
  struct Twin {
    Vec2 position{};
    Vec2 velocity{};
    bool on_floor = false;
  };

  BodyId body;
  bool on_floor = false;

  // Its last move.
  Vec2 start{};
  mover::Request request;
  mover::Result result;
  std::vector<BodyId> obstacles;    // by a hit's id. The first names no body
  std::optional<Vec2> right_moved;  // what it would have been without the overrides, if that differs

  std::vector<Event> events;  // the latest few, the oldest first
  std::uint32_t ongoing = 0;  // a bit for each kind that the last move had, since only a beginning counts
  std::optional<Twin> twin;   // since the overrides were set, or the body was last placed
};

}  // namespace sat
