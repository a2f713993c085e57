#pragma once

#include "core/geometry/decomposition/boundary.hpp"

namespace sat::decomposition {

// A corner that was meant to touch a slanted edge is, once rounded, as likely just across it as not.
// This makes such touches exact: it welds vertices that differ only by rounding, and leads each edge
// through the vertices that only rounding keeps off it. Gives nothing if that changes nothing.
std::optional<std::vector<DirectedEdge>> snap_near_touches(std::span<const DirectedEdge> edges);

}  // namespace sat::decomposition
