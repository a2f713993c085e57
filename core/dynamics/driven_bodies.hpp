// The bodies that have a Drive. They are steered last in a step, when all else is in its new place.
#pragma once

#include "core/dynamics/piece_index.hpp"

namespace sat {

class DrivenBodies {
 public:
  // To the solver a character stands still. With its velocity it would press crates into walls.
  void hold_characters(WorldState& state);
  // Gives them their velocities back and moves them, and turns each patrol round at its ends.
  void steer(WorldState& state, PieceIndexes& indexes);

 private:
  std::vector<Vec2> held_;  // one for each of Geometry::driven
};

}  // namespace sat
