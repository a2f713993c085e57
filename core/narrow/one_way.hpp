// Which contacts are on the solid side of a one-way piece. The step, casts and the mover share these rules.
#pragma once

#include <optional>

#include "core/geometry/posed_convex.hpp"

namespace sat {

// Both directions are unit vectors in the world, and the normal points out of the piece. Each face that leans
// toward `one_way` is solid. A corner is solid to about 45 degrees, so that what is round passes the end of a
// ledge from the side, as a box does.
bool is_solid_side(const PosedConvex& piece, Vec2 one_way, Vec2 normal);

// Where the normal leaves the piece, unless that is a face. In a row of one-way tiles such a corner must not
// catch what is already passing through the next tile.
std::optional<Vec2> corner_with_normal(const PosedConvex& piece, Vec2 normal);

bool is_within(const PosedConvex& piece, Vec2 point, double distance);

}  // namespace sat
