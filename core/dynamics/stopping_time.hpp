// How far one piece may go on its move before another is in its way.
#pragma once

#include "core/dynamics/piece_index.hpp"

namespace sat {

// No point of the outline moves farther by this turn alone.
inline double swing_of(const BodyShape& body, double turn) {
  return std::min(std::abs(turn), 2.0) * body.swing_reach;
}
inline double swing_of(const WorldState& state, Index body) {
  return swing_of(state.geometry->bodies[body], state.moves[body].angular);
}

inline Sweep sweep_of(const WorldState& state, const Piece& piece, const Twist& move) {
  // Following more turns than this costs without bound, and the centre of mass is kept back either way.
  constexpr double most_turn = 16 * pi;
  return {state.pose_of(piece), move.linear, std::clamp(move.angular, -most_turn, most_turn),
          state.center_of(piece.body)};
}

// Holds a piece throughout its body's move, given its box at the start.
inline Aabb swept_box(const BodyShape& body, const Twist& move, const Aabb& start) {
  Aabb box = start;
  box.include(Aabb{start.min + move.linear, start.max + move.linear});
  return box.grown(swing_of(body, move.angular));
}

// Discrete contacts suffice while a body stays less than half way in. `depth` is how far it is in already.
inline bool is_fast(const BodyShape& body, const Twist& move, double depth) {
  const double limit = 0.5 * body.thinnest - swing_of(body, move.angular) - depth;
  return limit < 0 || dot(move.linear, move.linear) > limit * limit;
}

// When a piece must stop, as a share of its move: 1 if it need not. `depth` is how far it is in other things
// already.
double stopping_time(const WorldState& state, const CurrentIndexes& indexes, Index mover_index,
                     Index obstacle_index, double depth);

}  // namespace sat
