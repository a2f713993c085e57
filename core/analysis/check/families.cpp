#include "core/analysis/check/families.hpp"

#include "core/geometry/random_shapes.hpp"
#include "core/geometry/ring.hpp"
#include "core/narrow/pair/prepared_pair.hpp"

namespace sat::check {
namespace {

// Multiples of this stay exact in a 32-bit float after make_questions has scaled and moved them.
constexpr double family_grid = 0x1p-10;

PairAnswer true_answer(const Question& pair) { return test_pair({pair.a, {}}, {pair.b, {}}); }

class FamilyMaker {
 public:
  explicit FamilyMaker(Random& random) : random_(random) {}

  Question make(PairFamily family) {
    switch (family) {
      case PairFamily::near:
        return nearly_touching(random_.chance(0.25) ? boxes() : Question{usual(1), usual(1)});
      case PairFamily::contained: return {usual(1), moved(usual(between(0.1, 0.35)), 0.4)};
      case PairFamily::lopsided: return lopsided();
      case PairFamily::boxes: return boxes();
      case PairFamily::thin:
        return {polygon(1, between(0.01, 0.06)), moved(polygon(1, random_.chance(0.5) ? 0.03 : 1), 0.8)};
      case PairFamily::touching: return touching();
      case PairFamily::concentric: return concentric();
      case PairFamily::repeated_vertex: return {with_repeat(polygon(1)), moved(usual(between(0.4, 1)), 1)};
      case PairFamily::collinear_vertex:
        return {with_midpoint(polygon(1)), moved(usual(between(0.4, 1)), 1.2)};
      case PairFamily::collinear_segments: return collinear_segments();
      case PairFamily::corners: return circle_at_corner();
      case PairFamily::mixed: return {any_convex(1), moved(any_convex(between(0.4, 1)), 1)};
      case PairFamily::concave: return {dented(), moved(usual(between(0.08, 0.3)), 0.7)};
      case PairFamily::chains:
        return {Chain{dented().vertices, random_.chance(0.5)}, moved(usual(between(0.08, 0.3)), 0.7)};
      case PairFamily::holes: return {framed(), moved(usual(between(0.08, 0.4)), 0.6)};
      case PairFamily::huge:
        return random_.chance(0.5) ? nearly_touching({polygon(1), usual(0.05)}) : plain();
      default: return plain();
    }
  }

 private:
  static double on_grid(double value) { return std::round(value / family_grid) * family_grid; }
  static Vec2 on_grid(Vec2 point) { return {on_grid(point.x), on_grid(point.y)}; }
  static Shape shifted(const Shape& shape, Vec2 offset) { return transformed(shape, {on_grid(offset)}); }
  double between(double low, double high) { return on_grid(random_.uniform(low, high)); }
  std::size_t index_below(std::size_t count) { return random_.bits() % count; }
  Shape moved(const Shape& shape, double reach) { return shifted(shape, random_point(random_, {}, reach)); }

  // The hull on the grid, starting at any vertex. It has none if rounding flattened it.
  Polygon outline(Ring points) {
    for (Vec2& point : points) point = on_grid(point);
    Ring hull = convex_hull(points);
    if (hull.size() < 3) return {};
    std::rotate(hull.begin(), hull.begin() + static_cast<std::ptrdiff_t>(index_below(hull.size())),
                hull.end());
    return {hull, {}};
  }

  Polygon polygon(double size, double thickness = 0) {
    Polygon made;
    while (made.vertices.empty()) {
      const int vertices = random_.chance(0.3) ? 3 : random_.integer(4, 8);
      made = outline(
          random_convex_polygon(random_, vertices, {}, size, thickness > 0 ? thickness : between(0.5, 1))
              .vertices);
    }
    return made;
  }

  Polygon box() {
    return outline(make_box(random_.integer(2, 8) / 8.0, random_.integer(2, 8) / 8.0).vertices);
  }
  Shape usual(double size) {
    return random_.chance(0.2) ? Shape{Circle{{}, on_grid(size * between(0.6, 1))}} : polygon(size);
  }

  Shape any_convex(double size) {
    const Vec2 arm = on_grid(random_direction(random_) * size);
    switch (random_.integer(0, 3)) {
      case 0: return Circle{{}, size};
      case 1: return Capsule{-arm * 0.5, arm * 0.5, on_grid(size * between(0.2, 0.5))};
      case 2: return Segment{-arm, arm};
      default: return polygon(size);
    }
  }

  Question plain() { return {usual(1), moved(usual(between(0.6, 1)), 1.5)}; }
  Question boxes() { return {box(), moved(box(), 1.5)}; }

  // A small gap, or a shallow overlap: where a missing axis or a wide tolerance shows.
  Question nearly_touching(Question pair) {
    pair.b = shifted(pair.b, random_direction(random_) * 3.0);
    const PairAnswer apart = true_answer(pair);
    const double gap = 0.006 * std::pow(50, random_.uniform(0, 1)) * (random_.chance(0.65) ? 1 : -1);
    pair.b = shifted(
        pair.b, apart.normal * (gap * smaller_size(bounds_of(pair.a), bounds_of(pair.b)) - apart.distance));
    return pair;
  }

