#include "core/dynamics/contact_finder.hpp"

#include <utility>

#include "core/dynamics/one_way_contacts.hpp"
#include "core/dynamics/overridden_step.hpp"
#include "core/narrow/step/stand_in.hpp"
#include "core/support/parallel.hpp"
#include "core/support/prefetch.hpp"

namespace sat {
namespace {

constexpr std::size_t pairs_per_chunk = 256;
constexpr std::size_t pairs_per_batch = 32;

// Brings a contact up to date from its bodies' last moves, to first order. False once they have
// drifted too far for that.
bool carry_forward(Contact& contact, const Twist& move_a, const Twist& move_b, float smaller_reach) {
  const Vec2f shift(move_b.linear - move_a.linear);
  const auto turn_a = static_cast<float>(move_a.angular);
  const auto turn_b = static_cast<float>(move_b.angular);
  float slip = 0;
  for (ContactPoint& point : contact.points) {
    const Vec2f moved = shift + left_perp(point.anchor_b) * turn_b - left_perp(point.anchor_a) * turn_a;
    point.separation += dot(moved, contact.normal);
    slip = std::max(slip, std::abs(moved.x) + std::abs(moved.y));
  }
  contact.drift_left -= slip + (std::abs(turn_a) + std::abs(turn_b)) * smaller_reach;
  return contact.drift_left > 0;
}

// Warm starting. Points are matched by place, which survives a change of reference edge.
void inherit_impulses(Contact& contact, const Contact& old, bool a_is_smaller) {
  // After a turn of over 37 degrees it is another face that pushes.
  if (dot(contact.normal, old.normal) < 0.8F) return;
  const auto apart = [&](std::size_t i, std::size_t j) {
    const ContactPoint& now = contact.points[std::min<std::size_t>(i, contact.count - 1U)];
    const ContactPoint& then = old.points[std::min<std::size_t>(j, old.count - 1U)];
    const Vec2f gap = a_is_smaller ? now.anchor_a - then.anchor_a : now.anchor_b - then.anchor_b;
    return dot(gap, gap);
  };
  const bool crossed = contact.count == old.count ? apart(0, 1) + apart(1, 0) < apart(0, 0) + apart(1, 1)
                                                  : apart(1, 1) < apart(0, 0);
  for (std::size_t i = 0; i < std::min(contact.count, old.count); ++i) {
    const std::size_t other = crossed ? 1 - i : i;
    ContactPoint& now = contact.points[contact.count > old.count ? other : i];
    const ContactPoint& then = old.points[contact.count > old.count ? i : other];
    now.normal_impulse = then.normal_impulse;
    now.tangent_impulse = then.tangent_impulse;
    now.total_impulse = then.total_impulse;
  }
}

// Turns one chunk of pairs into contacts, a batch at a time.
class ChunkCollider {
 public:
  ChunkCollider(const WorldState& state, const CurrentIndexes& indexes, PairKey first_key, Contact* out)
      : state_(state),
        geometry_(*state.geometry),
        indexes_(indexes),
        margin_(state.settings.speculative_margin()),
        stand_in_layers_(state.settings.box_layers | state.settings.circle_layers),
        pair_overridden_(state.settings.overrides->changes_manifolds()),
        old_(std::partition_point(state.contacts.begin(), state.contacts.end(),
                                  [&](const Contact& contact) { return contact.key < first_key; })),
        out_(out) {}

  // Each stage of a batch asks for the memory that the next will read.
  void collide(std::span<const PairKey> batch, std::span<const PairKey> next_batch) {
    for (const PairKey key : batch)
      for (const Index piece : {piece_a_of(key), piece_b_of(key)})
        prefetch(state_.poses[geometry_.pieces[piece].body]);
    pending_count_ = job_count_ = 0;
    Contact* const first = out_ + tally_.contacts;
    Contact* end = first;
    for (const PairKey key : batch) end += plan(key, *end) ? 1 : 0;
    for (const PairKey key : next_batch)
      for (const Index piece : {piece_a_of(key), piece_b_of(key)}) prefetch(geometry_.pieces[piece]);
    run_sat(std::span(jobs_).first(job_count_), results_);
    drop_pairs_that_are_apart();
    for (const Pending& pending : std::span(pending_).first(pending_count_)) finish(pending);
    end = std::remove_if(first, end, [](const Contact& contact) { return contact.count == 0; });
    for (const Contact* contact = first; contact != end; ++contact)
      tally_.colliding += state_.is_colliding(*contact) ? 1 : 0;
    tally_.contacts += static_cast<std::size_t>(end - first);
  }

  const ContactFinder::Tally& tally() const { return tally_; }

 private:
  // A pair that needs a new manifold.
  struct Pending {
    Contact* contact;
    const Contact* old;
    Index job;  // or no_index if the kernel cannot take it
  };

