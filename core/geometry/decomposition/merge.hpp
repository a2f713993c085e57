#pragma once

#include "core/geometry/decomposition/triangulate.hpp"

namespace sat::decomposition {

// Convex rings that tile the same area. No two can merge into a convex one, which makes them at most
// four times as many as the fewest possible (Hertel and Mehlhorn), and in practice far nearer.
std::vector<Ring> merge_triangles(std::span<const Vec2> points, std::span<const SweepTriangle> triangles);

}  // namespace sat::decomposition
