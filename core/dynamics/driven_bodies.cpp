#include "core/dynamics/driven_bodies.hpp"

#include <utility>

#include "core/dynamics/character_step.hpp"

namespace sat {
namespace {

void turn_at_the_ends(const Patrol& patrol, Vec2 position, Vec2& velocity) {
  const Vec2 end = dot(velocity, patrol.to - patrol.from) > 0 ? patrol.to : patrol.from;
  const Vec2 other_end = end == patrol.to ? patrol.from : patrol.to;
  if (dot(position - end, end - other_end) > 0) velocity = -velocity;
}

}  // namespace

void DrivenBodies::hold_characters(WorldState& state) {
  held_.clear();
  for (const std::uint32_t index : state.geometry->driven) {
    const Slot& slot = state.geometry->slots[index];
    Twist& velocity = state.velocities[slot.body];
    held_.push_back(slot.definition->drive->character ? std::exchange(velocity, {}).linear : Vec2{});
  }
}

void DrivenBodies::steer(WorldState& state, PieceIndexes& indexes) {
  for (std::size_t i = 0; i < held_.size(); ++i) {
    const Slot& slot = state.geometry->slots[state.geometry->driven[i]];
    const Drive& drive = *slot.definition->drive;
    if (drive.character) {
      state.velocities[slot.body].linear = held_[i];
      step_character(state, indexes, slot.body, *drive.character);
    } else if (drive.patrol) {
      turn_at_the_ends(*drive.patrol, state.poses[slot.body].position, state.velocities[slot.body].linear);
    }
  }
}

}  // namespace sat
