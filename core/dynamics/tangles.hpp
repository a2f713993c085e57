// Bodies that are hooked into each other must come apart, or else come to rest.
//
// Pieces are pushed apart one pair at a time. Where the way out of one piece leads into another of the same
// body, the contacts fight, with hundreds of times the bodies' weight and no end. The least error in such a
// force is a motor. So contacts that fight give way, by resting at a deeper overlap:
//
// - Between dynamic bodies, one that would draw their centres together lets go until the others are done.
//   All that is left pushes the centres apart, which cannot go on for ever.
// - The others yield as a metal under stress does, and the force dies down. Short of a deadlock, none rests
//   deeper than it began, so a load cannot press a body through a wedge.
#pragma once

#include "core/dynamics/state.hpp"

namespace sat {

// Whether ease_tangle has anything to look at.
inline bool may_be_tangled(const Contact& contact, const Settings& settings) {
  return contact.may_tangle &&
         (contact.resting_overlap > static_cast<float>(settings.resting_overlap(contact.paper_thin)) ||
          contact.separation() < -2 * settings.slop());
}

// Sets one contact's resting overlap from the last step's impulses. It reads nothing of other contacts that
// it writes, so several threads may work on one list.
void ease_tangle(std::span<Contact> contacts, std::size_t index, const Settings& settings);

}  // namespace sat
