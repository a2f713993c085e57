#include "core/dynamics/one_way_contacts.hpp"

#include "core/narrow/one_way.hpp"
#include "core/narrow/separation.hpp"

namespace sat {
namespace {

// A body that has made no move yet is taken to have come at its velocity.
Twist last_move_of(const WorldState& state, Index body) {
  const Twist& move = state.moves[body];
  if (move.linear != Vec2{} || move.angular != 0) return move;
  const Twist& velocity = state.velocities[body];
  return {velocity.linear * state.settings.dt, velocity.angular * state.settings.dt};
}

// Where the piece was a step ago. It borrows from `room`.
PosedConvex posed_before(const WorldState& state, Index piece, UnpackedHull& room) {
  const PosedConvex now = state.posed(piece, room);
  const Index body = state.geometry->pieces[piece].body;
  const Twist move = last_move_of(state, body);
  return {now.shape, Sweep{now.pose, -move.linear, -move.angular, state.center_of(body)}.at(1)};
}

Separation separation_between(const PosedConvex& a, const PosedConvex& b) {
  return separation_of(a.shape, a.pose, b.shape, b.pose);
}

// Valid until the next call. Each thread keeps the list, so that a step does not allocate.
std::span<const Index> pieces_in(const CurrentIndexes& indexes, const Aabb& region) {
  thread_local std::vector<Index> found;
  found.clear();
  for (const PieceIndex* index : {&indexes.awake, &indexes.sleeping, &indexes.fixed})
    index->query(region, found);
  return found;
}

// Whether the normal comes from a corner that the ledge shares with another that `is_passed`.
template <class IsPassed>
bool is_corner_within_row(const WorldState& state, const CurrentIndexes& indexes, Index ledge, Vec2 normal,
                          IsPassed is_passed) {
  UnpackedHull room;
  const std::optional<Vec2> corner = corner_with_normal(state.posed(ledge, room), normal);
  if (!corner) return false;
  const double slop = state.settings.slop();
  return std::ranges::any_of(pieces_in(indexes, Aabb{*corner, *corner}.grown(slop)), [&](Index other) {
    return other != ledge && state.geometry->pieces[other].one_way &&
           is_within(state.posed(other, room), *corner, slop) && is_passed(other);
  });
}

// Judges one side of a contact. Its manifolds run from the ledge to the mover.
class LedgeJudge {
 public:
  LedgeJudge(const WorldState& state, const CurrentIndexes& indexes, Index ledge, Index mover)
      : state_(state),
        indexes_(indexes),
        ledge_index_(ledge),
        mover_index_(mover),
        ledge_(state.posed(ledge, ledge_room_)),
        mover_(state.posed(mover, mover_room_)),
        one_way_(ledge_.pose.rotation.apply(state.geometry->one_way_of(state.geometry->pieces[ledge]))),
        slop_(state.settings.slop()) {}

  Manifold judge(const Manifold& found) const {
    // What lands on the very end, or slides onto the next tile, overlaps least from the side.
    // What only brushes past the end does not overlap at all.
    const bool is_on_solid_side = is_solid_side(ledge_, one_way_, found.normal);
    if (!is_on_solid_side && (found.count == 0 || found.deepest().separation > -0.01 * slop_)) return {};
    const Manifold manifold = is_on_solid_side ? found : on_best_solid_face();
    if (manifold.count == 0) return {};
    if (const Contact* old = contact_between(state_, ledge_index_, mover_index_)) {
      // It is held however hard it presses, but not if it has been put deeper than it could have moved.
      const double deepest = std::min(old->separation(), 0.0F) - relative_travel() - slop_;
      return manifold.deepest().separation >= deepest ? manifold : Manifold{};
    }
    return has_arrived(manifold) ? manifold : Manifold{};
  }

  // A body that has not come all the way through the ledge, or through its row, must not hang by its head.
  bool has_another_piece_passing(Vec2 normal) const {
    const BodyShape& shape = state_.geometry->bodies[body_of(mover_index_)];
    if (shape.piece_count == 1 || shape.type == BodyType::fixed) return false;
    UnpackedHull ledge_room;
    UnpackedHull room;
    const PosedConvex ledge = posed_before(state_, ledge_index_, ledge_room);
    for (Index piece = shape.first_piece; piece < shape.first_piece + shape.piece_count; ++piece) {
      if (piece != mover_index_ && overlap_along(ledge, posed_before(state_, piece, room), normal) > slop_ &&
          is_in_row(piece))
        return true;
    }
    return false;
  }

 private:
  Index body_of(Index piece) const { return state_.geometry->pieces[piece].body; }

