#pragma once

#include "core/dynamics/piece_index.hpp"

namespace sat {

// Moves a character among the other bodies as they now stand, and notes how in its CharacterState.
void step_character(WorldState& state, PieceIndexes& indexes, Index body, const CharacterDef& def);

}  // namespace sat
