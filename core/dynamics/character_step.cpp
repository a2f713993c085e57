#include "core/dynamics/character_step.hpp"

#include <algorithm>
#include <bit>
#include <deque>

#include "core/mover/character.hpp"
#include "core/mover/move_and_slide.hpp"

namespace sat {
namespace {

constexpr std::size_t kept_move_events = 8;

// Well above the rounding of a piece's float vertices, and well below one step's fall.
double mover_tolerance(const Settings& settings) { return settings.slop() / 50; }

Convex copy_of_piece(const WorldState& state, Index piece, Vec2 offset) {
  UnpackedHull room;
  const ConvexView shape = state.posed(piece, room).shape;
  Convex copy{{}, {shape.normals.begin(), shape.normals.end()}, shape.radius};
  for (const Vec2 vertex : shape.vertices) copy.vertices.push_back(vertex + offset);
  return copy;
}

// How far the body's point at `place` has come in this step.
Vec2 motion_at(const WorldState& state, Index body, Vec2 place) {
  const Twist& move = state.moves[body];
  const Vec2 arm = place - state.center_of(body);
  return move.linear + (arm - Rotation::from_angle(move.angular).undo(arm));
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

// Fills `bodies` as CharacterState::obstacles.
mover::Surroundings surroundings_of(const WorldState& state, PieceIndexes& indexes, Index body, Vec2 position,
                                    const mover::Request& request, std::vector<BodyId>& bodies) {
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
    const BodyDef& other = state.definition_of(piece.body);
    const Pose placed = state.pose_of(piece);
    std::optional<Vec2> one_way = other.one_way_of(other.shapes[piece.shape]);
    if (one_way) one_way = placed.rotation.apply(*one_way);
    obstacles.push_back({{shapes.emplace_back(copy_of_piece(state, index, {})).view(), placed},
                         static_cast<std::uint32_t>(bodies.size() - 1),
                         one_way,
                         motion_at(state, piece.body, own.center())});
  }
  // A crate on its head rests a little inside it. Getting out is the crate's job.
  return mover::Surroundings(outline, pose, obstacles, mover_tolerance(state.settings))
      .without([&](const mover::Barrier& barrier) {
        return geometry.slots[bodies[barrier.id].index].definition->type == BodyType::dynamic &&
               barrier.holds({}) && request.is_ceiling(barrier.gap_at({}).normal);
      });
}

mover::Character character_of(const CharacterDef& def, const Settings& settings, Vec2 velocity,
                              bool on_floor) {
  const double meter = settings.units_per_meter;
  const double gravity = length(settings.gravity);
  return {.gravity = settings.gravity,
          .walk_speed = def.walk_speed * meter,
          // The first step is taken at full speed, which would add half a step to the height.
          .jump_speed =
              std::max(0.0, std::sqrt(2 * gravity * def.jump_height * meter) - gravity * settings.dt / 2),
          // A slope of exactly the limit is a floor, whatever the rounding of its normal.
          .limits = {.floor_cosine = Rotation::from_angle(def.slope_limit).cos - 1e-6,
                     .snap = def.snap * meter,
                     .step_height = def.step_height * meter},
          .velocity = velocity,
          .on_floor = on_floor};
}

void step_twin(const WorldState& state, PieceIndexes& indexes, Index body, const CharacterDef& def,
               CharacterState::Twin& twin) {
  mover::Character character = character_of(def, state.settings, twin.velocity, twin.on_floor);
  const mover::Request request = character.begin_step(state.controls, state.settings.dt);
  std::vector<BodyId> obstacles;
  const mover::Surroundings around = surroundings_of(state, indexes, body, twin.position, request, obstacles);
  const Vec2 moved = character.finish_step(around, request).moved;
  twin = {twin.position + moved, character.velocity, character.on_floor};
}

void note_events(CharacterState& record, std::uint64_t step) {
  const mover::Result& result = record.result;
  const auto has = [&](mover::Leg::Kind kind) {
    return std::ranges::any_of(result.legs, [&](const mover::Leg& leg) { return leg.kind == kind; });
  };
  const auto bit = [](MoveEvent kind, bool holds) { return holds ? 1U << static_cast<unsigned>(kind) : 0U; };
  const std::uint32_t now =
      bit(MoveEvent::overridden, record.right_moved.has_value()) | bit(MoveEvent::crushed, result.crushed) |
      bit(MoveEvent::escape, has(mover::Leg::Kind::escape)) |
      bit(MoveEvent::push, has(mover::Leg::Kind::push)) | bit(MoveEvent::step, has(mover::Leg::Kind::step)) |
      bit(MoveEvent::ceiling, result.ceiling.has_value()) | bit(MoveEvent::wall, result.wall.has_value()) |
      bit(MoveEvent::landing, result.floor.has_value());
  const std::uint32_t begun = now & ~record.ongoing;
  record.ongoing = now;
  if (begun == 0) return;
  if (record.events.size() == kept_move_events) record.events.erase(record.events.begin());
  record.events.push_back({step, static_cast<MoveEvent>(std::countr_zero(begun))});
}

}  // namespace

void step_character(WorldState& state, PieceIndexes& indexes, Index body, const CharacterDef& def) {
  const BodyId id = state.id_of(body);
  const auto known = std::ranges::find(state.characters, id, &CharacterState::body);
  CharacterState& record = known != state.characters.end() ? *known : state.characters.emplace_back();
  record.body = id;
  record.start = state.poses[body].position;
  Vec2& velocity = state.velocities[body].linear;

  const mover::CharacterOverrides* overrides = state.settings.overrides->character;
  if (overrides == nullptr) {
    record.twin.reset();
  } else {
    if (!record.twin) record.twin = CharacterState::Twin{record.start, velocity, record.on_floor};
    step_twin(state, indexes, body, def, *record.twin);
  }

  mover::Character character = character_of(def, state.settings, velocity, record.on_floor);
  record.request = character.begin_step(state.controls, state.settings.dt);
  const mover::Surroundings around =
      surroundings_of(state, indexes, body, record.start, record.request, record.obstacles);
  record.result = character.finish_step(around, record.request,
                                        overrides != nullptr ? *overrides : mover::CharacterOverrides{});
  record.on_floor = character.on_floor;
  record.right_moved.reset();
  if (overrides != nullptr) {
    const Vec2 right = mover::move_and_slide(around, record.request).moved;
    if (length(right - record.result.moved) > 10 * around.tolerance()) record.right_moved = right;
  }
  note_events(record, state.step_count + 1);

  velocity = character.velocity;
  state.poses[body].position += record.result.moved;
  state.moves[body] = {record.result.moved};
  state.rest_times[body] = 0;  // a key may be pressed at any time
  indexes.awake_moved();
}

}  // namespace sat
