#include "core/geometry/shape_class.hpp"

#include "core/support/match.hpp"

namespace sat {
namespace {

bool is_upright_box(const Polygon& polygon) {
  const Ring& v = polygon.vertices;
  if (v.size() != 4 || !polygon.holes.empty() || v[0].x == v[2].x || v[0].y == v[2].y) return false;
  const Vec2 one{v[0].x, v[2].y};
  const Vec2 other{v[2].x, v[0].y};
  return (v[1] == one && v[3] == other) || (v[1] == other && v[3] == one);
}

}  // namespace

ShapeClass class_of(const Shape& shape) {
  return match(
      shape,
      [](const Polygon& polygon) { return is_upright_box(polygon) ? ShapeClass::box : ShapeClass::polygon; },
      [](const Circle&) { return ShapeClass::circle; }, [](const Capsule&) { return ShapeClass::capsule; },
      [](const Segment&) { return ShapeClass::segment; }, [](const Chain&) { return ShapeClass::chain; });
}

}  // namespace sat
