// What a World tells of its bodies, contacts and broad phase.
#include <set>

#include "core/dynamics/seams.hpp"
#include "core/dynamics/world_parts.hpp"
#include "core/narrow/separation.hpp"

namespace sat {
namespace {

Status status_of(PieceSet set) {
  if (set == PieceSet::awake) return Status::awake;
  return set == PieceSet::sleeping ? Status::asleep : Status::fixed;
}

bool is_live(const WorldState& state, Index body) { return state.statuses[body] != Status::removed; }

// The box that the step uses, which may be overridden.
Aabb box_of_body(const WorldState& state, Index body) {
  const BodyShape& shape = state.geometry->bodies[body];
  Aabb all;
  for (Index piece = shape.first_piece; piece < shape.first_piece + shape.piece_count; ++piece) {
    Aabb box;
    compute_boxes(state, {&piece, 1}, 0, {&box, 1});
    all.include(box);
  }
  return all;
}

ContactView turned_around(ContactView view) {
  std::swap(view.a, view.b);
  std::swap(view.shape_a, view.shape_b);
  view.normal = -view.normal;
  return view;
}

// A is the body that was added first, whatever the storage order.
ContactView view_of(const WorldState& state, const Contact& contact, bool asleep) {
  const Geometry& geometry = *state.geometry;
  ContactView view{.a = state.id_of(contact.body_a),
                   .b = state.id_of(contact.body_b),
                   .shape_a = geometry.pieces[piece_a_of(contact.key)].shape,
                   .shape_b = geometry.pieces[piece_b_of(contact.key)].shape,
                   .normal = Vec2(contact.normal),
                   .separation = contact.separation(),
                   .point_count = contact.count,
                   .colliding = state.is_colliding(contact),
                   .sensor = contact.sensor,
                   .asleep = asleep,
                   .seam = contact.seam};
  for (std::size_t i = 0; i < contact.count; ++i) {
    const ContactPoint& point = contact.points[i];
    // The shorter anchor is the more exact.
    const Vec2 position = dot(point.anchor_a, point.anchor_a) < dot(point.anchor_b, point.anchor_b)
                              ? state.center_of(contact.body_a) + Vec2(point.anchor_a)
                              : state.center_of(contact.body_b) + Vec2(point.anchor_b);
    // Friction acts on the contact as a whole. Each point's part goes by its load.
    const double load = contact.points[0].normal_impulse + contact.points[1].normal_impulse;
    const double part = load > 0 ? point.normal_impulse / load : 0;
    view.points[i] = {position, point.separation, point.total_impulse,
                      part * contact.tangent_impulse * state.settings.substeps};
  }
  return geometry.slots[view.a.index].serial < geometry.slots[view.b.index].serial ? view
                                                                                   : turned_around(view);
}

template <class Visit>
void for_each_live_contact(const WorldState& state, const Visit& visit) {
  for (const Buffer<Contact>* contacts : {&state.contacts, &state.resting_contacts})
    for (const Contact& contact : *contacts)
      if (is_live(state, contact.body_a) && is_live(state, contact.body_b))
        visit(contact, contacts != &state.contacts);
}

// With those that are not stored, which takes as long as the narrow phase did.
template <class Visit>
void for_each_reported_contact(const WorldState& state, PieceIndexes& indexes, const Visit& visit) {
  for_each_live_contact(state, visit);
  if (state.surplus_pairs.empty() || !state.detected) return;
  visit_surplus_contacts(state, CurrentIndexes::of_world(state, indexes),
                         [&](const Contact& contact) { visit(contact, false); });
}

bool joins(Index p, Index q, Index a, Index b) { return (p == a && q == b) || (p == b && q == a); }

PieceView view_of(const WorldState& state, Index index, const Aabb& box, bool colliding) {
  const Geometry& geometry = *state.geometry;
  const Piece& piece = geometry.pieces[index];
  const LargeHull* large = piece.large == no_index ? nullptr : geometry.large_hulls[piece.large].get();
  using Floats = std::span<const float>;
  return {.body = state.id_of(piece.body),
          .shape = piece.shape,
          .pose = state.pose_of(piece),
          .box = box,
          .xs = large != nullptr ? Floats(large->xs) : Floats(geometry.hulls[index].x).first(piece.count),
          .ys = large != nullptr ? Floats(large->ys) : Floats(geometry.hulls[index].y).first(piece.count),
          .radius = piece.radius,
          .one_way = piece.one_way ? Vec2f(geometry.one_way_of(piece)) : Vec2f{},
          .type = piece.type,
          .awake = state.statuses[piece.body] == Status::awake,
          .sensor = piece.sensor,
          .colliding = colliding,
          .whole_shape = piece.whole_shape};
}

// Passes over the static pieces that lie outside a region, a group at a time: most of a large level.
class DistantGroups {
 public:
  DistantGroups(const PieceIndex* fixed, const Aabb& region) : region_(region) {
    if (fixed == nullptr) return;
    pieces_ = fixed->pieces();
    groups_ = fixed->groups();
  }

