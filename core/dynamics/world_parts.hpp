// The inside of a World, for the files that implement it.
#pragma once

#include "core/dynamics/stepper.hpp"
#include "core/dynamics/world.hpp"

namespace sat {

struct World::Parts {
  WorldState state;
  PieceIndexes indexes;  // brought up to date on demand, also through a const World
  Stepper stepper;

  // Throws std::out_of_range for an id that names no body.
  Index body_of(BodyId id) const;
  CurrentIndexes current_indexes() { return CurrentIndexes::of_world(state, indexes); }
};

}  // namespace sat
