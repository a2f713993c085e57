// Point, box, ray and shape queries: the broad phase first, then the exact shapes.
#include "core/dynamics/body_surroundings.hpp"
#include "core/dynamics/one_way_contacts.hpp"
#include "core/dynamics/world_parts.hpp"
#include "core/geometry/ring.hpp"
#include "core/narrow/separation.hpp"

namespace sat {
namespace {

std::vector<Index> pieces_near(const WorldState& state, const CurrentIndexes& indexes, const Aabb& region,
                               std::uint32_t mask) {
  std::vector<Index> found;
  // Overridden boxes cannot be trusted, and the user must still be able to pick a body.
  if (state.settings.overridden()) {
    for (const PieceIndex* index : {&indexes.awake, &indexes.sleeping, &indexes.fixed})
      for (const Index piece : index->pieces())
        if (UnpackedHull room; state.posed(piece, room).bounds().overlaps(region)) found.push_back(piece);
  } else {
    for (const PieceIndex* index : {&indexes.awake, &indexes.sleeping, &indexes.fixed})
      index->query(region, found);
  }
  if (mask != World::any_layer)
    std::erase_if(found,
                  [&](Index piece) { return (state.geometry->pieces[piece].filter.layer & mask) == 0; });
  std::sort(found.begin(), found.end());
  return found;
}

std::vector<BodyId> bodies_overlapping(const WorldState& state, const CurrentIndexes& indexes,
                                       const PosedConvex& probe, std::uint32_t mask) {
  std::vector<BodyId> ids;
  const Aabb region = probe.bounds();
  for (const Index index : pieces_near(state, indexes, region.grown(state.settings.epsilon), mask)) {
    UnpackedHull room;
    const PosedConvex piece = state.posed(index, room);
    if (separation_of(probe.shape, probe.pose, piece.shape, piece.pose).gap <= state.settings.epsilon)
      ids.push_back(state.id_of(state.geometry->pieces[index].body));
  }
  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

// Whether a one-way piece stops a cast that touches it at `time`.
bool stops_cast(const WorldState& state, const CurrentIndexes& indexes, Index ledge, ConvexView shape,
                const Sweep& sweep, double time) {
  UnpackedHull room;
  const PosedConvex placed = state.posed(ledge, room);
  const double distance = length(sweep.translation);
  const double slop = state.settings.slop();
  if (distance == 0) return false;
  // At the touch itself, a point on a segment is on neither side.
  const PosedConvex mover{shape, sweep.at(time - 0.01 * slop / distance)};
  const Separation before = separation_of(placed.shape, placed.pose, shape, mover.pose);
  return before.gap >= -slop && dot(before.normal, sweep.translation) < -1e-6 * distance &&
         stops_arrival(state, indexes, ledge, placed, mover, before.normal);
}

}  // namespace

std::vector<BodyId> World::query_point(Vec2 point, double tolerance, std::uint32_t mask) const {
  return bodies_overlapping(parts_->state, parts_->current_indexes(), {centered_disc(tolerance), {point, {}}},
                            mask);
}

std::vector<BodyId> World::query_box(const Aabb& box, std::uint32_t mask) const {
  // Only the part over the world matters, and the rest may be infinite.
  const Aabb clamped = box.intersection({Vec2{-2 * max_coordinate}, Vec2{2 * max_coordinate}});
  if (clamped.empty()) return {};
  const Convex outline = make_convex(convex_hull(
      Ring{clamped.min, {clamped.max.x, clamped.min.y}, clamped.max, {clamped.min.x, clamped.max.y}}));
  return bodies_overlapping(parts_->state, parts_->current_indexes(), {outline.view(), {}}, mask);
}

std::optional<RayHit> World::cast_ray(Vec2 origin, Vec2 translation, std::uint32_t mask) const {
  return cast_shape(centered_disc(0), {origin, {}}, translation, mask);
}

std::optional<RayHit> World::cast_shape(ConvexView shape, const Pose& pose, Vec2 translation,
                                        std::uint32_t mask, BodyId ignored) const {
  const WorldState& state = parts_->state;
  const CurrentIndexes indexes = parts_->current_indexes();
  const Aabb start = PosedConvex{shape, pose}.bounds();
  const Sweep sweep{pose, translation, 0, pose.position};
  // A nanometre, or far from the origin the rounding of a double.
  const double tolerance =
      std::max(1e-9 * state.settings.units_per_meter, 1e-14 * (length(pose.position) + length(translation)));

  // A long slanted cast has a huge box, so it goes by stretches, and stops at the first that holds a hit.
  const double shorter_side = std::min(std::abs(translation.x), std::abs(translation.y));
  const double stride = 4 * std::max(start.longest_side(), state.settings.units_per_meter);
  const int stretches =
      static_cast<int>(std::clamp(std::max(shorter_side, length(translation) / 8) / stride, 1.0, 1024.0));
  std::optional<RayHit> best;
  for (int i = 0; i < stretches && !(best && best->fraction * stretches <= i); ++i) {
    Aabb region;
    for (const int end : {i, i + 1}) {
      const Vec2 shift = translation * (static_cast<double>(end) / stretches);
      region.include(Aabb{start.min + shift, start.max + shift});
    }
    for (const Index index : pieces_near(state, indexes, region, mask)) {
      const Piece& piece = state.geometry->pieces[index];
      if (state.id_of(piece.body) == ignored) continue;
      UnpackedHull room;
      const PosedConvex target = state.posed(index, room);
      const std::optional<double> time = time_of_impact(
          target.shape, {target.pose, {}, 0, target.pose.position}, shape, sweep, 0, tolerance);
      if (!time || (best && *time >= best->fraction)) continue;
      if (piece.one_way && !stops_cast(state, indexes, index, shape, sweep, *time)) continue;
      const Separation touch = separation_of(target.shape, target.pose, shape, sweep.at(*time));
      best = RayHit{state.id_of(piece.body), piece.shape, *time, touch.point_b, touch.normal};
    }
  }
  return best;
}

mover::Surroundings World::surroundings(BodyId id, const mover::Request& request, std::vector<BodyId>& bodies,
                                        FunctionRef<Pose(BodyId, const Pose&)> earlier_pose) const {
  const WorldState& state = parts_->state;
  const Index body = parts_->body_of(id);
  const auto motion_of = [&](Index other, Vec2 place) {
    const Pose& now = state.poses[other];
    const Pose then = earlier_pose(state.id_of(other), now);
    const Vec2 local = now.undo(place);
    return now.position - then.position + (now.rotation.apply(local) - then.rotation.apply(local));
  };
  return surroundings_of(state, parts_->indexes, body, state.poses[body].position, request, bodies,
                         motion_of);
}

}  // namespace sat
