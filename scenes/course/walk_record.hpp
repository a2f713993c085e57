// What a character has been through since a lesson's run began. Up is +y, as for a lesson's keys.
#pragma once

#include "core/dynamics/character_state.hpp"
#include "core/mover/controls.hpp"

namespace sat::course {

struct WalkRecord {
  double longest_pop = 0;  // by which a move rose further than was asked
  double drift = 0;        // in all, sideways from right moves, while no key was held
  int longest_hang = 0;    // steps in a row without moving, where a right move would fall
  int hanging = 0;
  double height = 0;  // above where it began

  void note(const CharacterState& move, const mover::Controls& held);
};

}  // namespace sat::course