  // Deep overlaps, most of them with the way out leading back past the other shape's centre.
  Question lopsided() {
    for (;;) {
      const Question pair{
          polygon(1),
          moved(random_.chance(0.85) ? polygon(between(0.3, 1), between(0.2, 1)) : usual(0.4), 0.4)};
      const PairAnswer answer = true_answer(pair);
      const Vec2 apart = moments_of_shape(pair.b).centroid - moments_of_shape(pair.a).centroid;
      if (dot(apart, answer.normal) < -0.02 || random_.chance(0.05)) return pair;
    }
  }

  Question touching() {
    if (random_.chance(0.5)) {
      const Shape first = random_.chance(0.7) ? Shape{box()} : Circle{{}, 1};
      const Shape second = random_.chance(0.7) ? Shape{box()} : Circle{{}, 0.5};
      const double rise = kind_of(first) == ShapeKind::polygon ? between(-0.2, 0.2) : 0;
      return {first, shifted(second, {bounds_of(first).max.x - bounds_of(second).min.x, rise})};
    }
    const Polygon first = polygon(1);
    const Polygon second = polygon(1);
    const Vec2 way = random_direction(random_);
    return {first, shifted(second, first.vertices[furthest_vertex<double>(first.vertices, way)] -
                                       second.vertices[furthest_vertex<double>(second.vertices, -way)])};
  }

  // Symmetric shapes, whose centre is the same by every definition.
  Question concentric() {
    const auto symmetric = [this]() -> Shape {
      if (random_.chance(0.3)) return Circle{{}, between(0.3, 1)};
      if (random_.chance(0.5)) return box();
      Ring points = polygon(1).vertices;
      for (std::size_t i = points.size(); i > 0; --i) points.push_back(-points[i - 1]);
      return outline(points);
    };
    if (random_.chance(0.35)) return {Circle{{}, 1}, Circle{{}, random_.integer(2, 8) / 8.0}};
    const Shape first = symmetric();
    return {first, random_.chance(0.2) ? first : symmetric()};
  }

  Polygon with_repeat(Polygon shape) {
    Ring& ring = shape.vertices;
    const std::size_t i = index_below(ring.size());
    if (random_.chance(0.4))
      ring.push_back(ring.front());
    else
      ring.insert(ring.begin() + static_cast<std::ptrdiff_t>(i), Vec2{ring[i]});
    return shape;
  }

  Polygon with_midpoint(Polygon shape) {
    Ring& ring = shape.vertices;
    const std::size_t i = index_below(ring.size());
    ring.insert(ring.begin() + static_cast<std::ptrdiff_t>(i + 1),
                (ring[i] + ring[(i + 1) % ring.size()]) * 0.5);
    return shape;
  }

  // Mostly level or upright: on a slant, rounding alone can part them.
  Question collinear_segments() {
    const Vec2 level = random_.chance(0.5) ? Vec2{4, 0} : Vec2{0, 4};
    const Vec2 step =
        (random_.chance(0.7) ? level : Vec2{random_.integer(1, 4), random_.integer(-4, 4)}) / 16.0;
    const auto span = [&](int from, int to) {
      const Vec2 start = step * static_cast<double>(from);
      const Vec2 end = step * static_cast<double>(to);
      return random_.chance(0.5) ? Segment{start, end} : Segment{end, start};
    };
    const int start = random_.integer(-1, 4);
    return {span(-random_.integer(2, 6), 0), span(start, start + random_.integer(2, 6))};
  }

  Question circle_at_corner() {
    const Polygon shape = random_.chance(0.4) ? box() : polygon(1);
    const Convex convex = make_convex(shape.vertices);
    const Vec2 outward =
        unit_or(convex.normals[0] * between(0.4, 1) + convex.normals[1] * between(0.4, 1), {1, 0});
    const double radius = between(0.3, 1);
    return {shape, Circle{on_grid(shape.vertices[1] + outward * (radius * between(0.6, 1.35))), radius}};
  }

  Polygon dented() {
    const double wall = between(0.2, 0.5) - 1;
    if (random_.chance(0.25)) return {{{-1, -1}, {1, -1}, {1, wall}, {wall, wall}, {wall, 1}, {-1, 1}}, {}};
    if (random_.chance(0.25))
      return {{{-1, -1}, {1, -1}, {1, 1}, {-wall, 1}, {-wall, wall}, {wall, wall}, {wall, 1}, {-1, 1}}, {}};
    Polygon star = random_star(random_, random_.integer(3, 5), {}, 1.2);
    for (Vec2& vertex : star.vertices) vertex = on_grid(vertex);
    return star;
  }

  Polygon framed() { return {make_box(1, 1).vertices, {polygon(0.9).vertices}}; }

  Random& random_;
};

}  // namespace

Question make_family_pair(Random& random, PairFamily family) {
  for (;;) {
    Question pair = FamilyMaker(random).make(family);
    pair.family = family;
    if (family == PairFamily::touching || family == PairFamily::collinear_segments) return pair;
    // A sound program may have a tolerance of its own, so only `near` goes close to contact.
    const PairAnswer answer = true_answer(pair);
    const double clear = family == PairFamily::near ? 0.005 : 0.02;
    if (answer.depth + answer.distance >= clear * smaller_size(bounds_of(pair.a), bounds_of(pair.b)))
      return pair;
  }
}

}  // namespace sat::check
