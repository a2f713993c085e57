#include "core/narrow/pair/pair_test.hpp"

#include "core/narrow/pair/piece_search.hpp"
#include "core/narrow/pair/way_out.hpp"

namespace sat {

PairAnswer test_pair(const PlacedShape& a, const PlacedShape& b, const PairOptions& options) {
  const PreparedPair pair(a, b, options);
  return answer_from(pair, deciding_contact(pair, search_pieces(pair, SatGoal::distance)));
}

bool has_way_out(const PairAnswer& answer, const PairOptions& options) {
  return answer.concave && answer.colliding && options.overrides == nullptr;
}

std::optional<Vec2> way_out_of(const PlacedShape& a, const PlacedShape& b, const PairAnswer& answer,
                               const PairOptions& options) {
  return way_out_of(PreparedPair(a, b, options), answer);
}

bool pair_collides(const PlacedShape& a, const PlacedShape& b, const PairOptions& options) {
  const std::vector<TestedPieces> tested = search_pieces(PreparedPair(a, b, options), SatGoal::early_exit);
  return !tested.empty() && tested.back().answer.colliding;
}

}  // namespace sat
