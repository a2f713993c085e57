// Slow, plain answers to test against. They share no code with the engine, and use neither SAT nor GJK.
#pragma once

#include "core/geometry/shape.hpp"

namespace sat::test {

// For convex shapes in one frame: the distance, or minus the depth. It builds the hull of all
// differences of vertices, and measures from the origin to that hull's outline.
double oracle_gap(const Shape& a, const Shape& b);

// How far B must move along a unit direction before its shadow is clear of A's. A normal is right if
// this equals minus the gap.
double oracle_overlap_along(const Shape& a, const Shape& b, Vec2 direction);

// For shapes of any kind, holes and chains included: 0 if they meet. It compares every edge with
// every edge, and casts rays.
double oracle_distance(const Shape& a, const Shape& b);

// Whether the point is inside the shape or on it.
bool oracle_contains(const Shape& shape, Vec2 point);

}  // namespace sat::test
