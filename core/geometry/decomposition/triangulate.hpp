#pragma once

#include <array>
#include <vector>

#include "core/geometry/decomposition/boundary.hpp"

namespace sat::decomposition {

// Counter-clockwise, and never flat.
using SweepTriangle = std::array<SweepVertex, 3>;

// Tiles the solid. Triangles meet corner to corner: no corner lies within another's edge.
std::vector<SweepTriangle> triangulate(const Boundary& boundary);

}  // namespace sat::decomposition