  // Fills in the contact if the old one still serves, or else queues the pair. False if it is filtered out.
  bool plan(PairKey key, Contact& contact) {
    const Piece& a = geometry_.pieces[piece_a_of(key)];
    const Piece& b = geometry_.pieces[piece_b_of(key)];
    if (!state_.may_meet(a, b)) return false;
    ++tally_.box_overlaps;

    while (old_ != state_.contacts.end() && old_->key < key) ++old_;
    const Contact* old = old_ != state_.contacts.end() && old_->key == key ? &*old_ : nullptr;
    if (old != nullptr && state_.only_stepped && old->drift_left > 0) {
      contact = *old;
      if (carry_forward(contact, state_.moves[a.body], state_.moves[b.body], std::min(a.reach, b.reach)))
        return true;
    }

    contact.key = key;
    contact.count = 0;
    const bool by_kernel = a.large == no_index && b.large == no_index && !has_stand_in(a) &&
                           !has_stand_in(b) && state_.settings.narrow_phase == NarrowPhase::sat;
    pending_[pending_count_++] = {&contact, old, by_kernel ? job_count_ : no_index};
    if (by_kernel) {
      prefetch(geometry_.hulls[piece_a_of(key)]);
      prefetch(geometry_.hulls[piece_b_of(key)]);
      const Pose relative = state_.pose_of(a).relative(state_.pose_of(b));
      jobs_[job_count_++] = {&geometry_.hulls[piece_a_of(key)],
                             &geometry_.hulls[piece_b_of(key)],
                             Vec2f(relative.position),
                             Vec2f(relative.rotation.cos, relative.rotation.sin),
                             static_cast<float>(margin_) + a.radius + b.radius,
                             a.count > 1,
                             b.count > 1};
    }
    return true;
  }

  // Without a branch on each verdict, which would be a coin toss.
  void drop_pairs_that_are_apart() {
    if (pair_overridden_) return;
    Index kept = 0;
    for (const Pending pending : std::span(pending_).first(pending_count_)) {
      pending_[kept] = pending;
      kept += pending.job == no_index ? 1 : Index{!results_[pending.job].apart};
    }
    pending_count_ = kept;
    for (const Pending& pending : std::span(pending_).first(kept))
      for (const Index piece : {piece_a_of(pending.contact->key), piece_b_of(pending.contact->key)})
        prefetch(geometry_.local_centers[geometry_.pieces[piece].body]);
  }

  // Leaves the contact with no points if there is none.
  void finish(const Pending& pending) {
    const SatEdges* found = pending.job == no_index ? nullptr : &results_[pending.job];

    const Index index_a = piece_a_of(pending.contact->key);
    const Index index_b = piece_b_of(pending.contact->key);
    const Piece& a = geometry_.pieces[index_a];
    const Piece& b = geometry_.pieces[index_b];
    const bool approximate = has_stand_in(a) || has_stand_in(b);
    tally_.approximated += approximate ? 1 : 0;

    Manifold manifold = found != nullptr && found->apart ? Manifold{} : manifold_of(index_a, index_b, found);
    if (pair_overridden_) manifold = overridden_manifold(state_, index_a, index_b, manifold);
    SeamOutcome seam = SeamOutcome::exposed;
    if (manifold.count > 0 && (a.one_way || b.one_way))
      seam = keep_solid_sides(state_, indexes_, index_a, index_b, manifold);
    else if (manifold.count > 0 && (a.may_be_buried || b.may_be_buried) && !approximate)
      seam = avoid_buried_edges(state_, indexes_, index_a, index_b, manifold);
    if (manifold.count == 0) return;

    Contact& contact = *pending.contact;
    fill(contact, a, b, manifold);
    contact.seam = seam != SeamOutcome::exposed;
    contact.embedded = seam == SeamOutcome::embedded;
    if (approximate || pair_overridden_ || contact.embedded) contact.drift_left = 0;
    if (pending.old != nullptr) inherit_impulses(contact, *pending.old, a.reach < b.reach);
  }

  bool has_stand_in(const Piece& piece) const { return (piece.filter.layer & stand_in_layers_) != 0; }

  StandIn stand_in_for(Index index) const {
    const Piece& piece = geometry_.pieces[index];
    if ((piece.filter.layer & state_.settings.circle_layers) != 0) {
      const Vec2 center = state_.pose_of(piece).position;
      return {{center, center}, piece.reach};
    }
    const PieceIndex& holder = indexes_.of(state_.statuses[piece.body]);
    return {holder.boxes()[holder.proxy_of(index)].grown(-margin_ / 2), 0};
  }

  // The piece, or the box or circle that stands in for it.
  PosedConvex tested_shape(Index index, UnpackedHull& room) const {
    if (!has_stand_in(geometry_.pieces[index])) return state_.posed(index, room);
    const StandIn stand_in = stand_in_for(index);
    return {
        stand_in.radius > 0 ? centered_disc(stand_in.radius) : room.upright_box(stand_in.core.size() * 0.5),
        {stand_in.core.center(), {}}};
  }

