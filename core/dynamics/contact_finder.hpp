// The step's narrow phase: from pairs to contacts, carrying over what the last step learnt.
#pragma once

#include "core/dynamics/piece_index.hpp"

namespace sat {

class ContactFinder {
 public:
  struct Tally {
    std::size_t contacts = 0;
    std::size_t colliding = 0;
    std::size_t box_overlaps = 0;
    std::size_t approximated = 0;
  };

  // Replaces state.contacts with those of state.pairs, in the same order.
  void run(WorldState& state, PieceIndexes& indexes);

 private:
  Buffer<Contact> found_;  // each chunk of pairs writes from its own first place on
  std::vector<Tally> tallies_;
};

}  // namespace sat
