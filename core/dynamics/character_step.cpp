#include "core/dynamics/character_step.hpp"

#include <algorithm>
#include <bit>

#include "core/dynamics/body_surroundings.hpp"
#include "core/mover/character.hpp"
#include "core/mover/move_and_slide.hpp"

namespace sat {
namespace {

constexpr std::size_t kept_move_events = 8;

// How far the body's point at `place` has come in this step.
Vec2 motion_at(const WorldState& state, Index body, Vec2 place) {
  const Twist& move = state.moves[body];
  const Vec2 arm = place - state.center_of(body);
  return move.linear + (arm - Rotation::from_angle(move.angular).undo(arm));
}

mover::Surroundings surroundings_in_step(const WorldState& state, PieceIndexes& indexes, Index body,
                                         Vec2 position, const mover::Request& request,
                                         std::vector<BodyId>& bodies) {
  return surroundings_of(state, indexes, body, position, request, bodies,
                         [&](Index other, Vec2 place) { return motion_at(state, other, place); });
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
          .limits = {.floor_cosine = mover::floor_cosine_of(def.slope_limit),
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
  const mover::Surroundings around =
      surroundings_in_step(state, indexes, body, twin.position, request, obstacles);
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
      surroundings_in_step(state, indexes, body, record.start, record.request, record.obstacles);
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
