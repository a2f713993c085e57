// Mistakes that show only with particular shapes. Each has a retest that takes the particularity away.
#include "core/evidence/shape_pair_changes.hpp"
#include "core/faults/entries/entry.hpp"
#include "core/faults/entries/ring_measures.hpp"
#include "core/geometry/decomposition/pieces.hpp"
#include "core/geometry/predicates.hpp"
#include "core/geometry/ring.hpp"
#include "core/geometry/shape_parts.hpp"

namespace sat::faults {
namespace {

template <void (*change)(Polygon&)>
bool change_polygons(Shape& a, Shape& b) {
  bool changed = false;
  for (Polygon* polygon : {filled_outline(a), filled_outline(b)}) {
    if (polygon == nullptr) continue;
    const Polygon before = *polygon;
    change(*polygon);
    changed = changed || *polygon != before;
  }
  return changed;
}

// Looks for the other shape only in front of each edge, trusting the edge's normal to point outward. The
// front is the edge itself, or else the end of its polygon's shadow.
Variant looking_one_way(bool assumes_clockwise, bool from_shadow, bool only_the_verdict) {
  const auto compare = [=](auto& axis, const auto& pair) {
    if (axis.axis.kind != AxisKind::edge_normal || !pair.owner(axis.axis).is_polygon()) return;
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
    test.only_the_verdict = only_the_verdict;
  };
  return {.apply = apply, .credit = assumes_clockwise ? 0.995 : 1};  // counter-clockwise is the commoner
}

// The test looks both ways, but the normal is trusted to point out of its polygon.
Variant trusting_the_face(bool left_normals) {
  return {[=](PairOverrides& test) {
    test.left_normals = left_normals;
    test.sign.replace([](AxisAnswer& answer, const auto& winner) {
      answer = {winner.test.axis.owner == Side::b ? -winner.unit : winner.unit, answer.depth};
    });
  }};
}

template <bool clockwise>
void rewind(Polygon& polygon) {
  if ((signed_area(polygon.vertices) < 0) != clockwise)
    std::reverse(polygon.vertices.begin(), polygon.vertices.end());
}

Entry winding() {
  Entry entry{.name = "winding"};
  for (const bool only_the_verdict : {false, true})
    for (const bool from_shadow : {false, true})
      for (const bool clockwise : {false, true})
        entry.variants.push_back(looking_one_way(clockwise, from_shadow, only_the_verdict));
  for (const bool left : {false, true}) entry.variants.push_back(trusting_the_face(left));
  entry.check.retests = {
      {"the polygons are wound counter-clockwise (with y up)", change_polygons<rewind<false>>},
      {"the polygons are wound clockwise (with y up)", change_polygons<rewind<true>>}};
  return entry;
}

void remove_repeats(Polygon& polygon) {
  Ring& ring = polygon.vertices;
  ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
  if (ring.back() == ring.front()) ring.pop_back();
}

Fit fails_on_a_repeated_vertex(const ContactSample& contact) {
  const auto repeats = [](const Ring& ring) {
    return ring.size() > 1 &&
           (ring.front() == ring.back() || std::adjacent_find(ring.begin(), ring.end()) != ring.end());
  };
  if (!repeats(contact.a.outline()) && !repeats(contact.b.outline())) return Fit::silent;
  if (contact.is_right()) return objection_if(contact.is_plain_hit());
  const bool no_depth = contact.claim.depth && !(std::abs(*contact.claim.depth) > 0);
  return exactly_if(contact.mistake == Mistake::missed || contact.has_unusable_normal() || no_depth);
}

Entry zero_length_edge() {
  Entry entry{.name = "zero-length-edge"};
  for (const auto way : {PairOverrides::ZeroAxis::separates, PairOverrides::ZeroAxis::wins})
    entry.variants.push_back({[=](PairOverrides& test) { test.zero_axis = way; }});
  entry.check.retests = {{"the repeated vertex is removed", change_polygons<remove_repeats>}};
  entry.diagnose.signatures = [](auto, const auto&) {
    return std::vector<Signature>{{0.95, fails_on_a_repeated_vertex}};  // it accepts three kinds of failure
  };
  return entry;
}

void skip_circle_axis(PairOverrides& test) {
  test.skip_axis.append([](const auto& axis, const auto&) { return axis.kind == AxisKind::nearest_vertex; });
}

Entry missing_circle_axis() { return {.name = "missing-circle-axis", .variants = {{skip_circle_axis}}}; }

void skip_segment_axis(PairOverrides& test) {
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

bool move_off_the_line(Shape& a, Shape& b) {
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
          .step = {.box = loose_box_for_segment},
          .check = {.retests = {{"one segment is moved off the other's line", move_off_the_line}},
                    .shows_at_touching = true}};
}

Variant losing_the_normal(bool only_of_circles) {
  return {[=](PairOverrides& test) {
    test.answer.append([=](AxisAnswer& answer, const auto& winner) {
      const auto& pair = winner.pair;
      if (only_of_circles && !(pair.a.is_point() && pair.b.is_point())) return;
      if (measure_ring(pair.a.vertices).mean == measure_ring(pair.b.vertices).mean) answer.normal = {};
    });
  }};
}

bool move_off_center(Shape& a, Shape& b) {
  const double size = bounds_of_pair(a, b).longest_side();
  if (length(moments_of_shape(a).centroid - moments_of_shape(b).centroid) > 1e-9 * size) return false;
  b = transformed(b, {Vec2{size / 32, size / 64}});  // too little to change the verdict, and along no axis
  return true;
}

// A program may take the centroid, the mean of the vertices or the body's position for the centre.
Fit fails_on_equal_centers(const ContactSample& contact) {
  const auto centroid = [](const BodySample& body) {
    return body.pose.apply(moments_of(body.posed().shape).centroid);
  };
  const auto mean = [](const BodySample& body) {
    return body.pose.apply(measure_ring(body.posed().shape.vertices).mean);
  };
  const bool coincide = length(centroid(contact.a) - centroid(contact.b)) <= contact.tolerance ||
                        length(mean(contact.a) - mean(contact.b)) <= contact.tolerance ||
                        (contact.a.pose.position == contact.b.pose.position && contact.has_unusable_normal());
  return exactly_if(coincide && (contact.has_unusable_normal() || contact.mistake == Mistake::missed));
}

Entry coincident_centers() {
  return {.name = "coincident-centers",
          .variants = {losing_the_normal(true), losing_the_normal(false)},
          .check = {.retests = {{"the centres are moved a little apart", move_off_center}}},
          .diagnose = {.signatures = [](auto, const auto&) {
            return std::vector<Signature>{{1, fails_on_equal_centers}};
          }}};
}

void replace_by_hull(Polygon& polygon) {
  if (!decompose(polygon).concave()) return;
  Ring hull = convex_hull(polygon.vertices);
  if (signed_area(polygon.vertices) < 0) std::reverse(hull.begin(), hull.end());
  polygon = {hull, {}};
}

Fit is_phantom_near_concave(const ContactSample& contact) {
  return exactly_if(contact.is_concave() && contact.mistake == Mistake::phantom &&
                    contact.a.bounds.overlaps(contact.b.bounds));
}

Entry concave_as_convex() {
  Entry entry{.name = "concave-as-convex",
              .check = {.retests = {{"the concave outline is replaced by its hull",
                                     change_polygons<replace_by_hull>}},
                        .often_deliberate = true,
                        .advice = "If it is meant for convex shapes only, pass --convex-only."}};
  for (const auto way : {PairOverrides::Concave::by_hull, PairOverrides::Concave::by_own_edges})
    entry.variants.push_back({[=](PairOverrides& test) { test.concave = way; }});
  entry.diagnose.signatures = [](auto, const auto&) {
    // The loosest of all: any phantom fits, whatever its cause, if one shape is concave.
    return std::vector<Signature>{{0.8, is_phantom_near_concave}};
  };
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