  Manifold on_best_solid_face() const {
    std::optional<std::size_t> best;
    double greatest = -HUGE_VAL;
    for (std::size_t edge = 0; edge < ledge_.shape.normals.size(); ++edge) {
      const Vec2 normal = ledge_.pose.rotation.apply(ledge_.shape.normals[edge]);
      if (dot(normal, one_way_) <= 0) continue;
      const double separation = mover_.projected(normal, ledge_.pose.apply(ledge_.shape.vertices[edge])).min;
      if (separation <= greatest || !is_solid_side(ledge_, one_way_, normal)) continue;
      best = edge;
      greatest = separation;
    }
    return best ? manifold_on_edge(ledge_, *best, mover_, state_.settings.speculative_margin()) : Manifold{};
  }

  double relative_travel() const {
    const Twist own = last_move_of(state_, body_of(ledge_index_));
    const Twist other = last_move_of(state_, body_of(mover_index_));
    const std::vector<BodyShape>& bodies = state_.geometry->bodies;
    return length(other.linear - own.linear) +
           std::abs(own.angular) * bodies[body_of(ledge_index_)].swing_reach +
           std::abs(other.angular) * bodies[body_of(mover_index_)].swing_reach;
  }

  bool has_arrived(const Manifold& manifold) const {
    double depth = -manifold.deepest().separation;
    if (depth > slop_) {
      UnpackedHull ledge_room;
      UnpackedHull mover_room;
      const PosedConvex ledge = posed_before(state_, ledge_index_, ledge_room);
      const PosedConvex mover = posed_before(state_, mover_index_, mover_room);
      const Separation before = separation_between(ledge, mover);
      // Either the same normal parted them, or that of the gap did. The first serves what comes over the end,
      // and the second what tumbles.
      const Vec2 normal = ledge.pose.rotation.apply(ledge_.pose.rotation.undo(manifold.normal));
      depth = overlap_along(ledge, mover, normal);
      if (is_solid_side(ledge, ledge.pose.rotation.apply(ledge_.pose.rotation.undo(one_way_)),
                        before.normal) &&
          -manifold.deepest().separation <= relative_travel() + slop_)
        depth = std::min(depth, -before.gap);
      if (depth > slop_ && depth > slop_ + riding_depth(manifold.normal)) return false;
    }
    const auto is_passed = [&](Index other) { return is_passing(other, mover_index_); };
    return !is_corner_within_row(state_, indexes_, ledge_index_, manifold.normal, is_passed) &&
           !has_another_piece_passing(manifold.normal);
  }

  // How far the mover has sunk into what bears it now. It rides on to the next tile as deep.
  double riding_depth(Vec2 normal) const {
    double depth = 0;
    const Aabb around = mover_.bounds();
    for (const Index other : pieces_in(indexes_, around)) {
      const Contact* contact = contact_between(state_, other, mover_index_);
      if (contact == nullptr || contact->sensor || contact->embedded) continue;
      const Vec2 toward_mover = Vec2(contact->normal) * (piece_a_of(contact->key) == other ? 1.0 : -1.0);
      if (dot(toward_mover, normal) <= 0.7) continue;
      // A contact counts only the part over its own tile, and a tilted body may be deeper beyond the end.
      UnpackedHull room;
      const PosedConvex bearer = state_.posed(other, room);
      const bool same_surface = state_.geometry->pieces[other].one_way && !corner_with_normal(bearer, normal);
      depth = std::max(depth, same_surface ? overlap_along(bearer, mover_, normal) : -contact->separation());
    }
    return depth;
  }

  bool could_pass(Index ledge, Index mover) const {
    const std::vector<Piece>& pieces = state_.geometry->pieces;
    return !pieces[mover].sensor && state_.may_meet(pieces[ledge], pieces[mover]) &&
           contact_between(state_, ledge, mover) == nullptr;
  }

  bool is_passing(Index ledge, Index mover) const {
    if (!could_pass(ledge, mover)) return false;
    UnpackedHull ledge_room;
    UnpackedHull mover_room;
    return separation_between(posed_before(state_, ledge, ledge_room),
                              posed_before(state_, mover, mover_room))
               .gap < -slop_;
  }

  // Whether a piece of the mover's body is passing through the ledge, or through one that adjoins it.
  bool is_in_row(Index piece) const {
    UnpackedHull room;
    const PosedConvex placed = state_.posed(piece, room);
    // Under a ledge with no thickness, the neck only touches: now, or a step ago if the head is in already.
    UnpackedHull ledge_room;
    UnpackedHull earlier_room;
    if (could_pass(ledge_index_, piece) && (separation_between(ledge_, placed).gap < 2 * slop_ ||
                                            separation_between(posed_before(state_, ledge_index_, ledge_room),
                                                               posed_before(state_, piece, earlier_room))
                                                    .gap < 2 * slop_))
      return true;
    return std::ranges::any_of(pieces_in(indexes_, ledge_.bounds().grown(slop_)), [&](Index other) {
      UnpackedHull other_room;
      return state_.geometry->pieces[other].one_way && could_pass(other, piece) &&
             (is_passing(other, piece) ||
              separation_between(state_.posed(other, other_room), placed).gap < -slop_);
    });
  }

