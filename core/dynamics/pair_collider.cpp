#include "core/dynamics/pair_collider.hpp"

#include "core/dynamics/contact_memory.hpp"
#include "core/dynamics/one_way_contacts.hpp"
#include "core/dynamics/overridden_step.hpp"
#include "core/dynamics/tangles.hpp"
#include "core/narrow/step/stand_in.hpp"
#include "core/support/prefetch.hpp"

namespace sat {
namespace {

class PairCollider {
 public:
  static constexpr std::size_t batch_size = 128;

  PairCollider(const WorldState& state, const CurrentIndexes& indexes, PairKey first_key, Contact* out)
      : state_(state),
        geometry_(*state.geometry),
        indexes_(indexes),
        margin_(state.settings.speculative_margin()),
        slop_(static_cast<float>(state.settings.slop())),
        resting_overlaps_{static_cast<float>(state.settings.resting_overlap(false)),
                          static_cast<float>(state.settings.resting_overlap(true))},
        stand_in_layers_(state.settings.box_layers | state.settings.circle_layers),
        pair_overridden_(state.settings.overrides->changes_manifolds()),
        old_(std::ranges::lower_bound(state.contacts, first_key, {}, &Contact::key)),
        out_(out) {}

  // Each stage of a batch asks for the memory that the next will read.
  void collide(std::span<const PairKey> batch, std::span<const PairKey> next_batch) {
    for (const PairKey key : batch)
      for (const Index piece : {piece_a_of(key), piece_b_of(key)})
        prefetch(state_.poses[geometry_.pieces[piece].body]);
    job_count_ = 0;
    Contact* const first = out_ + tally_.contacts;
    Contact* end = first;
    for (const PairKey key : batch) end += plan(key, *end) ? 1 : 0;
    for (const PairKey key : next_batch)
      for (const Index piece : {piece_a_of(key), piece_b_of(key)}) prefetch(geometry_.pieces[piece]);
    run_manifolds(std::span(jobs_).first(job_count_), static_cast<float>(margin_), results_);
    for (const std::uint8_t job : jobs_with_points()) finish(pending_[job], jobs_[job], results_[job]);
    close_gaps({first, end});
  }

  const ContactTally& tally() const { return tally_; }

 private:
  // A pair that waits for the kernel.
  struct Pending {
    Contact* contact;
    const Contact* old;
  };

  // Fills in the contact if the old one still serves, or else queues the pair. False if it is filtered out.
  bool plan(PairKey key, Contact& contact) {
    const Piece& a = geometry_.pieces[piece_a_of(key)];
    const Piece& b = geometry_.pieces[piece_b_of(key)];
    if (!state_.may_meet(a, b)) return false;
    ++tally_.box_overlaps;

    while (old_ != state_.contacts.end() && old_->key < key) ++old_;
    const Contact* old = old_ != state_.contacts.end() && old_->key == key ? &*old_++ : nullptr;
    if (old != nullptr && state_.only_stepped &&
        carry_forward(*old, state_.moves[a.body], state_.moves[b.body], std::min(a.reach, b.reach), contact))
      return true;

    contact.key = key;
    contact.count = 0;
    if (a.large != no_index || b.large != no_index || has_stand_in(a) || has_stand_in(b) ||
        pair_overridden_ || state_.settings.narrow_phase != NarrowPhase::sat) {
      judge_and_fill({&contact, old}, scalar_manifold(piece_a_of(key), piece_b_of(key)));
      return true;
    }
    const SmallHull& hull_a = geometry_.hulls[piece_a_of(key)];
    const SmallHull& hull_b = geometry_.hulls[piece_b_of(key)];
    prefetch(hull_a);
    prefetch(hull_b);
    const Pose pose_a = state_.pose_of(a);
    const Pose pose_b = state_.pose_of(b);
    pending_[job_count_] = {&contact, old};
    jobs_[job_count_++] = {Vec2f(pose_b.position - pose_a.position),
                           a.radius,
                           b.radius,
                           Vec2f(pose_a.rotation.cos, pose_a.rotation.sin),
                           Vec2f(pose_b.rotation.cos, pose_b.rotation.sin),
                           &hull_a,
                           &hull_b,
                           std::max(a.count, b.count)};
    return true;
  }

