#include "core/dynamics/body_surroundings.hpp"

#include <algorithm>
#include <deque>

namespace sat {
namespace {

// Well above the rounding of a piece's float vertices, and well below one step's fall.
double mover_tolerance(const Settings& settings) { return settings.slop() / 50; }

Convex copy_of_piece(const WorldState& state, Index piece, Vec2 offset) {
  UnpackedHull room;
  const ConvexView shape = state.posed(piece, room).shape;
  Convex copy{{}, {shape.normals.begin(), shape.normals.end()}, shape.radius};
  for (const Vec2 vertex : shape.vertices) copy.vertices.push_back(vertex + offset);
  return copy;
}

std::vector<Index> pieces_within_reach(const WorldState& state, PieceIndexes& indexes, const Aabb& reach) {
  const StepOverrides& overrides = *state.settings.overrides;
  const bool true_boxes = overrides.box == nullptr && !overrides.changes_manifolds();
  const CurrentIndexes current = CurrentIndexes::of_world(state, indexes);
  std::vector<Index> found;
  for (const PieceIndex* index : {&current.awake, &current.sleeping, &current.fixed}) {
    if (true_boxes) {
      index->query(reach, found);
    } else {
      found.insert(found.end(), index->pieces().begin(), index->pieces().end());
    }
  }
  // Exact boxes and a fixed order keep the move the same with every broad phase.
  std::erase_if(found, [&](Index piece) {
    UnpackedHull room;
    return !state.posed(piece, room).bounds().overlaps(reach);
  });
  std::ranges::sort(found);
  return found;
}

}  // namespace

mover::Surroundings surroundings_of(const WorldState& state, PieceIndexes& indexes, Index body, Vec2 position,
                                    const mover::Request& request, std::vector<BodyId>& bodies,
                                    FunctionRef<Vec2(Index, Vec2)> motion_of) {
  const Geometry& geometry = *state.geometry;
  const Pose pose{position, state.poses[body].rotation};
  const BodyShape& shape = geometry.bodies[body];
  std::vector<Index> solid;
  std::vector<Convex> outline;
  for (Index piece = shape.first_piece; piece < shape.first_piece + shape.piece_count; ++piece) {
    if (geometry.pieces[piece].sensor) continue;
    solid.push_back(piece);
    outline.push_back(copy_of_piece(state, piece, geometry.pieces[piece].offset));
  }
  bodies = {BodyId{}};
  if (solid.empty()) return {outline, pose, {}};

  // A slope lengthens a walk. Its own size twice over leaves room for being carried, and for a way out.
  const Aabb own = mover::reach_of(outline, pose, 0);
  const double reach = 2 * length(request.move) + request.snap + request.step_height + 2 * own.longest_side();
  std::deque<Convex> shapes;
  std::vector<mover::Obstacle> obstacles;
  for (const Index index : pieces_within_reach(state, indexes, own.grown(reach))) {
    const Piece& piece = geometry.pieces[index];
    const auto meets = [&](Index mine) { return state.may_meet(geometry.pieces[mine], piece); };
    if (piece.sensor || std::ranges::none_of(solid, meets)) continue;
    if (bodies.back() != state.id_of(piece.body)) bodies.push_back(state.id_of(piece.body));
    const Pose placed = state.pose_of(piece);
    std::optional<Vec2> one_way;
    if (piece.one_way) one_way = placed.rotation.apply(geometry.one_way_of(piece));
    obstacles.push_back({{shapes.emplace_back(copy_of_piece(state, index, {})).view(), placed},
                         static_cast<std::uint32_t>(bodies.size() - 1),
                         one_way,
                         motion_of(piece.body, own.center())});
  }
  // A crate on its head rests a little inside it. Getting out is the crate's job.
  return mover::Surroundings(outline, pose, obstacles, mover_tolerance(state.settings))
      .without([&](const mover::Barrier& barrier) {
        return geometry.slots[bodies[barrier.id].index].definition->type == BodyType::dynamic &&
               barrier.holds({}) && request.is_ceiling(barrier.gap_at({}).normal);
      });
}

}  // namespace sat
