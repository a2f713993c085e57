#include "core/narrow/pair/pair_test.hpp"

#include "core/narrow/pair/piece_search.hpp"

namespace sat {

PairAnswer test_pair(const PlacedShape& a, const PlacedShape& b, const PairOptions& options) {
  const PreparedPair pair(a, b, options);
  return answer_from(pair, deciding_contact(pair, search_pieces(pair, SatGoal::distance)));
}

bool pair_collides(const PlacedShape& a, const PlacedShape& b, const PairOptions& options) {
  const std::vector<TestedPieces> tested = search_pieces(PreparedPair(a, b, options), SatGoal::early_exit);
  return !tested.empty() && tested.back().answer.colliding;
}

}  // namespace sat
