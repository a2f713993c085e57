#include "core/analysis/check/families.hpp"
#include "core/analysis/check/shape_maker.hpp"
#include "core/geometry/random_shapes.hpp"
#include "core/geometry/ring.hpp"
#include "core/narrow/pair/prepared_pair.hpp"

namespace sat::check {
namespace {

PairAnswer true_answer(const Question& pair) { return test_pair({pair.a, {}}, {pair.b, {}}); }

class PairMaker : ShapeMaker {
 public:
  PairMaker(Random& random, ShapeClass a, ShapeClass b) : ShapeMaker(random), random_(random), a_(a), b_(b) {}

  Question make(Family family) {
    switch (family) {
      case Family::near: return nearly_touching({convex(a_, 1), convex(b_, 1)});
      case Family::contained: return {convex(a_, 1), second(0.1, 0.35, 0.4)};
      case Family::lopsided: return lopsided();
      case Family::boxes: return aligned_boxes();
      case Family::thin:
        return {convex(a_, 1, between(0.01, 0.06)),
                moved(convex(b_, 1, random_.chance(0.5) ? 0.03 : 0), 0.8)};
      case Family::touching: return touching();
      case Family::concentric: return concentric();
      case Family::repeated_vertex: return {with_repeat(polygon(1)), second(0.4, 1, 1)};
      case Family::collinear_vertex: return {with_midpoint(polygon(1)), second(0.4, 1, 1.2)};
      case Family::collinear_segments: return collinear_segments();
      case Family::corners: return circle_at_corner();
      case Family::mixed: return {convex(a_, 1), second(0.4, 1, 1)};
      case Family::concave: return {dented(), second(0.08, 0.3, 0.7)};
      case Family::chains: return {Chain{dented().vertices, random_.chance(0.5)}, second(0.08, 0.3, 0.7)};
      case Family::holes: return {framed(), second(0.08, 0.4, 0.6)};
      case Family::whole_numbers: return {on_whole_numbers(a_), on_whole_numbers(b_)};
      case Family::turned_boxes: return {turned(a_, 1), moved(turned(b_, between(0.3, 1)), 1.3)};
      case Family::huge:
        return random_.chance(0.5) ? nearly_touching({convex(a_, 1), convex(b_, 0.05)}) : plain();
      default: return plain();
    }
  }

 private:
  Shape second(double least, double most, double reach) {
    return moved(convex(b_, between(least, most)), reach);
  }
  // A few are well apart, where a missing comparison shows.
  Question plain() { return {convex(a_, 1), second(0.6, 1, random_.chance(0.15) ? 3 : 1.5)}; }

  // A small gap, or a shallow overlap: where a missing axis or a wide tolerance shows.
  Question nearly_touching(Question pair) {
    pair.b = shifted(pair.b, random_direction(random_) * 3.0);
    const PairAnswer apart = true_answer(pair);
    const double gap = 0.006 * std::pow(50, random_.uniform(0, 1)) * (random_.chance(0.65) ? 1 : -1);
    pair.b = shifted(pair.b, apart.normal * (gap * pair.size() - apart.distance));
    return pair;
  }

  // Deep overlaps, most of them with the way out leading back past the other shape's centre.
  Question lopsided() {
    for (;;) {
      const Question pair{polygon(1), moved(convex(b_, between(0.3, 1), between(0.2, 1)), 0.4)};
      const PairAnswer answer = true_answer(pair);
      const Vec2 apart = moments_of_shape(pair.b).centroid - moments_of_shape(pair.a).centroid;
      if (dot(apart, answer.normal) < -0.02 || random_.chance(0.05)) return pair;
    }
  }

  // Like tiles: of one size, or with an edge or the centre in line.
  Question aligned_boxes() {
    const Shape first = convex(a_, 1);
    const Shape other = random_.chance(0.4) ? first : convex(b_, 1);
    const Vec2 spare = bounds_of(first).max - bounds_of(other).max;
    const int axis = random_.integer(0, 1);
    Vec2 offset = random_point(random_, {}, 1.5);
    offset[axis] = spare[axis] * random_.integer(-1, 1);
    return {first, shifted(other, offset)};
  }