  Manifold manifold_of(Index index_a, Index index_b, const SatEdges* found) const {
    if (has_stand_in(geometry_.pieces[index_a]) && has_stand_in(geometry_.pieces[index_b]))
      return manifold_of_stand_ins(stand_in_for(index_a), stand_in_for(index_b), margin_);
    UnpackedHull room_a;
    UnpackedHull room_b;
    const PosedConvex a = tested_shape(index_a, room_a);
    const PosedConvex b = tested_shape(index_b, room_b);
    if (found != nullptr) return manifold_from_edges(a, b, found->on_a, found->on_b, margin_);
    return state_.settings.narrow_phase == NarrowPhase::gjk ? manifold_by_gjk(a, b, margin_)
                                                            : manifold_by_sat(a, b, margin_);
  }

  void fill(Contact& contact, const Piece& a, const Piece& b, const Manifold& manifold) const {
    contact.body_a = a.body;
    contact.body_b = b.body;
    contact.a_is_dynamic = a.type == BodyType::dynamic;
    contact.b_is_dynamic = b.type == BodyType::dynamic;
    contact.driven = a.type == BodyType::kinematic || b.type == BodyType::kinematic;
    contact.normal = Vec2f(manifold.normal);
    contact.friction = std::sqrt(a.friction * b.friction);
    contact.restitution = std::max(a.restitution, b.restitution);
    // The error of carrying it forward then stays under the slop, and small for a small piece.
    contact.drift_left =
        std::min(static_cast<float>(state_.settings.slop()), 0.02F * std::min(a.reach, b.reach));
    contact.count = static_cast<std::uint8_t>(manifold.count);
    contact.sensor = a.sensor || b.sensor;
    contact.paper_thin = a.paper_thin || b.paper_thin;
    const Vec2 center_a = state_.center_of(a.body);
    const Vec2 center_b = state_.center_of(b.body);

    for (std::uint32_t i = 0; i < 2; ++i) {
      const Manifold::Point& point = manifold.points[std::min(i, manifold.count - 1)];
      contact.points[i] = {Vec2f(point.position - center_a),
                           Vec2f(point.position - center_b),
                           static_cast<float>(point.separation),
                           0,
                           0,
                           0};
    }
  }

  const WorldState& state_;
  const Geometry& geometry_;
  const CurrentIndexes& indexes_;
  double margin_;
  std::uint32_t stand_in_layers_;
  bool pair_overridden_;
  Buffer<Contact>::const_iterator old_;
  Contact* out_;
  ContactFinder::Tally tally_;

  std::array<Pending, pairs_per_batch> pending_;
  std::array<SatJob, pairs_per_batch> jobs_;
  std::array<SatEdges, pairs_per_batch> results_;
  Index pending_count_ = 0;
  Index job_count_ = 0;
};

}  // namespace

void ContactFinder::run(WorldState& state, PieceIndexes& indexes) {
  const CurrentIndexes current = CurrentIndexes::of_world(state, indexes);
  const std::span<const PairKey> pairs = state.pairs;
  const int threads = state.settings.threads;
  resize_for_overwrite(found_, pairs.size());
  tallies_.resize(chunk_count(pairs.size(), pairs_per_chunk));
  parallel_chunks(threads, pairs.size(), pairs_per_chunk, [&](Chunk chunk) {
    ChunkCollider collider(state, current, pairs[chunk.begin], &found_[chunk.begin]);
    const auto batch_from = [&](std::size_t first) {
      return pairs.subspan(std::min(first, chunk.end),
                           std::min(pairs_per_batch, chunk.end - std::min(first, chunk.end)));
    };
    for (std::size_t first = chunk.begin; first < chunk.end; first += pairs_per_batch)
      collider.collide(batch_from(first), batch_from(first + pairs_per_batch));
    tallies_[chunk.index] = collider.tally();
  });

  // Each tally's count of contacts becomes the place at which its chunk's contacts end.
  Tally total;
  for (Tally& tally : tallies_) {
    tally.contacts = total.contacts += tally.contacts;
    total.colliding += tally.colliding;
    total.box_overlaps += tally.box_overlaps;
    total.approximated += tally.approximated;
  }
  resize_for_overwrite(state.contacts, total.contacts);
  // A shorter copy is over before a second thread could help.
  parallel_for(total.contacts > 2048 ? threads : 1, tallies_.size(), [&](std::size_t chunk) {
    const std::size_t begin = chunk == 0 ? 0 : tallies_[chunk - 1].contacts;
    std::copy_n(&found_[chunk * pairs_per_chunk], tallies_[chunk].contacts - begin,
                state.contacts.data() + begin);
  });

  if (!state.settings.overrides->every_obstacle) {
    drop_contacts_after_first_hit(state);
    total.contacts = state.contacts.size();
    total.colliding = static_cast<std::size_t>(std::ranges::count_if(
        state.contacts, [&](const Contact& contact) { return state.is_colliding(contact); }));
  }

  state.stats.box_overlaps = total.box_overlaps + state.resting_contacts.size();
  state.stats.approximated = total.approximated;
  state.stats.contacts = total.colliding + state.resting_collisions;
  state.stats.speculative = total.contacts + state.resting_contacts.size() - state.stats.contacts;
}

}  // namespace sat
