#include "core/geometry/shape.hpp"

#include "core/geometry/ring.hpp"

namespace sat {
namespace {

// A polygon of this many sides strays from its circle by 0.054% of the radius.
constexpr int round_shape_sides = 96;

// The outline of a capsule, or of a circle when its ends are equal.
Polygon round_outline(Vec2 a, Vec2 b, double radius) {
  const Vec2 start = right_perp(unit_or(b - a, Vec2{0, 1})) * radius;
  constexpr int half = round_shape_sides / 2;
  Polygon outline;
  for (const double sign : {1.0, -1.0})
    for (int i = 0; i < (a == b ? half : half + 1); ++i)
      outline.vertices.push_back((sign > 0 ? b : a) +
                                 Rotation::from_angle(pi * i / half).apply(start) * sign);
  return outline;
}

struct ShapePlacer {
  Pose pose;
  Vec2 scale;

  Vec2 place(Vec2 point) const { return pose.apply(point * scale); }
  Ring place(Ring ring) const {
    for (Vec2& point : ring) point = place(point);
    return ring;
  }
  bool stays_round(double radius) const { return radius == 0 || std::abs(scale.x) == std::abs(scale.y); }

  Shape operator()(const Polygon& polygon) const {
    Polygon placed{place(polygon.vertices), {}};
    for (const Ring& hole : polygon.holes) placed.holes.push_back(place(hole));
    return placed;
  }
  Shape operator()(const Circle& circle) const {
    if (!stays_round(circle.radius))
      return (*this)(round_outline(circle.center, circle.center, circle.radius));
    return Circle{place(circle.center), circle.radius * std::abs(scale.x)};
  }
  Shape operator()(const Capsule& capsule) const {
    if (!stays_round(capsule.radius)) return (*this)(round_outline(capsule.a, capsule.b, capsule.radius));
    return Capsule{place(capsule.a), place(capsule.b), capsule.radius * std::abs(scale.x)};
  }
  Shape operator()(const Segment& segment) const { return Segment{place(segment.a), place(segment.b)}; }
  Shape operator()(const Chain& chain) const { return Chain{place(chain.vertices), chain.loop}; }
};

struct ShapeBounder {
  static Aabb around(Vec2 a, Vec2 b) {
    Aabb bounds{a, a};
    bounds.include(b);
    return bounds;
  }
  Aabb operator()(const Polygon& polygon) const { return bounds_of_points(polygon.vertices); }
  Aabb operator()(const Circle& circle) const {
    return Aabb{circle.center, circle.center}.grown(circle.radius);
  }
  Aabb operator()(const Capsule& capsule) const { return around(capsule.a, capsule.b).grown(capsule.radius); }
  Aabb operator()(const Segment& segment) const { return around(segment.a, segment.b); }
  Aabb operator()(const Chain& chain) const { return bounds_of_points(chain.vertices); }
};

}  // namespace

Shape transformed(const Shape& shape, const Transform& transform) {
  if (transform == Transform{}) return shape;
  return std::visit(ShapePlacer{transform.pose(), transform.scale}, shape);
}

Aabb bounds_of(const Shape& shape) { return std::visit(ShapeBounder{}, shape); }

}  // namespace sat