  // The first piece from `next` on that may be in the region. Ask in rising order.
  Index skip(Index next) {
    while (!pieces_.empty() && pieces_.front() <= next) {
      const std::size_t count = std::min(pieces_.size(), PieceIndex::group_size);
      const bool unbroken = pieces_[count - 1] == next + count - 1 && pieces_.front() == next;
      if (unbroken && !groups_.front().box.overlaps(region_)) next = pieces_[count - 1] + 1;
      pieces_ = pieces_.subspan(count);
      groups_ = groups_.subspan(1);
    }
    return next;
  }

 private:
  Aabb region_;
  std::span<const Index> pieces_;
  std::span<const PieceIndex::Group> groups_;
};

}  // namespace

const Settings& World::settings() const { return parts_->state.settings; }
std::uint64_t World::step_count() const { return parts_->state.step_count; }
const StepStats& World::stats() const { return parts_->state.stats; }
const std::optional<Grab>& World::grab() const { return parts_->state.grab; }
const std::vector<ImpactView>& World::impacts() const { return parts_->state.impacts; }

const mover::Controls& World::controls() const { return parts_->state.controls; }

std::optional<BodyId> World::first_character() const {
  const Geometry& geometry = *parts_->state.geometry;
  for (const std::uint32_t index : geometry.driven)
    if (const Slot& slot = geometry.slots[index]; slot.definition->drive->character)
      return BodyId{index, slot.generation};
  return std::nullopt;
}

const CharacterState* World::character_state(BodyId id) const {
  const std::vector<CharacterState>& all = parts_->state.characters;
  const auto found = std::ranges::find(all, id, &CharacterState::body);
  return found == all.end() ? nullptr : &*found;
}

std::size_t World::body_count() const {
  const Geometry& geometry = *parts_->state.geometry;
  return geometry.slots.size() - geometry.free_slots.size();
}

std::size_t World::awake_count() const {
  const std::vector<Status>& statuses = parts_->state.statuses;
  return static_cast<std::size_t>(std::count(statuses.begin(), statuses.end(), Status::awake));
}

bool World::contains(BodyId id) const { return parts_->state.has_body(id); }

std::vector<BodyId> World::bodies() const {
  const std::vector<Slot>& slots = parts_->state.geometry->slots;
  std::vector<BodyId> ids;
  ids.reserve(body_count());
  for (std::uint32_t i = 0; i < slots.size(); ++i)
    if (slots[i].definition) ids.push_back({i, slots[i].generation});
  const auto added_earlier = [&](BodyId p, BodyId q) {
    return slots[p.index].serial < slots[q.index].serial;
  };
  if (!std::is_sorted(ids.begin(), ids.end(), added_earlier))
    std::sort(ids.begin(), ids.end(), added_earlier);
  return ids;
}

const BodyDef& World::definition(BodyId id) const { return parts_->state.definition_of(parts_->body_of(id)); }

BodyDef World::describe(BodyId id) const {
  const WorldState& state = parts_->state;
  const Index body = parts_->body_of(id);
  BodyDef now = state.definition_of(body);
  now.position = state.poses[body].position;
  now.angle = state.angles[body];
  if (now.type != BodyType::fixed) {
    now.velocity = state.velocities[body].linear;
    now.angular_velocity = state.velocities[body].angular;
  }
  return now;
}

BodyState World::state(BodyId id) const {
  const WorldState& world = parts_->state;
  const Index body = parts_->body_of(id);
  const BodyShape& shape = world.geometry->bodies[body];
  return {.pose = world.poses[body],
          .angle = world.angles[body],
          .center_of_mass = world.center_of(body),
          .velocity = world.velocities[body].linear,
          .angular_velocity = world.velocities[body].angular,
          .mass = shape.inverse_mass > 0 ? 1.0 / shape.inverse_mass : 0,
          .inertia = shape.inverse_inertia > 0 ? 1.0 / shape.inverse_inertia : 0,
          .bounds = box_of_body(world, body),
          .type = shape.type,
          .awake = world.statuses[body] == Status::awake,
          .self_intersecting = shape.self_intersecting};
}

std::vector<BodyId> World::self_intersecting_bodies() const {
  const WorldState& state = parts_->state;
  std::vector<BodyId> ids;
  for (Index body = 0; ids.size() < state.geometry->self_intersecting_bodies; ++body)
    if (state.geometry->bodies[body].self_intersecting && is_live(state, body))
      ids.push_back(state.id_of(body));
  std::sort(ids.begin(), ids.end());
  return ids;
}

Aabb World::bounds_to_frame() const {
  const Aabb rest = bounds(half_plane_reach);
  return rest.empty() || rest.longest_side() >= half_plane_reach ? bounds() : rest;
}

Aabb World::bounds(double static_reach) const {
  const WorldState& state = parts_->state;
  Aabb all;
  for (Index index = 0; index < state.geometry->pieces.size(); ++index) {
    const Piece& piece = state.geometry->pieces[index];
    UnpackedHull room;
    if (is_live(state, piece.body) && (piece.type != BodyType::fixed || piece.reach < static_reach))
      all.include(state.posed(index, room).bounds());
  }
  for (const BodyId id : self_intersecting_bodies()) {
    const BodyDef body = describe(id);
    for (const ShapeDef& shape : body.shapes)
      all.include(bounds_of(transformed(shape.shape, body.transform())));
  }
  return all;
}

void World::visit_pieces(const Aabb& region, FunctionRef<void(std::span<const PieceView>)> visit) const {
  visit_pieces(region, visit, 0, [](std::span<const SpeckView>) {});
}

void World::visit_pieces(const Aabb& region, FunctionRef<void(std::span<const PieceView>)> visit,
                         double speck_size,
                         FunctionRef<void(std::span<const SpeckView>)> visit_specks) const {
  const WorldState& state = parts_->state;
  const std::vector<Piece>& pieces = state.geometry->pieces;
  std::vector<bool> colliding(pieces.size());
  for_each_live_contact(state, [&](const Contact& contact, bool) {
    if (state.is_colliding(contact))
      colliding[piece_a_of(contact.key)] = colliding[piece_b_of(contact.key)] = true;
  });

  constexpr std::size_t batch = 128;
  std::array<Index, batch> near{};
  std::array<Aabb, batch> boxes;
  std::array<PieceView, batch> views;
  std::array<SpeckView, batch> specks;
  // An override may give a piece a box that is not where it is drawn.
  DistantGroups distant(state.settings.overridden() ? nullptr : parts_->indexes.fixed_if_built(), region);
  for (Index next = distant.skip(0); next < pieces.size();) {
    std::size_t near_count = 0;
    std::size_t speck_count = 0;
    for (; next < pieces.size() && near_count + speck_count < batch; next = distant.skip(next + 1)) {
      const Piece& piece = pieces[next];
      const Vec2 center = state.pose_of(piece).position;
      if (!is_live(state, piece.body) || !region.grown(piece.reach).contains(center)) continue;
      if (2 * piece.reach < speck_size) {
        const Status status = state.statuses[piece.body];
        specks[speck_count++] = {center,       2 * piece.reach, piece.type, status == Status::awake,
                                 piece.sensor, colliding[next]};
      } else {
        near[near_count++] = next;
      }
    }
    if (speck_count > 0) visit_specks(std::span(specks).first(speck_count));
    compute_boxes(state, std::span(near).first(near_count), 0, boxes);
    std::size_t count = 0;
    for (std::size_t i = 0; i < near_count; ++i)
      if (state.settings.overridden() || boxes[i].overlaps(region))
        views[count++] = view_of(state, near[i], boxes[i], colliding[near[i]]);
    if (count > 0) visit(std::span(views).first(count));
  }
}

void World::visit_contacts(FunctionRef<void(const ContactView&)> visit) const {
  const WorldState& state = parts_->state;
  for_each_reported_contact(state, parts_->indexes, [&](const Contact& contact, bool asleep) {
    visit(view_of(state, contact, asleep));
  });
}

void World::visit_candidates(FunctionRef<void(const CandidateView&)> visit) const {
  const WorldState& state = parts_->state;
  for (const Buffer<PairKey>* pairs : {&state.pairs, &state.surplus_pairs})
    for (const PairKey key : *pairs) {
      const Piece& a = state.geometry->pieces[piece_a_of(key)];
      const Piece& b = state.geometry->pieces[piece_b_of(key)];
      if (state.may_meet(a, b) && is_live(state, a.body) && is_live(state, b.body))
        visit(
            {state.id_of(a.body), state.id_of(b.body), state.pose_of(a).position, state.pose_of(b).position});
    }
}

std::vector<ContactView> World::contacts_between(BodyId a, BodyId b) const {
  const WorldState& state = parts_->state;
  const Index body_a = parts_->body_of(a);
  const Index body_b = parts_->body_of(b);
  std::vector<ContactView> views;
  for_each_reported_contact(state, parts_->indexes, [&](const Contact& contact, bool asleep) {
    if (!joins(contact.body_a, contact.body_b, body_a, body_b)) return;
    const ContactView view = view_of(state, contact, asleep);
    views.push_back(view.a == a ? view : turned_around(view));
  });
  return views;
}

bool World::ignores_buried_edge(BodyId a, BodyId b) const {
  const WorldState& state = parts_->state;
  const BodyShape& shape = state.geometry->bodies[parts_->body_of(a)];
  const Index body_b = parts_->body_of(b);
  const CurrentIndexes indexes = parts_->current_indexes();
  const double margin = state.settings.speculative_margin();
  std::vector<Index> near;
  for (Index own = shape.first_piece; own < shape.first_piece + shape.piece_count; ++own) {
    UnpackedHull room_a;
    UnpackedHull room_b;
    near.clear();
    indexes.of(state.statuses[body_b]).query(state.posed(own, room_a).bounds().grown(margin), near);
    for (const Index other : near) {
      const Piece& piece = state.geometry->pieces[other];
      if (piece.body != body_b || !state.may_meet(state.geometry->pieces[own], piece)) continue;
      const PairKey key = pair_key(own, other);
      Manifold manifold =
          manifold_by_sat(state.posed(piece_a_of(key), room_a), state.posed(piece_b_of(key), room_b), margin);
      if (manifold.count > 0 && manifold.deepest().separation <= state.settings.epsilon &&
          avoid_buried_edges(state, indexes, piece_a_of(key), piece_b_of(key), manifold) !=
              SeamOutcome::exposed)
        return true;
    }
  }
  return false;
}

std::vector<std::pair<BodyId, BodyId>> World::passing_pairs() const {
  const WorldState& state = parts_->state;
  if (state.geometry->one_ways.empty()) return {};
  const auto ids_of = [&](Index a, Index b) {
    return std::pair(std::min(state.id_of(a), state.id_of(b)), std::max(state.id_of(a), state.id_of(b)));
  };
  std::set<std::pair<BodyId, BodyId>> passing;
  for (const PairKey key : state.pairs) {
    const Piece& a = state.geometry->pieces[piece_a_of(key)];
    const Piece& b = state.geometry->pieces[piece_b_of(key)];
    if (!(a.one_way || b.one_way) || !state.may_meet(a, b) || !is_live(state, a.body) ||
        !is_live(state, b.body))
      continue;
    UnpackedHull room_a;
    UnpackedHull room_b;
    const PosedConvex first = state.posed(piece_a_of(key), room_a);
    const PosedConvex second = state.posed(piece_b_of(key), room_b);
    if (separation_of(first.shape, first.pose, second.shape, second.pose).gap < -state.settings.slop() / 2)
      passing.insert(ids_of(a.body, b.body));
  }
  for_each_live_contact(
      state, [&](const Contact& contact, bool) { passing.erase(ids_of(contact.body_a, contact.body_b)); });
  return {passing.begin(), passing.end()};
}

void World::broad_nodes_in(PieceSet set, const Aabb& region, std::size_t limit,
                           std::vector<BroadNode>& nodes) const {
  parts_->current_indexes().of(status_of(set)).broad_phase().nodes_in(region, limit, nodes);
}

void World::broad_nodes_of(BodyId id, std::vector<BroadNode>& nodes) const {
  const Index body = parts_->body_of(id);
  const PieceIndex& index = parts_->current_indexes().of(parts_->state.statuses[body]);
  const BodyShape& shape = parts_->state.geometry->bodies[body];
  for (Index piece = shape.first_piece; piece < shape.first_piece + shape.piece_count; ++piece)
    index.broad_phase().nodes_of(index.proxy_of(piece), nodes);
}

void World::broad_input(PieceSet set, std::vector<Aabb>& boxes, std::vector<std::uint32_t>& ids) const {
  const PieceIndex& index = parts_->current_indexes().of(status_of(set));
  boxes.assign(index.boxes().begin(), index.boxes().end());
  ids.assign(index.ids().begin(), index.ids().end());
}

double World::cell_size() const {
  const CurrentIndexes indexes = parts_->current_indexes();
  if (settings().broad_phase.kind == BroadPhaseKind::grid && settings().overrides->keep_pair == nullptr &&
      !indexes.awake.pieces().empty())
    return indexes.awake.broad_phase().cell_size();
  return cell_size_in_use(parts_->state, parts_->indexes);
}

}  // namespace sat
