#include "core/geometry/random_shapes.hpp"

#include <algorithm>

namespace sat {
namespace {

// The i-th of `count` directions round the circle, shaken by less than would change their order.
Vec2 shaken_spoke(Random& random, int i, int count, double shake) {
  return Rotation::from_angle(2 * pi * (i + random.uniform(-shake, shake)) / count).apply({1, 0});
}

}  // namespace

Vec2 random_direction(Random& random) { return Rotation::from_angle(random.uniform(-pi, pi)).apply({1, 0}); }

Vec2 random_point(Random& random, Vec2 center, double size) {
  return center + Vec2{random.uniform(-size, size), random.uniform(-size, size)};
}

Polygon random_convex_polygon(Random& random, int vertices, Vec2 center, double size, double thickness) {
  const Rotation before = Rotation::from_angle(random.uniform(-pi, pi));
  const Rotation after = Rotation::from_angle(random.uniform(-pi, pi));
  Polygon polygon;
  for (int i = 0; i < vertices; ++i) {
    const Vec2 on_ellipse = before.apply(shaken_spoke(random, i, vertices, 0.4)) * Vec2{1, thickness};
    polygon.vertices.push_back(center + after.apply(on_ellipse) * size);
  }
  return polygon;
}

Polygon random_star(Random& random, int points, Vec2 center, double size) {
  const Rotation turn = Rotation::from_angle(random.uniform(-pi, pi));
  Polygon star;
  for (int i = 0; i < 2 * points; ++i) {
    const double reach = i % 2 == 0 ? random.uniform(0.8, 1) : random.uniform(0.15, 0.3);
    star.vertices.push_back(center + turn.apply(shaken_spoke(random, i, 2 * points, 0.1)) * (reach * size));
  }
  return star;
}

Shape random_convex_shape(Random& random, Vec2 center, double size) {
  const Vec2 arm = random_direction(random) * size;
  switch (random.integer(0, 7)) {
    case 0: return Circle{center, size * random.uniform(0.2, 1)};
    case 1: return Capsule{center - arm * 0.6, center + arm * 0.6, size * random.uniform(0.05, 0.4)};
    case 2: return Segment{center - arm, center + arm};
    default: break;
  }
  const double thickness = random.chance(0.15) ? random.uniform(0.001, 0.05) : random.uniform(0.4, 1);
  Polygon polygon = random_convex_polygon(random, random.integer(3, 9), center, size, thickness);
  Ring& ring = polygon.vertices;
  if (random.chance(0.15)) ring.insert(ring.begin() + 1, (ring[0] + ring[1]) * 0.5);
  if (random.chance(0.15)) ring.push_back(random.chance(0.5) ? ring.front() : ring.back());
  if (random.chance(0.5)) std::reverse(ring.begin(), ring.end());
  return polygon;
}

Shape random_concave_shape(Random& random, Vec2 center, double size) {
  switch (random.integer(0, 3)) {
    case 0: {
      Polygon frame = random_convex_polygon(random, random.integer(8, 10), center, size);
      frame.holes.push_back(random_convex_polygon(random, random.integer(3, 6), center, size * 0.7).vertices);
      return frame;
    }
    case 1: {
      const bool loop = random.chance(0.5);
      return Chain{random_star(random, random.integer(3, 5), center, size).vertices, loop};
    }
    default: return random_star(random, random.integer(3, 7), center, size);
  }
}

}  // namespace sat
