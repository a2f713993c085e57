#include "core/dynamics/pair_finder.hpp"

#include "core/dynamics/crowds.hpp"

namespace sat {
namespace {

void drop_overridden_pairs(WorldState& state, PieceIndexes& indexes) {
  const double cell_size = cell_size_in_use(state, indexes);
  const CurrentIndexes current = CurrentIndexes::of_world(state, indexes);
  std::erase_if(state.pairs, [&](PairKey key) {
    return !state.settings.overrides->keep_pair(current.box_of(state, piece_a_of(key)),
                                                current.box_of(state, piece_b_of(key)), cell_size);
  });
}

}  // namespace

double cell_size_in_use(const WorldState& state, PieceIndexes& indexes) {
  if (state.settings.broad_phase.cell_size) return *state.settings.broad_phase.cell_size;
  if (const auto boxes = indexes.awake(state).boxes(); !boxes.empty()) return auto_cell_size(boxes);
  if (const auto boxes = indexes.sleeping(state).boxes(); !boxes.empty()) return auto_cell_size(boxes);
  return auto_cell_size(indexes.fixed(state).boxes());
}

void PairFinder::run(WorldState& state, PieceIndexes& indexes) {
  const CurrentIndexes current = CurrentIndexes::of_world(state, indexes);
  const std::optional<std::uint64_t> tested = kept_.find(state, current, indexes.revision(), search_);
  state.stats.pairs_kept = tested.has_value();
  state.stats.candidates = tested ? *tested
                                  : search_.run(current.awake, {&current.fixed, &current.sleeping},
                                                state.settings.threads, state.pairs);
  if (state.settings.overrides->keep_pair != nullptr) drop_overridden_pairs(state, indexes);
  set_surplus_aside(state);

  const std::uint64_t moving = current.awake.pieces().size();
  const std::uint64_t resting = current.sleeping.pieces().size() + current.fixed.pieces().size();
  state.stats.all_pairs = moving * (moving - 1) / 2 + moving * resting;
}

}  // namespace sat
