#include "core/analysis/check/shape_maker.hpp"

#include <algorithm>

#include "core/geometry/random_shapes.hpp"
#include "core/geometry/ring.hpp"

namespace sat::check {

Shape ShapeMaker::moved(const Shape& shape, double reach) {
  return shifted(shape, random_point(random_, {}, reach));
}

// The hull on the grid, starting at any vertex. It has none if rounding flattened it.
Polygon ShapeMaker::outline(Ring points) {
  for (Vec2& point : points) point = on_grid(point);
  Ring hull = convex_hull(points);
  if (hull.size() < 3) return {};
  std::rotate(hull.begin(), hull.begin() + static_cast<std::ptrdiff_t>(index_below(hull.size())), hull.end());
  return {hull, {}};
}

Polygon ShapeMaker::polygon(double size, double thickness) {
  Polygon made;
  while (made.vertices.empty()) {
    const int vertices = random_.chance(0.3) ? 3 : random_.integer(4, 8);
    made = outline(
        random_convex_polygon(random_, vertices, {}, size, thickness > 0 ? thickness : between(0.5, 1))
            .vertices);
  }
  return made;
}

Shape ShapeMaker::convex(ShapeClass kind, double size, double thickness) {
  const Vec2 arm = on_grid(random_direction(random_) * size);
  if (kind == ShapeClass::box) {
    const double wide = size * between(0.5, 1);
    const double narrow = wide * (thickness > 0 ? thickness : between(0.3, 1));
    return outline((random_.chance(0.5) ? make_box(wide, narrow) : make_box(narrow, wide)).vertices);
  }
  if (kind == ShapeClass::circle) return Circle{{}, on_grid(size * between(0.6, 1))};
  if (kind == ShapeClass::capsule) return Capsule{-arm * 0.5, arm * 0.5, on_grid(size * between(0.2, 0.5))};
  if (kind == ShapeClass::segment) {
    // Walls and floors are mostly level or upright.
    const Vec2 level = random_.chance(0.5) ? Vec2{on_grid(size), 0} : Vec2{0, on_grid(size)};
    const Vec2 half = random_.chance(0.25) ? level * (random_.chance(0.5) ? 1.0 : -1.0) : arm;
    return Segment{-half, half};
  }
  return polygon(size, thickness);
}

Shape ShapeMaker::symmetric(ShapeClass kind) {
  if (kind != ShapeClass::polygon) return convex(kind, between(0.4, 1));
  Ring points = polygon(1).vertices;
  for (std::size_t i = points.size(); i > 0; --i) points.push_back(-points[i - 1]);
  return outline(points);
}

Shape ShapeMaker::on_whole_numbers(ShapeClass kind) {
  const Vec2 middle{random_.integer(-2, 2), random_.integer(-2, 2)};
  const auto point = [&] { return middle + Vec2{random_.integer(-3, 3), random_.integer(-3, 3)}; };
  for (;;) {
    const Vec2 p = point();
    const Vec2 q = point();
    if (p == q) continue;
    if (kind == ShapeClass::circle) return Circle{middle, static_cast<double>(random_.integer(1, 3))};
    if (kind == ShapeClass::capsule) return Capsule{p, q, 1};
    if (kind == ShapeClass::segment) return Segment{p, q};
    // Slopes have level and upright edges too, and only those project whole numbers onto whole numbers.
    Ring points{p, q, random_.chance(0.6) ? Vec2{p.x, q.y} : point(), point()};
    if (kind == ShapeClass::box) points = {p, q, {p.x, q.y}, {q.x, p.y}};
    Polygon made = outline(points);
    if (!made.vertices.empty() && class_of(made) == kind) return made;
  }
}

Shape ShapeMaker::turned(ShapeClass kind, double size) {
  if (kind != ShapeClass::polygon) return convex(kind, size);
  const Vec2 way =
      Vec2{random_.integer(4, 12), random_.integer(1, 12) * (random_.chance(0.5) ? 1 : -1)} / 256.0;
  const auto half_side = [&](Vec2 along) { return along * std::ceil(size * between(0.3, 1) / length(way)); };
  const Vec2 u = half_side(way);
  const Vec2 v = half_side(left_perp(way));
  return outline({u + v, v - u, -u - v, u - v});
}

Shape ShapeMaker::flat_sided(ShapeClass kind) {
  const double half = random_.integer(2, 8) / 8.0;
  if (kind == ShapeClass::circle) return Circle{{}, half};
  Ring points = make_box(half, random_.integer(2, 8) / 8.0).vertices;
  if (kind == ShapeClass::polygon) points.emplace_back(0, 1.25);
  return outline(points);
}

Polygon ShapeMaker::with_repeat(Polygon shape) {
  Ring& ring = shape.vertices;
  const std::size_t i = index_below(ring.size());
  if (random_.chance(0.4))
    ring.push_back(ring.front());
  else
    ring.insert(ring.begin() + static_cast<std::ptrdiff_t>(i), Vec2{ring[i]});
  return shape;
}

Polygon ShapeMaker::with_midpoint(Polygon shape) {
  Ring& ring = shape.vertices;
  const std::size_t i = index_below(ring.size());
  ring.insert(ring.begin() + static_cast<std::ptrdiff_t>(i + 1),
              (ring[i] + ring[(i + 1) % ring.size()]) * 0.5);
  return shape;
}

Polygon ShapeMaker::dented() {
  const double wall = between(0.2, 0.5) - 1;
  if (random_.chance(0.25)) return {{{-1, -1}, {1, -1}, {1, wall}, {wall, wall}, {wall, 1}, {-1, 1}}, {}};
  if (random_.chance(0.25))
    return {{{-1, -1}, {1, -1}, {1, 1}, {-wall, 1}, {-wall, wall}, {wall, wall}, {wall, 1}, {-1, 1}}, {}};
  Polygon star = random_star(random_, random_.integer(3, 5), {}, 1.2);
  for (Vec2& vertex : star.vertices) vertex = on_grid(vertex);
  return star;
}

Polygon ShapeMaker::framed() { return {make_box(1, 1).vertices, {polygon(0.9).vertices}}; }

}  // namespace sat::check
