// Toward an example that can be checked by eye.
#pragma once

#include "core/evidence/move_query.hpp"

namespace sat::moves {

// Each differs from the query in one way, the greatest gain first. Repeating it always comes to an end.
std::vector<MoveQuery> simpler_moves(const MoveQuery& query);

}  // namespace sat::moves
