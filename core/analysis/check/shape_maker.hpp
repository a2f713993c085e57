// Random shapes about the origin, with counter-clockwise polygons, on a grid of a power of two.
#pragma once

#include "core/geometry/shape_class.hpp"
#include "core/support/random.hpp"

namespace sat::check {

// Multiples of this stay exact in a 32-bit float after a question has been scaled and moved.
inline constexpr double family_grid = 0x1p-10;

inline double on_grid(double value) { return std::round(value / family_grid) * family_grid; }
inline Vec2 on_grid(Vec2 point) { return {on_grid(point.x), on_grid(point.y)}; }
inline Shape shifted(const Shape& shape, Vec2 offset) { return transformed(shape, {on_grid(offset)}); }

// A size is about half the shape's width.
class ShapeMaker {
 public:
  explicit ShapeMaker(Random& random) : random_(random) {}

  double between(double low, double high) { return on_grid(random_.uniform(low, high)); }
  Shape moved(const Shape& shape, double reach);

  // `thickness` is a share of the width. Without it, the shape is fairly round.
  Shape convex(ShapeClass kind, double size, double thickness = 0);
  // Its centre is the origin by every definition.
  Shape symmetric(ShapeClass kind);
  // With whole numbers from -5 to 5, among which are those that stand for "unset".
  Shape on_whole_numbers(ShapeClass kind);
  // A polygon is an exact rectangle, at a slant.
  Shape turned(ShapeClass kind, double size);
  // It reaches furthest along x in an upright edge, or at y = 0.
  Shape flat_sided(ShapeClass kind);

  Polygon polygon(double size, double thickness = 0);
  Polygon with_repeat(Polygon shape);
  Polygon with_midpoint(Polygon shape);
  Polygon dented();
  Polygon framed();

 private:
  std::size_t index_below(std::size_t count) { return random_.bits() % count; }
  Polygon outline(Ring points);

  Random& random_;
};

}  // namespace sat::check
