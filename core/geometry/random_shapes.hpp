// Seeded shapes, for `check` and for tests. Each lies within `size` of `center`.
#pragma once

#include "core/geometry/shape.hpp"
#include "core/support/random.hpp"

namespace sat {

Vec2 random_direction(Random& random);
// In the square that reaches `size` from the centre.
Vec2 random_point(Random& random, Vec2 center, double size);

// Counter-clockwise and strictly convex. `thickness` is its width over its length.
Polygon random_convex_polygon(Random& random, int vertices, Vec2 center, double size, double thickness = 1);

// A star with `points` points (at least 3) and as many dents. It holds the disc of radius size / 10.
Polygon random_star(Random& random, int points, Vec2 center, double size);

// Usually a polygon, which may be thin, clockwise, or have a repeated or collinear vertex; else a
// circle, capsule or segment.
Shape random_convex_shape(Random& random, Vec2 center, double size);

// A star, a polygon with a hole, or a chain.
Shape random_concave_shape(Random& random, Vec2 center, double size);

}  // namespace sat
