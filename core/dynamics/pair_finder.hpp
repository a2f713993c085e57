// The step's broad phase: from three indexes to one list of pairs in the canonical order.
#pragma once

#include "core/dynamics/piece_index.hpp"

namespace sat {

// The setting, or what "auto" comes to.
double cell_size_in_use(const WorldState& state, PieceIndexes& indexes);

class PairFinder {
 public:
  // Fills state.pairs. Sorting is what makes the result the same for every broad phase.
  void run(WorldState& state, PieceIndexes& indexes);

 private:
  // The pairs that one run of awake pieces makes with static and sleeping ones.
  struct alignas(64) RestingPairs {
    Buffer<PairKey> pairs;
    std::vector<std::uint32_t> hits;
    PairList found;
    std::uint64_t tested = 0;

    void add(const PieceIndex& awake, std::size_t group, const PieceIndex& resting);
  };

  std::uint64_t find_resting_pairs(const WorldState& state, PieceIndexes& indexes);
  void sort_into(Buffer<PairKey>& sorted, int threads);

  PairList awake_pairs_;
  std::vector<RestingPairs> resting_;
  Buffer<PairKey> unsorted_;
  Buffer<Index> run_ends_;
};

}  // namespace sat
