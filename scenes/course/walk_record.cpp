#include "scenes/course/walk_record.hpp"

#include <algorithm>
#include <cmath>

namespace sat::course {

void WalkRecord::note(const CharacterState& move, const mover::Controls& held) {
  const Vec2 moved = move.result.moved;
  const Vec2 right = move.right_moved.value_or(moved);
  longest_pop = std::max(longest_pop, moved.y - std::max(move.request.move.y, 0.0));
  if (held == mover::Controls{}) drift += std::abs(right.x - moved.x);
  const bool should_fall = right.y < 0.5 * std::min(move.request.move.y, 0.0);
  constexpr double visibly_aloft = 0.25;  // an undone fall also leaves it a hair above the floor
  height += moved.y;
  hanging = moved == Vec2{} && should_fall && height > visibly_aloft ? hanging + 1 : 0;
  longest_hang = std::max(longest_hang, hanging);
}

}  // namespace sat::course
