#include "core/dynamics/overridden_step.hpp"

#include "core/geometry/shape_parts.hpp"
#include "core/narrow/pair/pair_overrides.hpp"
#include "core/narrow/pair/pair_test.hpp"
#include "core/narrow/support.hpp"

namespace sat {
namespace {

// Whether the pair test takes the piece's concave polygon for one shape. Its first piece then stands for it.
bool mistaken_for_convex(const WorldState& state, const Piece& piece) {
  const PairOverrides* test = state.settings.overrides->pair_test;
  return test != nullptr && test->concave != PairOverrides::Concave::by_pieces && !piece.whole_shape &&
         filled_outline(state.definition_of(piece.body).shapes[piece.shape].shape) != nullptr;
}

bool is_first_of_shape(const Geometry& geometry, Index index) {
  const Piece& piece = geometry.pieces[index];
  return index == geometry.bodies[piece.body].first_piece || geometry.pieces[index - 1].shape != piece.shape;
}

std::uint64_t serial_of_body(const WorldState& state, Index body) {
  return state.geometry->slots[state.id_of(body).index].serial;
}

Transform present_transform(const WorldState& state, Index body) {
  return {state.poses[body].position, state.angles[body], state.definition_of(body).scale};
}

Transform tested_transform(const WorldState& state, Index body) {
  Transform transform = present_transform(state, body);
  if (state.settings.overrides->current_poses) return transform;
  // The last move, undone. It was a move of the centre of mass, and a turn about it.
  const Twist& move = state.moves[body];
  const Vec2 center = state.geometry->local_centers[body];
  transform.angle -= move.angular;
  transform.position += state.poses[body].rotation.apply(center) -
                        Rotation::from_angle(transform.angle).apply(center) - move.linear;
  return transform;
}

// Overrides act on vertices as the user gave them, so a whole shape is taken from its definition.
PlacedShape shape_to_test(const WorldState& state, Index index, Transform transform) {
  const Piece& piece = state.geometry->pieces[index];
  const BodyDef& def = state.definition_of(piece.body);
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
  constexpr double within_a_degree = 0.9999;  // a cosine
  return !wrong.colliding || (dot(wrong.normal, right.normal) > within_a_degree &&
                              std::abs(wrong.depth - right.depth) < tolerance);
}

}  // namespace

std::optional<Aabb> overridden_box(const WorldState& state, Index index) {
  const StepOverrides& overrides = *state.settings.overrides;
  const Piece& piece = state.geometry->pieces[index];
  UnpackedHull room;
  const PosedConvex convex = state.posed(index, room);
  if (overrides.box != nullptr) {
    const Pose first = state.definition_of(piece.body).transform().pose();
    if (const auto box = overrides.box({convex, {first.apply(piece.offset), first.rotation}, piece.reach}))
      return box;
  }
  const PairOverrides* test = overrides.pair_test;
  if (!overrides.changes_manifolds()) return std::nullopt;

  // An engine's boxes agree with its test. True ones would keep from it the pairs that it gets wrong.
  const double padding = test != nullptr ? test->extra_epsilon(2.0 * piece.reach) : 0;
  const bool misplaced = test != nullptr && test->place;
  if (misplaced || !overrides.current_poses ||
      (mistaken_for_convex(state, piece) && is_first_of_shape(*state.geometry, index))) {
    // It may be either shape of a pair.
    PlacedShape a = shape_to_test(state, index, tested_transform(state, piece.body));
    PlacedShape b = a;
    if (misplaced) test->place(a, b);
    Aabb box = bounds_of(transformed(a.shape, a.transform));
    box.include(bounds_of(transformed(b.shape, b.transform)));
    return box.grown(padding);
  }
  return padding > 0 ? std::optional(convex.bounds().grown(padding)) : std::nullopt;
}

Manifold overridden_manifold(const WorldState& state, Index piece_a, Index piece_b, const Manifold& right) {
  const Geometry& geometry = *state.geometry;
  bool whole_for_piece = false;
  for (const Index index : {piece_a, piece_b}) {
    if (!mistaken_for_convex(state, geometry.pieces[index])) continue;
    if (!is_first_of_shape(geometry, index)) return {};
    whole_for_piece = true;
  }
  // Some overrides treat A and B differently. Users expect A to be the body that their scene lists first.
  const Index body_a = geometry.pieces[piece_a].body;
  const Index body_b = geometry.pieces[piece_b].body;
  if (serial_of_body(state, body_a) > serial_of_body(state, body_b))
    return overridden_manifold(state, piece_b, piece_a, right.flipped()).flipped();

  const PlacedShape a = shape_to_test(state, piece_a, present_transform(state, body_a));
  const PlacedShape b = shape_to_test(state, piece_b, present_transform(state, body_b));
  const Settings& settings = state.settings;
  const PairAnswer wrong =
      test_pair(shape_to_test(state, piece_a, tested_transform(state, body_a)),
                shape_to_test(state, piece_b, tested_transform(state, body_b)),
                {.epsilon = settings.epsilon, .overrides = settings.overrides->pair_test});
  if (!whole_for_piece &&
      answers_agree(wrong, test_pair(a, b, {.epsilon = settings.epsilon}), settings.slop() / 10))
    return right;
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

void drop_contacts_after_first_hit(WorldState& state) {
  std::vector<std::uint64_t> first_hits(state.poses.size(), UINT64_MAX);
  const auto note_hit = [&](Index body, Index other) {
    if (state.statuses[body] != Status::fixed)
      first_hits[body] = std::min(first_hits[body], serial_of_body(state, other));
  };
  for (const Contact& contact : state.contacts) {
    if (!state.is_colliding(contact)) continue;
    note_hit(contact.body_a, contact.body_b);
    note_hit(contact.body_b, contact.body_a);
  }
  std::erase_if(state.contacts, [&](const Contact& contact) {
    return serial_of_body(state, contact.body_b) > first_hits[contact.body_a] ||
           serial_of_body(state, contact.body_a) > first_hits[contact.body_b];
  });
}

}  // namespace sat
