// Spares a world that barely moves the search for pairs: a Verlet list.
//
// One search with *fat* boxes finds every pair that can meet while each piece stays inside its own. Later
// steps only test those. A *stray*, which has left its fat box, is searched for by itself. The pairs that
// come out are exactly those of a full search, so nothing here can change a result.
#pragma once

#include <optional>

#include "core/dynamics/pair_search.hpp"

namespace sat {

class KeptPairs {
 public:
  // Fills state.pairs and returns how many pairs of boxes it tested, unless a full search would be quicker.
  // `revision` is that of the indexes.
  std::optional<std::uint64_t> find(WorldState& state, const CurrentIndexes& indexes, std::uint64_t revision,
                                    PairSearch& search);

 private:
  struct Boxes {
    const Aabb* a;
    const Aabb* b;
  };

  std::uint64_t renew(const WorldState& state, const CurrentIndexes& indexes, PairSearch& search);
  void list_strays(const PieceIndex& awake, int threads);
  std::uint64_t pair_strays(const WorldState& state, const CurrentIndexes& indexes, PairSearch& search);
  void sift(WorldState& state);

  PieceIndex fat_;
  Buffer<PairKey> keys_;
  Buffer<Boxes> boxes_;  // for each key, the present ones, in the indexes
  std::uint64_t kept_revision_ = 0;
  std::uint64_t last_revision_ = 0;
  std::size_t strays_since_renewal_ = 0;

  Buffer<std::uint32_t> proxies_;  // of the strays
  PieceIndex strays_;
  Buffer<PairKey> stray_keys_;
  Buffer<PairKey> sifted_;
  std::vector<std::size_t> counts_;
};

}  // namespace sat
