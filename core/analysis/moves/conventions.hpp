// What a right mover may do in its own way. These are learnt from a few answers, before any is judged.
#pragma once

#include <string>

#include "core/analysis/moves/trial.hpp"

namespace sat::moves {

// From moves straight at a wall: the gap that is left at A's lower sides, and at its upper ones.
struct Gaps {
  Vec2 lower{};
  Vec2 upper{};
};
// The least gap on each side, or none if a side was never tried.
std::optional<Gaps> gaps_in(Trials head_on);
// Widens the allowance for a skin, or narrows it so that a far edge one pixel out shows.
Allowance allowance_for(const Gaps& gaps, Allowance allowance);

// From free moves by fractions: how the program makes them whole, if it does. A program that cuts A's
// position, and not the move, answers by where A is, and fits none of these.
std::optional<std::string_view> rounding_in(Trials free_moves);

// From moves that rise into a ledge from its open side.
bool blocks_from_below(Trials rising);
// The share of the moves onto a ledge that it stopped.
double share_caught(Trials landing);

// From moves that have a shape other than a box: what the program takes it for, if not for itself.
std::optional<std::string_view> stand_in_for_shapes(Trials trials, const Allowance& allowance);

}  // namespace sat::moves
