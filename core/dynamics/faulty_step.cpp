#include "core/dynamics/faulty_step.hpp"

#include "core/dynamics/piece_index.hpp"
#include "core/narrow/pair_test.hpp"
#include "core/narrow/support.hpp"

namespace sat {
namespace {

// Under this fault a concave polygon is one convex shape, for which its first piece stands.
bool mistaken_for_convex(const WorldState& state, const Piece& piece) {
  return state.settings.fault == Fault::concave_as_convex && !piece.whole_shape &&
         std::holds_alternative<Polygon>(state.definition_of(piece.body).shapes[piece.shape].shape);
}

bool is_first_of_shape(const Geometry& geometry, Index index) {
  const Piece& piece = geometry.pieces[index];
  return index == geometry.bodies[piece.body].first_piece || geometry.pieces[index - 1].shape != piece.shape;
}

// Faults act on vertices as the user gave them, so a whole shape is taken from its definition.
PlacedShape shape_for_faulty_test(const WorldState& state, Index index) {
  const Piece& piece = state.geometry->pieces[index];
  const BodyDef& def = state.definition_of(piece.body);
  Transform transform{state.poses[piece.body].position, state.angles[piece.body], def.scale};
  if (piece.whole_shape || mistaken_for_convex(state, piece))
    return {def.shapes[piece.shape].shape, transform};

  UnpackedHull room;
  Ring ring;
  for (const Vec2 vertex : state.posed(index, room).shape.vertices) ring.push_back(vertex + piece.offset);
  transform.scale = {1, 1};
  // A sliver's float vertices may cross; its longest diagonal is then as good as the sliver.
  if (ring.size() < 3 || piece.inner < 1e-5F * piece.reach) {
    const Vec2 end = ring[furthest_vertex<double>(ring, ring[0] - piece.offset)];
    return {Segment{end, ring[furthest_vertex<double>(ring, piece.offset - end)]}, transform};
  }
  return {Polygon{std::move(ring), {}}, transform};
}

bool answers_agree(const PairAnswer& wrong, const PairAnswer& right, double tolerance) {
  if (wrong.colliding != right.colliding) return false;
  return !wrong.colliding ||
         (dot(wrong.normal, right.normal) > 0.9999 && std::abs(wrong.depth - right.depth) < tolerance);
}

}  // namespace

std::optional<Aabb> faulty_box(const WorldState& state, Index index) {
  const Piece& piece = state.geometry->pieces[index];
  UnpackedHull room;
  PosedConvex convex = state.posed(index, room);
  const Fault fault = *state.settings.fault;
  if (fault == Fault::stale_aabb) {
    const Pose first_pose = state.definition_of(piece.body).transform().pose();
    return box_around({convex.shape, {first_pose.apply(piece.offset), first_pose.rotation}});
  }
  if (fault == Fault::transform_order) {
    convex.pose.position = convex.pose.rotation.apply(piece.offset + state.poses[piece.body].position);
    return box_around(convex);
  }
  // An engine with so large a tolerance pads its boxes to match.
  if (fault == Fault::epsilon_too_large) return box_around(convex).grown(0.2 * piece.reach);
  // Collinear segments with a gap would never reach the test if their boxes were tight.
  if (fault == Fault::missing_segment_axis && convex.shape.vertices.size() == 2)
    return box_around(convex).grown(piece.reach);
  if (mistaken_for_convex(state, piece) && is_first_of_shape(*state.geometry, index)) {
    const PlacedShape whole = shape_for_faulty_test(state, index);
    return bounds_of(transformed(whole.shape, whole.transform));
  }
  return std::nullopt;
}

bool centers_share_cell(const Aabb& a, const Aabb& b, double cell_size) {
  const Vec2 p = a.center() / cell_size;
  const Vec2 q = b.center() / cell_size;
  return std::floor(p.x) == std::floor(q.x) && std::floor(p.y) == std::floor(q.y);
}

Manifold faulty_manifold(const WorldState& state, Index piece_a, Index piece_b, const Manifold& healthy) {
  const Geometry& geometry = *state.geometry;
  bool whole_for_piece = false;
  for (const Index index : {piece_a, piece_b}) {
    if (!mistaken_for_convex(state, geometry.pieces[index])) continue;
    if (!is_first_of_shape(geometry, index)) return {};
    whole_for_piece = true;
  }
  // Some faults treat A and B differently. Users expect A to be the body that their scene lists first.
  const auto serial_of = [&](Index piece) {
    return geometry.slots[state.id_of(geometry.pieces[piece].body).index].serial;
  };
  if (serial_of(piece_a) > serial_of(piece_b))
    return faulty_manifold(state, piece_b, piece_a, healthy.flipped()).flipped();

  const PlacedShape a = shape_for_faulty_test(state, piece_a);
  const PlacedShape b = shape_for_faulty_test(state, piece_b);
  const Settings& settings = state.settings;
  const PairAnswer wrong = test_pair(a, b, {.epsilon = settings.epsilon, .fault = settings.fault});
  if (!whole_for_piece &&
      answers_agree(wrong, test_pair(a, b, {.epsilon = settings.epsilon}), settings.slop() / 10))
    return healthy;
  if (!wrong.colliding) return {};

  // A NaN would spread through the whole pile. A zero normal shows the same thing: nothing pushes back.
  const bool usable = std::isfinite(dot(wrong.normal, wrong.normal)) && std::isfinite(wrong.depth);
  Manifold manifold{usable ? unit_or(wrong.normal, Vec2{}) : Vec2{}};
  const double separation = usable ? -wrong.depth : 0;
  for (const Vec2 point : wrong.points)
    if (manifold.count < 2 && std::isfinite(dot(point, point)))
      manifold.points[manifold.count++] = {point, separation};
  if (manifold.count == 0) {
    const Piece& smaller = std::min(geometry.pieces[piece_a], geometry.pieces[piece_b],
                                    [](const Piece& p, const Piece& q) { return p.reach < q.reach; });
    manifold.points[manifold.count++] = {state.pose_of(smaller).position, separation};
  }
  return manifold;
}

}  // namespace sat
