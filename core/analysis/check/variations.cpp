#include "core/analysis/check/variations.hpp"

#include "core/geometry/pieces.hpp"
#include "core/geometry/predicates.hpp"
#include "core/geometry/ring.hpp"
#include "core/narrow/pair_test.hpp"

namespace sat {
namespace {

template <class Change>
std::optional<Question> with_polygons_changed(const Question& question, Change change) {
  Question varied = question;
  for (Shape* shape : {&varied.a, &varied.b})
    if (auto* polygon = std::get_if<Polygon>(shape)) change(*polygon);
  return varied == question ? std::nullopt : std::optional(varied);
}

std::optional<Question> without_repeats(const Question& question) {
  return with_polygons_changed(question, [](Polygon& polygon) {
    Ring& ring = polygon.vertices;
    ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
    if (ring.back() == ring.front()) ring.pop_back();
  });
}

template <bool clockwise>
std::optional<Question> rewound(const Question& question) {
  return with_polygons_changed(question, [](Polygon& polygon) {
    if ((signed_area(polygon.vertices) < 0) != clockwise)
      std::reverse(polygon.vertices.begin(), polygon.vertices.end());
  });
}

std::optional<Question> as_hulls(const Question& question) {
  return with_polygons_changed(question, [](Polygon& polygon) {
    if (!decompose(polygon).concave()) return;
    Ring hull = convex_hull(polygon.vertices);
    if (signed_area(polygon.vertices) < 0) std::reverse(hull.begin(), hull.end());
    polygon = {hull, {}};
  });
}

std::optional<Question> off_center(const Question& question) {
  const double size = bounds_of_pair(question).longest_side();
  if (length(moments_of_shape(question.a).centroid - moments_of_shape(question.b).centroid) > 1e-9 * size)
    return std::nullopt;
  return Question{question.a, transformed(question.b, {Vec2{size / 32, size / 64}}), question.family};
}

std::optional<Question> off_line(const Question& question) {
  const auto* a = std::get_if<Segment>(&question.a);
  const auto* b = std::get_if<Segment>(&question.b);
  if (a == nullptr || b == nullptr || orientation(a->a, a->b, b->a) != 0 ||
      orientation(a->a, a->b, b->b) != 0)
    return std::nullopt;
  return Question{*a, transformed(*b, {left_perp(a->b - a->a) / 8.0}), question.family};
}

std::optional<Question> recentred_from_afar(const Question& question) {
  return is_far_out(question) ? std::optional(recentred(question)) : std::nullopt;
}

// Only where the edges of B alone, or of A alone, would miss the gap.
std::optional<Question> swapped_if_one_sided(const Question& question) {
  const PlacedShape a{question.a, {}};
  const PlacedShape b{question.b, {}};
  const PairOptions half{.fault = Fault::one_polygon_axes};
  if (pair_collides(a, b, half) == pair_collides(b, a, half)) return std::nullopt;
  return Question{question.b, question.a, question.family};
}

}  // namespace

std::span<const Variation> all_variations() {
  static constexpr std::array variations{
      Variation{Fault::zero_length_edge, "the repeated vertex is removed", without_repeats},
      Variation{Fault::coincident_centers, "the centres are moved a little apart", off_center},
      Variation{Fault::missing_segment_axis, "one segment is moved off the other's line", off_line},
      Variation{Fault::float_precision, "the pair is moved to the origin", recentred_from_afar},
      Variation{Fault::concave_as_convex, "the concave outline is replaced by its hull", as_hulls},
      Variation{Fault::winding, "the polygons are wound counter-clockwise (with y up)", rewound<false>},
      Variation{Fault::winding, "the polygons are wound clockwise (with y up)", rewound<true>},
      Variation{Fault::one_polygon_axes, "A and B are swapped", swapped_if_one_sided},
  };
  return variations;
}

bool is_far_out(const Question& question) {
  const Aabb bounds = bounds_of_pair(question);
  return length(bounds.center()) > 15 * bounds.longest_side();
}

Question recentred(const Question& question) {
  const Vec2 center = bounds_of_pair(question).center();
  return rescaled(question, 1, -Vec2{std::round(center.x), std::round(center.y)});
}

}  // namespace sat
