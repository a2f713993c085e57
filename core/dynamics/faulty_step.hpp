// How a fault that is switched on spoils the step's boxes, pairs and manifolds. None of this runs otherwise.
#pragma once

#include "core/dynamics/state.hpp"

namespace sat {

// The box that the faulty engine has for a piece, if the fault changes it.
std::optional<Aabb> faulty_box(const WorldState& state, Index index);

// Whether a grid that files each piece only under its centre would find the pair.
bool centers_share_cell(const Aabb& a, const Aabb& b, double cell_size);

// The manifold that the faulty pair test leads to: `healthy` wherever the fault makes no difference.
Manifold faulty_manifold(const WorldState& state, Index piece_a, Index piece_b, const Manifold& healthy);

}  // namespace sat
