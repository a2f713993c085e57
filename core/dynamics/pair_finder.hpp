// The step's broad phase: from three indexes to one list of pairs in the canonical order.
#pragma once

#include "core/dynamics/kept_pairs.hpp"

namespace sat {

// The setting, or what "auto" comes to.
double cell_size_in_use(const WorldState& state, PieceIndexes& indexes);

class PairFinder {
 public:
  // Fills state.pairs and state.surplus_pairs.
  void run(WorldState& state, PieceIndexes& indexes);

 private:
  PairSearch search_;
  KeptPairs kept_;
};

}  // namespace sat