  const WorldState& state_;
  const CurrentIndexes& indexes_;
  Index ledge_index_;
  Index mover_index_;
  UnpackedHull ledge_room_;
  UnpackedHull mover_room_;
  PosedConvex ledge_;
  PosedConvex mover_;
  Vec2 one_way_;
  double slop_;
};

bool faces_solid_side(const WorldState& state, Index ledge, const PosedConvex& placed, Vec2 normal) {
  const Piece& piece = state.geometry->pieces[ledge];
  return !piece.one_way ||
         is_solid_side(placed, placed.pose.rotation.apply(state.geometry->one_way_of(piece)), normal);
}

}  // namespace

const Contact* contact_between(const WorldState& state, Index one, Index other) {
  const PairKey key = pair_key(one, other);
  for (const Buffer<Contact>* contacts : {&state.contacts, &state.resting_contacts}) {
    const auto found = std::ranges::lower_bound(*contacts, key, {}, &Contact::key);
    if (found != contacts->end() && found->key == key) return &*found;
  }
  return nullptr;
}

SeamOutcome keep_solid_sides(const WorldState& state, const CurrentIndexes& indexes, Index piece_a,
                             Index piece_b, Manifold& manifold) {
  const Piece& a = state.geometry->pieces[piece_a];
  const Piece& b = state.geometry->pieces[piece_b];
  if (a.sensor || b.sensor) return SeamOutcome::exposed;
  if (a.one_way) manifold = LedgeJudge(state, indexes, piece_a, piece_b).judge(manifold);
  if (b.one_way && manifold.count > 0)
    manifold = LedgeJudge(state, indexes, piece_b, piece_a).judge(manifold.flipped()).flipped();

  UnpackedHull room;
  const auto is_solid = [&](Vec2 normal) {
    return faces_solid_side(state, piece_a, state.posed(piece_a, room), normal) &&
           faces_solid_side(state, piece_b, state.posed(piece_b, room), -normal);
  };
  if (manifold.count == 0 || !is_solid(manifold.normal)) {
    manifold = {};
    return SeamOutcome::exposed;
  }
  Manifold mended = manifold;
  const SeamOutcome outcome = avoid_buried_edges(state, indexes, piece_a, piece_b, mended);
  if (outcome != SeamOutcome::buried) return SeamOutcome::exposed;  // the short way out may be the open side
  // Nothing would catch what a face let go of, as it would a needle that stands against a wall.
  const bool by_face = a.one_way ? !corner_with_normal(state.posed(piece_a, room), manifold.normal)
                                 : !corner_with_normal(state.posed(piece_b, room), -manifold.normal);
  if (mended.count == 0 ? by_face : !is_solid(mended.normal)) return SeamOutcome::exposed;
  manifold = mended;
  return outcome;
}

bool is_borne_by(const WorldState& state, const CurrentIndexes& indexes, Index ledge, Index mover) {
  if (contact_between(state, ledge, mover) != nullptr) return true;
  UnpackedHull ledge_room;
  UnpackedHull mover_room;
  const PosedConvex placed = state.posed(ledge, ledge_room);
  const PosedConvex other = state.posed(mover, mover_room);
  const Manifold found = manifold_by_sat(placed, other, state.settings.speculative_margin());
  return found.count > 0 ? LedgeJudge(state, indexes, ledge, mover).judge(found).count > 0
                         : faces_solid_side(state, ledge, placed, separation_between(placed, other).normal);
}

bool is_partly_through(const WorldState& state, const CurrentIndexes& indexes, Index ledge, Index mover,
                       Vec2 normal) {
  return state.geometry->pieces[ledge].one_way &&
         LedgeJudge(state, indexes, ledge, mover).has_another_piece_passing(normal);
}

bool stops_arrival(const WorldState& state, const CurrentIndexes& indexes, Index ledge,
                   const PosedConvex& placed_ledge, const PosedConvex& mover, Vec2 normal) {
  if (!state.geometry->pieces[ledge].one_way) return true;
  if (!faces_solid_side(state, ledge, placed_ledge, normal)) return false;
  // The rest of its row is taken to have moved with it.
  const Pose home = state.pose_of(state.geometry->pieces[ledge]);
  const Pose seen = placed_ledge.pose.relative(mover.pose);
  const Vec2 facing = home.rotation.apply({seen.rotation.cos, seen.rotation.sin});
  const PosedConvex beside{mover.shape, {home.apply(seen.position), {facing.x, facing.y}}};
  const auto is_passed = [&](Index other) {
    UnpackedHull room;
    return separation_between(state.posed(other, room), beside).gap < -state.settings.slop();
  };
  return !is_corner_within_row(state, indexes, ledge,
                               home.rotation.apply(placed_ledge.pose.rotation.undo(normal)), is_passed);
}

}  // namespace sat
