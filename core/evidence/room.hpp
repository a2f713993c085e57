// A move's shapes, cut into the convex pieces that a mover works on.
#pragma once

#include "core/evidence/move_query.hpp"
#include "core/mover/move.hpp"

namespace sat {

class Room {
 public:
  // Within reach of the move. Each of A's pieces is paired with each piece of an obstacle, and a pair has the
  // vertices of both.
  static constexpr std::size_t most_pairs = 10'000;
  static constexpr std::size_t most_vertices = 1'000'000;

  // Throws std::invalid_argument for a polygon that crosses itself, and for a room beyond the limits.
  explicit Room(const MoveQuery& query);

  // As A finds it after moving by `start`. An obstacle's id is its place in the query.
  mover::Surroundings surroundings(Vec2 start = {}, double tolerance = 0) const;

 private:
  struct Piece {
    Convex convex;
    std::uint32_t id = 0;
    std::optional<Vec2> one_way;
  };

  bool is_within_limits() const;

  std::vector<Convex> mover_;
  std::vector<Piece> pieces_;
};

}  // namespace sat
