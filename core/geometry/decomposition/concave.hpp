// Convex pieces for any polygon, in three steps and O(n log n) time:
//
//   boundary.hpp     a sweep finds where the polygon crosses itself, or else the edges that have
//                    solid on just one side, so that spikes, slits and shared edges are gone
//   triangulate.hpp  a second sweep cuts the solid into triangles
//   merge.hpp        flips make them well shaped, and neighbours merge while they stay convex
//
// Every decision on which correctness rests is an exact orientation test, and no new vertex is made.
#pragma once

#include "core/geometry/decomposition/pieces.hpp"

namespace sat::decomposition {

// Gives neither pieces nor a crossing for a polygon with no area.
Decomposition decompose_concave(const Polygon& polygon);

}  // namespace sat::decomposition
