// Moving and scaling two shapes together, in world coordinates, to ask a program about them again.
#pragma once

#include "core/geometry/shape.hpp"

namespace sat {

Aabb bounds_of_pair(const Shape& a, const Shape& b);

// Scales the pair about the origin, then moves it.
void rescale_pair(Shape& a, Shape& b, double scale, Vec2 offset);

// Whether the pair is many times its own size from the origin.
bool is_far_out(const Shape& a, const Shape& b);

// Moves it to the origin by whole numbers, which keeps exact coordinates exact.
void recentre_pair(Shape& a, Shape& b);

}  // namespace sat
