// The boxes, manifolds and contacts of a step under StepOverrides. None of this runs otherwise.
#pragma once

#include "core/dynamics/state.hpp"

namespace sat {

// None if the overrides leave the piece's box as it is.
std::optional<Aabb> overridden_box(const WorldState& state, Index index);

// What the overridden pair test leads to: `right` wherever the overrides make no difference.
Manifold overridden_manifold(const WorldState& state, Index piece_a, Index piece_b, const Manifold& right);

// As if each moving body's loop over the others, in the order in which they were added, ended at a hit.
void drop_contacts_after_first_hit(WorldState& state);

}  // namespace sat
