#include "core/dynamics/crowds.hpp"

namespace sat {

void set_surplus_aside(WorldState& state) {
  constexpr std::size_t affordable_pairs = 500'000;
  // Both pieces must be in this many pairs, so a plank keeps every contact with its load.
  constexpr std::uint32_t crowded = 256;
  constexpr std::uint32_t kept_for_each = 48;
  state.surplus_pairs.clear();
  if (state.pairs.size() <= std::max(affordable_pairs, 8 * state.geometry->pieces.size())) return;

  const std::vector<Piece>& pieces = state.geometry->pieces;
  std::vector<std::uint32_t> pair_counts(pieces.size());
  for (const PairKey key : state.pairs)
    for (const Index piece : {piece_a_of(key), piece_b_of(key)}) ++pair_counts[piece];
  const auto is_crowded = [&](Index piece) {
    return pair_counts[piece] >= crowded && pieces[piece].type == BodyType::dynamic;
  };

  // Each piece's share is spread evenly over its partners, so that no piece gets all the others' contacts.
  state.surplus_pairs.reserve(state.pairs.size());
  std::erase_if(state.pairs, [&](PairKey key) {
    const Index a = piece_a_of(key);
    const Index b = piece_b_of(key);
    if (!is_crowded(a) || !is_crowded(b) || !state.may_meet(pieces[a], pieces[b])) return false;
    const auto lot = static_cast<std::uint32_t>((key ^ key >> 29U) * 0x9E3779B97F4A7C15U >> 32U);
    if (lot % std::min(pair_counts[a], pair_counts[b]) < kept_for_each) return false;
    state.surplus_pairs.push_back(key);
    return true;
  });
}

}  // namespace sat
