// Our own answer to a move, with or without a fault.
#pragma once

#include "core/evidence/move_query.hpp"
#include "core/faults/catalogue.hpp"
#include "core/mover/move.hpp"

namespace sat::faults {

bool acts_on_moves(Fault fault);

// An overlap up to `epsilon` counts as touching. Throws as Room does.
mover::Result answer_move(MoveQuery query, std::optional<Fault> fault, double epsilon);

}  // namespace sat::faults
