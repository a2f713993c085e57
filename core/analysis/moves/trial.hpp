// One move that a program has answered.
#pragma once

#include <span>

#include "core/analysis/moves/rules.hpp"

namespace sat::moves {

struct Trial {
  Trial(MoveQuery asked, Vec2 answer, const Allowance& allowance);

  bool wrong() const { return breach != Breach::none; }

  MoveQuery query;
  Room room;
  mover::Surroundings around;
  Rules rules;
  Vec2 moved;
  Vec2 expected;  // our own answer, which is one of the right ones
  Breach breach;
};

using Trials = std::span<const Trial* const>;

// Whether A starts clear, and our own right movers keep to the rules. If not, the rules ask too much.
bool is_fair(const MoveQuery& query, const Allowance& allowance);

// With each row or column of tiles as one box.
MoveQuery without_seams(MoveQuery query);

}  // namespace sat::moves
