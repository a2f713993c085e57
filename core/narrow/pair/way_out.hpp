// The shortest move that parts two shapes of any kind.
#pragma once

#include <optional>

#include "core/narrow/pair/prepared_pair.hpp"

namespace sat {

struct WayOut {
  Vec2 move{};  // of B, after which the shapes touch
  // Pieces that touch then.
  std::size_t piece_a = 0;
  std::size_t piece_b = 0;
};

// For shapes that overlap. None if the search passes its limit, which takes thousands of vertices in each
// shape and a deep overlap.
std::optional<WayOut> find_way_out(const PreparedPair& pair);
// As users get it, for a pair that collides.
std::optional<Vec2> way_out_of(const PreparedPair& pair, const PairAnswer& answer);

// The hull of the differences of two cores' vertices: all the moves of B at which they meet.
std::vector<Vec2> minkowski_outline(const Convex& a, const Convex& b);

}  // namespace sat
