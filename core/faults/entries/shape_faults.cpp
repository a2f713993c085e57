// Mistakes that show only with particular shapes. Each has a retest that takes the particularity away.
#include "core/evidence/shape_pair_changes.hpp"
#include "core/faults/entries/ring_measures.hpp"
#include "core/faults/entries/subjects.hpp"
#include "core/geometry/decomposition/pieces.hpp"
#include "core/geometry/predicates.hpp"
#include "core/geometry/ring.hpp"
#include "core/geometry/shape_parts.hpp"

namespace sat::faults {
namespace {

template <void (*change)(Polygon&)>
bool change_polygons(Query& query) {
  bool changed = false;
  for (Polygon* polygon : {filled_outline(query.a.shape), filled_outline(query.b.shape)}) {
    if (polygon == nullptr) continue;
    const Polygon before = *polygon;
    change(*polygon);
    changed = changed || *polygon != before;
  }
  return changed;
}

// Looks for the other shape only in front of each edge, trusting the edge's normal to point outward. The
// front is the edge itself, or else the end of its polygon's shadow.
enum class Affects : std::uint8_t { all, the_verdict, the_numbers };

Variant looking_one_way(bool assumes_clockwise, bool from_shadow, Affects affects) {
  const auto compare = [=](auto& axis, const auto& pair) {
    if (axis.axis.kind != AxisKind::edge_normal || !pair.owner(axis.axis).is_polygon()) return;
    if (affects == Affects::the_numbers && axis.overlap < 0) return;
    const bool a_owns = axis.axis.owner == Side::a;
    const auto& own = a_owns ? axis.a : axis.b;
    const auto& other = a_owns ? axis.b : axis.a;
    const auto outward = assumes_clockwise ? -axis.axis.direction : axis.axis.direction;
    const auto end_of_shadow = assumes_clockwise ? -own.min : own.max;
    const auto front = from_shadow ? end_of_shadow : dot(axis.axis.from, outward);
    axis.overlap = front - (assumes_clockwise ? -other.max : other.min);
    axis.push = a_owns ? outward : -outward;
  };
  const auto apply = [=](PairOverrides& test) {
    test.way_out.append(compare);
    test.only_the_verdict = affects == Affects::the_verdict;
  };
  return {apply,
          assumes_clockwise ? "it is right only for clockwise polygons (with y up)"
                            : "it is right only for counter-clockwise polygons (with y up)",
          1};
}

// The test looks both ways, but the normal is trusted to point out of its polygon.
Variant trusting_the_face(bool left_normals) {
  return {[=](Imitation& test) {
            test.left_normals = left_normals;
            test.exact_tie = Imitation::ExactTie::first;
            test.sign.replace([](AxisAnswer& answer, const auto& winner) {
              answer = {winner.test.axis.owner == Side::b ? -winner.unit : winner.unit, answer.depth};
            });
          },
          "each edge's normal is trusted to point out of its polygon", 1.5};
}

template <bool clockwise>
void rewind(Polygon& polygon) {
  if ((signed_area(polygon.vertices) < 0) != clockwise)
    std::reverse(polygon.vertices.begin(), polygon.vertices.end());
}

Entry winding() {
  Entry entry{.name = "winding"};
  for (const Affects affects : {Affects::all, Affects::the_verdict, Affects::the_numbers})
    for (const bool from_shadow : {false, true})
      for (const bool clockwise : {false, true})
        if (from_shadow || affects != Affects::the_numbers)
          entry.variants.push_back(looking_one_way(clockwise, from_shadow, affects));
  for (const bool left : {false, true}) entry.variants.push_back(trusting_the_face(left));
  entry.retests = {{"the polygons are wound counter-clockwise (with y up)", change_polygons<rewind<false>>},
                   {"the polygons are wound clockwise (with y up)", change_polygons<rewind<true>>}};
  return entry;
}

void remove_repeats(Polygon& polygon) {
  Ring& ring = polygon.vertices;
  ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
  if (ring.back() == ring.front()) ring.pop_back();
}

Entry zero_length_edge() {
  Entry entry{.name = "zero-length-edge"};
  for (const auto way : {PairOverrides::ZeroAxis::separates, PairOverrides::ZeroAxis::wins})
    entry.variants.push_back({[=](PairOverrides& test) { test.zero_axis = way; }});
  entry.variants[1].self_evident = true;
  entry.retests = {{"the repeated vertex is removed", change_polygons<remove_repeats>}};
  return entry;
}

void skip_circle_axis(PairOverrides& test) {
  test.skip_axis.append([](const auto& axis, const auto& pair) {
    // The axis through the closest points would do the same work.
    return axis.kind == AxisKind::nearest_vertex ||
           (axis.kind == AxisKind::closest_points && pair.a.is_point() != pair.b.is_point());
  });
}

void never_choose_circle_axis(PairOverrides& test) {
  test.overlap.append([](auto& axis, const auto& pair) {
    if (axis.axis.kind == AxisKind::nearest_vertex && axis.overlap > 0 &&
        (pair.a.is_polygon() || pair.b.is_polygon()))
      axis.overlap = std::numeric_limits<float>::max();
  });
}

Entry missing_circle_axis() {
  Entry entry{.name = "missing-circle-axis",
              .needs_a_round_shape = true,
              .variants = {{skip_circle_axis},
                           {never_choose_circle_axis,
                            "that axis can part the pair, but never supplies the normal", 1}}};
  // Against a box it equals bounding-shape, and must not lose to it over shadows that touch exactly.
  add_with_either_comparison(entry.variants, {skip_circle_axis});
  return entry;
}

void skip_segment_axis(Imitation& test) {
  test.touching_hits = true;  // on the axis that is left, their shadows are one point
  test.skip_axis.append([](const auto& axis, const auto& pair) {
    // The axis through their closest points would part collinear segments just as well.
    const bool segments = pair.a.radius + pair.b.radius == 0 && pair.a.is_flat() && pair.b.is_flat();
    return axis.kind == AxisKind::along_segment || (axis.kind == AxisKind::closest_points && segments);
  });
}

// Collinear segments with a gap would never reach the test if their boxes were tight.
std::optional<Aabb> loose_box_for_segment(const PieceToBound& piece) {
  if (piece.now.shape.vertices.size() != 2) return std::nullopt;
  return piece.now.bounds().grown(piece.reach);
}

bool move_off_the_line(Query& query) {
  const Shape& a = query.a.shape;
  Shape& b = query.b.shape;
  const auto segment_in = [](const Shape& shape) {
    return match(
        shape, [](const Segment& segment) { return &segment; },
        [](AnyOf<Polygon, Circle, Capsule, Chain>) -> const Segment* { return nullptr; });
  };
  const Segment* line = segment_in(a);
  const Segment* other = segment_in(b);
  if (line == nullptr || other == nullptr || orientation(line->a, line->b, other->a) != 0 ||
      orientation(line->a, line->b, other->b) != 0)
    return false;
  b = transformed(b, {left_perp(line->b - line->a) / 8.0});  // a power of two keeps the numbers exact
  return true;
}

Entry missing_segment_axis() {
  return {.name = "missing-segment-axis",
          .variants = {{skip_segment_axis}},
          .retests = {{"one segment is moved off the other's line", move_off_the_line}},
          .step = {.box = loose_box_for_segment},
          .shows_at_touching = true};
}

Variant losing_the_normal(bool only_of_circles) {
  return {[=](PairOverrides& test) {
            test.answer.append([=](AxisAnswer& answer, const auto& winner) {
              const auto& pair = winner.pair;
              if (only_of_circles && !(pair.a.is_point() && pair.b.is_point())) return;
              if (length(measure_ring(pair.a.vertices).mean - measure_ring(pair.b.vertices).mean) <=
                  1e-6 * winner.tie)
                answer.normal = {};
            });
          },
          "", 0, true};
}

bool move_off_center(Query& query) {
  const Shape& a = query.a.shape;
  Shape& b = query.b.shape;
  if (query.form != QueryForm::pair) return false;
  const double size = bounds_of_pair(a, b).longest_side();
  if (length(moments_of_shape(a).centroid - moments_of_shape(b).centroid) > 1e-9 * size) return false;
  b = transformed(b, {Vec2{size / 32, size / 64}});  // too little to change the verdict, and along no axis
  return true;
}

bool shows_a_division_by_zero(const Claim& claim) {
  return !claim.colliding || !std::isfinite(claim.depth.value_or(0)) ||
         (claim.normal && !(std::abs(length(*claim.normal) - 1) < 0.5));
}

// A guard against dividing by zero, which returns too much.
void drop_equal_centers(Imitation& program) {
  program.losses.emplace_back([](const Observation& seen) {
    return length(center_line(seen.query)) <= 1e-6 * seen.slack ? Loss::lost : Loss::kept;
  });
}

Entry coincident_centers() {
  return {.name = "coincident-centers",
          .variants = {losing_the_normal(true),
                       losing_the_normal(false),
                       {drop_equal_centers, "shapes with equal centres are missed"}},
          .retests = {{.change = "the centres are moved a little apart",
                       .apply = move_off_center,
                       .is_symptom = shows_a_division_by_zero}}};
}

void replace_by_hull(Polygon& polygon) {
  if (!decompose(polygon).concave()) return;
  Ring hull = convex_hull(polygon.vertices);
  if (signed_area(polygon.vertices) < 0) std::reverse(hull.begin(), hull.end());
  polygon = {hull, {}};
}

Entry concave_as_convex() {
  Entry entry{.name = "concave-as-convex",
              .retests = {{.change = "the concave outline is replaced by its hull",
                           .apply = change_polygons<replace_by_hull>,
                           .only_confirms = true}},
              .often_deliberate = true,
              .advice = {.check = "If it is meant for convex shapes only, pass --convex-only."}};
  for (const auto way : {PairOverrides::Concave::by_hull, PairOverrides::Concave::by_own_edges})
    entry.variants.push_back({[=](PairOverrides& test) { test.concave = way; }});
  // Box2D's way: it looks only in front of each edge, and has made the outline counter-clockwise first.
  entry.variants.push_back({[](PairOverrides& test) {
    test.concave = PairOverrides::Concave::by_own_edges;
    test.way_out.append([](auto& axis, const auto& pair) {
      if (axis.axis.kind != AxisKind::edge_normal || !pair.owner(axis.axis).is_polygon()) return;
      const auto& other = axis.axis.owner == Side::a ? axis.b : axis.a;
      const auto front = dot(axis.axis.from, axis.axis.direction);
      const auto overlap =
          measure_ring(pair.owner(axis.axis).vertices).area < 0 ? other.max - front : front - other.min;
      if (overlap < 0) axis.overlap = overlap;
    });
  }});
  return entry;
}

}  // namespace

std::vector<Entry> shape_faults() {
  return {winding(),
          zero_length_edge(),
          missing_circle_axis(),
          missing_segment_axis(),
          coincident_centers(),
          concave_as_convex()};
}

}  // namespace sat::faults