  // Without a branch on each verdict, which would be a coin toss.
  std::span<const std::uint8_t> jobs_with_points() {
    std::size_t count = 0;
    for (std::size_t job = 0; job < job_count_; ++job) {
      listed_[count] = static_cast<std::uint8_t>(job);
      count += std::size_t{results_[job].count > 0};
    }
    return std::span(listed_).first(count);
  }

  // Most contacts need no second look, and never leave floats.
  void finish(const Pending& pending, const ManifoldJob& job, const LocalManifold& found) {
    Contact& contact = *pending.contact;
    const Piece& a = geometry_.pieces[piece_a_of(contact.key)];
    const Piece& b = geometry_.pieces[piece_b_of(contact.key)];
    if (a.one_way || b.one_way || a.may_be_buried || b.may_be_buried) {
      const Manifold manifold = placed_at(found, state_.pose_of(a).position);
      if (a.one_way || b.one_way || may_be_ghost(state_, a, b, manifold.normal, manifold.deepest()) ||
          may_be_ghost(state_, b, a, -manifold.normal, manifold.deepest()))
        return judge_and_fill(pending, manifold);
    }
    const auto arm_of = [&](const Piece& piece, Vec2f facing) {
      const Vec2f arm(piece.offset - geometry_.local_centers[piece.body]);
      return arm * facing.x + left_perp(arm) * facing.y;
    };
    const Vec2f from_a = arm_of(a, job.facing_a);
    const Vec2f from_b = arm_of(b, job.facing_b) - job.b_from_a;
    for (std::size_t i = 0; i < 2; ++i) {
      const LocalManifold::Point& point = found.points[i];
      contact.points[i] = {from_a + point.position, from_b + point.position, point.separation, 0, 0};
    }
    contact.normal = found.normal;
    contact.count = static_cast<std::uint8_t>(found.count);
    complete(pending, a, b);
  }

  // Leaves the contact with no points if there is none.
  void judge_and_fill(const Pending& pending, Manifold manifold) {
    Contact& contact = *pending.contact;
    const Index index_a = piece_a_of(contact.key);
    const Index index_b = piece_b_of(contact.key);
    const Piece& a = geometry_.pieces[index_a];
    const Piece& b = geometry_.pieces[index_b];
    const bool approximate = has_stand_in(a) || has_stand_in(b);
    tally_.approximated += approximate ? 1 : 0;

    if (pair_overridden_) manifold = overridden_manifold(state_, index_a, index_b, manifold);
    SeamOutcome seam = SeamOutcome::exposed;
    if (manifold.count > 0 && (a.one_way || b.one_way))
      seam = keep_solid_sides(state_, indexes_, index_a, index_b, manifold);
    else if (manifold.count > 0 && !approximate)
      seam = avoid_buried_edges(state_, indexes_, index_a, index_b, manifold);
    if (manifold.count == 0) return;

    const Vec2 center_a = state_.center_of(a.body);
    const Vec2 center_b = state_.center_of(b.body);
    for (std::uint32_t i = 0; i < 2; ++i) {
      const auto& [position, separation] = manifold.points[std::min(i, manifold.count - 1)];
      contact.points[i] = {Vec2f(position - center_a), Vec2f(position - center_b),
                           static_cast<float>(separation)};
    }
    contact.normal = Vec2f(manifold.normal);
    contact.count = static_cast<std::uint8_t>(manifold.count);
    complete(pending, a, b);
    contact.seam = seam != SeamOutcome::exposed;
    contact.embedded = seam == SeamOutcome::embedded;
    if (approximate || pair_overridden_ || contact.embedded) contact.drift_left = 0;
  }

