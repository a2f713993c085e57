// Two shapes collide when any piece of one meets any piece of the other.
#pragma once

#include "core/narrow/pair/prepared_pair.hpp"

namespace sat {

struct TestedPieces {
  std::size_t a = 0;
  std::size_t b = 0;
  PieceAnswer answer;
};

// Tests the pairs of pieces that their boxes do not rule out. Those include the nearest pair and all
// that collide, unless those are many times more than the pieces. With an early exit it seeks only one
// that collides, and may return none.
std::vector<TestedPieces> search_pieces(const PreparedPair& pair, SatGoal goal);

struct PairContact {
  TestedPieces pieces;
  std::vector<Vec2> points;  // in the pair's frame; none when apart
};

// The nearest of the tested pairs, or the deepest contact on the shapes' real outlines.
PairContact deciding_contact(const PreparedPair& pair, std::span<const TestedPieces> tested);

// The contact as users get it: in the world, and with depths within EPSILON rounded to 0.
PairAnswer answer_from(const PreparedPair& pair, const PairContact& contact);

}  // namespace sat
