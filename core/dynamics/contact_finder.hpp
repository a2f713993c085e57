// The step's narrow phase: from pairs to contacts, carrying over what the last step learnt.
#pragma once

#include "core/dynamics/pair_collider.hpp"
#include "core/support/function_ref.hpp"

namespace sat {

class ContactFinder {
 public:
  // Replaces state.contacts with those of state.pairs, in the same order, and counts the surplus pairs' too.
  void run(WorldState& state, PieceIndexes& indexes);

 private:
  void join_chunks(WorldState& state);
  void ease_tangles(WorldState& state) const;

  Buffer<Contact> found_;  // each chunk of pairs writes from its own first place on
  std::vector<ContactTally> tallies_;
  std::vector<std::size_t> starts_;  // of each chunk's contacts, once they are joined
};

// Finds the contacts of state.surplus_pairs anew, since they are not stored.
void visit_surplus_contacts(const WorldState& state, const CurrentIndexes& indexes,
                            FunctionRef<void(const Contact&)> visit);

}  // namespace sat