  Question touching() {
    if (a_ == ShapeClass::polygon && b_ == ShapeClass::polygon && random_.chance(0.5)) {
      const Polygon first = polygon(1);
      const Polygon other = polygon(1);
      const Vec2 way = random_direction(random_);
      return {first, shifted(other, first.vertices[furthest_vertex<double>(first.vertices, way)] -
                                        other.vertices[furthest_vertex<double>(other.vertices, -way)])};
    }
    Question pair{flat_sided(a_), flat_sided(b_)};
    const double rise = a_ != ShapeClass::circle ? between(-0.2, 0.2) : 0;
    pair.b = shifted(pair.b, {bounds_of(pair.a).max.x - bounds_of(pair.b).min.x, rise});
    // A program may count it as a hit on some sides only.
    for (int turns = random_.integer(0, 3); turns > 0; --turns)
      for (Shape* shape : {&pair.a, &pair.b})
        for (Vec2* point : points_of(*shape)) *point = left_perp(*point) + Vec2{};
    return pair;
  }

  Question concentric() {
    const Shape first = symmetric(a_);
    return {first, a_ == b_ && random_.chance(0.2) ? first : symmetric(b_)};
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
    const Shape shape = convex(a_, 1);
    const Convex piece = make_convex(filled_outline(shape)->vertices);
    const Vec2 outward =
        unit_or(piece.normals[0] * between(0.4, 1) + piece.normals[1] * between(0.4, 1), {1, 0});
    const double radius = between(0.3, 1);
    return {shape, Circle{on_grid(piece.vertices[1] + outward * (radius * between(0.6, 1.35))), radius}};
  }

  Random& random_;
  ShapeClass a_;
  ShapeClass b_;
};

}  // namespace

double pair_family_weight(Family family, ShapeClass a, ShapeClass b) {
  using enum ShapeClass;
  const auto when = [](bool applies, double weight) { return applies ? weight : 0; };
  if (a == chain || b == chain) return when(family == Family::chains && b != chain, 1);
  const bool has_corners = a == box || a == polygon;
  const bool both_common = a <= circle && b <= circle;
  switch (family) {
    case Family::random: return when(both_common, 3);
    case Family::mixed: return when(!both_common, 4);
    case Family::near: return 2.5;
    case Family::contained: return when(a != segment, 1.5);
    case Family::lopsided: return when(a == polygon, b == polygon ? 2.5 : 1);
    case Family::boxes: return when(a == box && b == box, 2);
    case Family::thin: return when(has_corners, 1);
    case Family::touching:
    case Family::concentric: return when(both_common, 1);
    case Family::repeated_vertex:
    case Family::concave:
    case Family::holes: return when(a == polygon, 1.2);
    case Family::collinear_vertex:
    case Family::turned_boxes: return when(a == polygon, 0.8);
    case Family::collinear_segments: return when(a == segment && b == segment, 16);
    case Family::corners: return when(has_corners && b == circle, 3);
    case Family::whole_numbers: return 2;
    case Family::tiny:
    case Family::huge:
    case Family::far:
    case Family::beyond_range: return 0.8;
    default: return 0;
  }
}

Question make_family_pair(Random& random, Family family, ShapeClass a, ShapeClass b) {
  for (;;) {
    Question pair = PairMaker(random, a, b).make(family);
    pair.family = family;
    if (class_of(pair.a) != a || class_of(pair.b) != b) continue;
    if (family == Family::touching || family == Family::collinear_segments) return pair;
    // A sound program may have a tolerance of its own, so only `near` goes close to contact.
    const PairAnswer answer = true_answer(pair);
    if (answer.depth + answer.distance >= (family == Family::near ? 0.005 : 0.02) * pair.size()) return pair;
  }
}

}  // namespace sat::check
