// Turns a run of pairs into contacts, a batch at a time.
#pragma once

#include "core/dynamics/piece_index.hpp"

namespace sat {

struct ContactTally {
  std::size_t contacts = 0;
  std::size_t colliding = 0;
  std::size_t box_overlaps = 0;
  std::size_t approximated = 0;
  bool any_tangled = false;
};

// `out` has room for a contact for each pair. They come in the pairs' order, and start from what
// state.contacts knew of them.
ContactTally collide_pairs(const WorldState& state, const CurrentIndexes& indexes,
                           std::span<const PairKey> pairs, Contact* out);

}  // namespace sat
