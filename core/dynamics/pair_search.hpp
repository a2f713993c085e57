// One search of the broad phases, for a list of pairs in the canonical order.
#pragma once

#include <initializer_list>

#include "core/dynamics/piece_index.hpp"

namespace sat {

class PairSearch {
 public:
  using Indexes = std::initializer_list<const PieceIndex*>;

  // Pairs the pieces of `moving` with each other, and with those of the `others`. Sorting is what makes the
  // result the same for every broad phase. Returns how many pairs of boxes were tested.
  std::uint64_t run(const PieceIndex& moving, Indexes others, int threads, Buffer<PairKey>& pairs);

 private:
  // The pairs that one run of moving pieces makes with the other indexes'.
  struct alignas(64) OuterPairs {
    Buffer<PairKey> pairs;
    std::vector<std::uint32_t> hits;
    PairList found;
    std::uint64_t tested = 0;

    void add(const PieceIndex& moving, std::size_t group, const PieceIndex& other);
  };

  std::uint64_t find_outer_pairs(const PieceIndex& moving, Indexes others, int threads);
  void sort_into(Buffer<PairKey>& sorted, int threads);

  PairList inner_pairs_;
  std::vector<OuterPairs> outer_;
  Buffer<PairKey> unsorted_;
  Buffer<Index> run_ends_;
};

}  // namespace sat
