// The general placements of level editors, which may shear. Importers bake them into shapes.
#pragma once

#include "core/geometry/shape.hpp"

namespace sat {

struct Affine {
  Vec2 x{1, 0};  // where the axes go
  Vec2 y{0, 1};
  Vec2 origin{};

  static Affine moving(Vec2 by) { return {{1, 0}, {0, 1}, by}; }
  static Affine scaling(Vec2 by) { return {{by.x, 0}, {0, by.y}, {}}; }
  static Affine turning(double radians);
  // Exact at right angles, so that turned tiles still meet.
  static Affine turning_degrees(double degrees);

  Vec2 direction(Vec2 v) const { return x * v.x + y * v.y; }
  Vec2 apply(Vec2 point) const { return direction(point) + origin; }
  // `first` happens first.
  Affine operator*(const Affine& first) const {
    return {direction(first.x), direction(first.y), apply(first.origin)};
  }
};

// A circle or capsule that does not keep its form becomes a polygon.
Shape mapped(const Shape& shape, const Affine& affine);

}  // namespace sat
