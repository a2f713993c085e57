// Mistakes in which a right mover is given the wrong shapes.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "core/evidence/move_query.hpp"

namespace sat::faults {

struct MoveMisreading {
  std::string_view fault;  // empty for a slip
  std::string values;      // as a clause
  // Changes the query to the one that is answered. Returns what is added to that answer.
  std::function<Vec2(MoveQuery&)> apply;
};

// The likeliest of each fault comes first.
std::vector<MoveMisreading> usual_move_misreadings();

// A is tested with its lower and its upper sides moved by these lengths.
MoveMisreading with_sides_moved(Vec2 lower, Vec2 upper);

}  // namespace sat::faults
