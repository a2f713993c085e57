#include "core/geometry/shape_parts.hpp"

#include <utility>

namespace sat {

ShapeKind kind_of(const Shape& shape) {
  return match(
      shape, [](const Polygon&) { return ShapeKind::polygon; },
      [](const Circle&) { return ShapeKind::circle; }, [](const Capsule&) { return ShapeKind::capsule; },
      [](const Segment&) { return ShapeKind::segment; }, [](const Chain&) { return ShapeKind::chain; });
}

const Polygon* filled_outline(const Shape& shape) {
  return match(
      shape, [](const Polygon& polygon) { return &polygon; },
      [](AnyOf<Circle, Capsule, Segment, Chain>) -> const Polygon* { return nullptr; });
}

Polygon* filled_outline(Shape& shape) { return const_cast<Polygon*>(filled_outline(std::as_const(shape))); }

std::vector<const Ring*> rings_of(const Shape& shape) {
  std::vector<const Ring*> rings;
  match(
      shape,
      [&](const Polygon& polygon) {
        rings.push_back(&polygon.vertices);
        for (const Ring& hole : polygon.holes) rings.push_back(&hole);
      },
      [&](const Chain& chain) { rings.push_back(&chain.vertices); }, [](AnyOf<Circle, Capsule, Segment>) {});
  return rings;
}

std::vector<Ring*> rings_of(Shape& shape) {
  std::vector<Ring*> rings;
  for (const Ring* ring : rings_of(std::as_const(shape))) rings.push_back(const_cast<Ring*>(ring));
  return rings;
}

bool rings_are_closed(const Shape& shape) {
  return match(
      shape, [](const Polygon&) { return true; }, [](const Chain& chain) { return chain.loop; },
      [](AnyOf<Circle, Capsule, Segment>) { return false; });
}

std::vector<Vec2*> points_of(Shape& shape) {
  std::vector<Vec2*> points;
  match(
      shape, [&](Circle& circle) { points = {&circle.center}; },
      [&](Capsule& capsule) { points = {&capsule.a, &capsule.b}; },
      [&](Segment& segment) { points = {&segment.a, &segment.b}; },
      [&](AnyOf<Polygon, Chain>) {
        for (Ring* ring : rings_of(shape))
          for (Vec2& vertex : *ring) points.push_back(&vertex);
      });
  return points;
}

const double* radius_of(const Shape& shape) {
  return match(
      shape, [](const Circle& circle) { return &circle.radius; },
      [](const Capsule& capsule) { return &capsule.radius; },
      [](AnyOf<Polygon, Segment, Chain>) -> const double* { return nullptr; });
}

double* radius_of(Shape& shape) { return const_cast<double*>(radius_of(std::as_const(shape))); }

}  // namespace sat
