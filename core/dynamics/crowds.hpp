// Thousands of bodies in one place make millions of pairs, and a contact for each would take gigabytes.
//
// A few dozen contacts push a body out of such a crowd as well as thousands do. The other pairs are
// *surplus*: they are tested, counted and reported like any, but not stored as contacts, and not solved.
#pragma once

#include "core/dynamics/state.hpp"

namespace sat {

// Moves the surplus from state.pairs to state.surplus_pairs. Both stay in order.
void set_surplus_aside(WorldState& state);

}  // namespace sat