  // Adds all that does not come from the manifold.
  void complete(const Pending& pending, const Piece& a, const Piece& b) const {
    Contact& contact = *pending.contact;
    const bool paper_thin = a.paper_thin || b.paper_thin;
    contact.body_a = a.body;
    contact.body_b = b.body;
    contact.resting_overlap = resting_overlaps_[paper_thin ? 1 : 0];
    contact.first_depth = -contact.separation();
    // The error of carrying it forward then stays under the slop, and small for a small piece.
    contact.drift_left = std::min(slop_, 0.02F * std::min(a.reach, b.reach));
    contact.tangent_impulse = 0;
    contact.a_is_dynamic = a.type == BodyType::dynamic;
    contact.b_is_dynamic = b.type == BodyType::dynamic;
    contact.driven = a.type == BodyType::kinematic || b.type == BodyType::kinematic;
    contact.sensor = a.sensor || b.sensor;
    contact.seam = contact.embedded = false;
    contact.paper_thin = paper_thin;
    contact.may_tangle = a.may_be_buried || b.may_be_buried;
    contact.friction = std::sqrt(a.friction * b.friction);
    contact.restitution = std::max(a.restitution, b.restitution);
    if (pending.old != nullptr) inherit_from(*pending.old, a.reach < b.reach, contact);
  }

  void close_gaps(std::span<Contact> batch) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < batch.size(); ++i) {
      listed_[count] = static_cast<std::uint8_t>(i);
      count += std::size_t{batch[i].count > 0};
    }
    for (std::size_t i = 0; i < count; ++i) {
      const Contact& contact = batch[listed_[i]];
      tally_.colliding += std::size_t{state_.is_colliding(contact)};
      if (contact.may_tangle && !tally_.any_tangled)
        tally_.any_tangled = may_be_tangled(contact, state_.settings);
      if (listed_[i] != i) batch[i] = contact;
    }
    tally_.contacts += count;
  }

  bool has_stand_in(const Piece& piece) const { return (piece.filter.layer & stand_in_layers_) != 0; }

  StandIn stand_in_for(Index index) const {
    const Piece& piece = geometry_.pieces[index];
    if ((piece.filter.layer & state_.settings.circle_layers) != 0) {
      const Vec2 center = state_.pose_of(piece).position;
      return {{center, center}, piece.reach};
    }
    return {indexes_.box_of(state_, index).grown(-margin_ / 2), 0};
  }

  // The piece, or the box or circle that stands in for it.
  PosedConvex tested_shape(Index index, UnpackedHull& room) const {
    if (!has_stand_in(geometry_.pieces[index])) return state_.posed(index, room);
    const StandIn stand_in = stand_in_for(index);
    return {
        stand_in.radius > 0 ? centered_disc(stand_in.radius) : room.upright_box(stand_in.core.size() * 0.5),
        {stand_in.core.center(), {}}};
  }

  Manifold scalar_manifold(Index index_a, Index index_b) const {
    if (has_stand_in(geometry_.pieces[index_a]) && has_stand_in(geometry_.pieces[index_b]))
      return manifold_of_stand_ins(stand_in_for(index_a), stand_in_for(index_b), margin_);
    UnpackedHull room_a;
    UnpackedHull room_b;
    const PosedConvex a = tested_shape(index_a, room_a);
    const PosedConvex b = tested_shape(index_b, room_b);
    return state_.settings.narrow_phase == NarrowPhase::gjk ? manifold_by_gjk(a, b, margin_)
                                                            : manifold_by_sat(a, b, margin_);
  }

  const WorldState& state_;
  const Geometry& geometry_;
  const CurrentIndexes& indexes_;
  double margin_;
  float slop_;
  std::array<float, 2> resting_overlaps_;  // the usual one, and that of a paper-thin piece
  std::uint32_t stand_in_layers_;
  bool pair_overridden_;
  Buffer<Contact>::const_iterator old_;
  Contact* out_;
  ContactTally tally_;

  std::array<Pending, batch_size> pending_;
  std::array<ManifoldJob, batch_size> jobs_;
  std::array<LocalManifold, batch_size> results_;
  std::array<std::uint8_t, batch_size> listed_;
  std::size_t job_count_ = 0;
};

}  // namespace

ContactTally collide_pairs(const WorldState& state, const CurrentIndexes& indexes,
                           std::span<const PairKey> pairs, Contact* out) {
  PairCollider collider(state, indexes, pairs.front(), out);
  const auto batch_from = [&](std::size_t first) {
    const std::span<const PairKey> rest = pairs.subspan(std::min(first, pairs.size()));
    return rest.first(std::min(PairCollider::batch_size, rest.size()));
  };
  for (std::size_t first = 0; first < pairs.size(); first += PairCollider::batch_size)
    collider.collide(batch_from(first), batch_from(first + PairCollider::batch_size));
  return collider.tally();
}

}  // namespace sat
