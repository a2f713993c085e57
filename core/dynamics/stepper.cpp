#include "core/dynamics/stepper.hpp"

#include "core/support/parallel.hpp"
#include "core/support/stopwatch.hpp"

namespace sat {
namespace {

constexpr std::size_t detection_stages = 2;

// A hand that pulls by velocity: the body still collides, and flies on when it is let go.
void steer_grabbed_body(WorldState& state) {
  if (!state.grab) return;
  const Index body = state.geometry->slots[state.grab->body.index].body;
  if (state.geometry->bodies[body].type != BodyType::dynamic) return;
  // At 60 Hz the body is nine tenths of the way to the cursor in a tenth of a second, and does not spin on
  // it.
  constexpr double share_closed_each_step = 0.35;
  constexpr double spin_kept_each_step = 0.7;
  const Vec2 held = state.poses[body].apply(state.grab->local_point);
  state.velocities[body].linear = (state.grab->target - held) * (share_closed_each_step / state.settings.dt);
  state.velocities[body].angular *= spin_kept_each_step;
  state.rest_times[body] = 0;
}

void apply_move(WorldState& state, Index body) {
  const Twist& move = state.moves[body];
  Pose& pose = state.poses[body];
  const Vec2 local_center = state.geometry->local_centers[body];
  const Vec2 old_arm = pose.rotation.apply(local_center);
  state.angles[body] += move.angular;
  pose.rotation = Rotation::from_angle(state.angles[body]);
  pose.position += move.linear + (old_arm - pose.rotation.apply(local_center));
}

void apply_moves(WorldState& state, PieceIndexes& indexes) {
  const std::span<const Index> awake = indexes.awake_bodies(state);
  parallel_chunks(state.settings.threads, awake.size(), 512, [&](Chunk chunk) {
    for (std::size_t i = chunk.begin; i < chunk.end; ++i) apply_move(state, awake[i]);
    if (!state.settings.sleep) return;
    for (std::size_t i = chunk.begin; i < chunk.end; ++i) update_rest_time(state, awake[i]);
  });
  indexes.awake_moved();
}

}  // namespace

std::vector<Stage> Stepper::stages(const Settings& settings) {
  std::vector<Stage> stages{{Stage::Kind::broad_phase}, {Stage::Kind::narrow_phase}};
  for (const Stage& stage : solver_stages(settings)) stages.push_back(stage);
  stages.push_back({Stage::Kind::continuous});
  return stages;
}

void Stepper::reorder_if_due(WorldState& state, PieceIndexes& indexes) {
  // Often enough that a swarm's neighbours stay within the cache. A small world fits there anyway.
  constexpr std::uint64_t steps_between_reorders = 128;
  constexpr std::size_t worth_reordering = 1024;
  const bool on_schedule = state.step_count >= state.last_reorder + steps_between_reorders;
  if (on_schedule) state.last_reorder = state.step_count;
  // Compacting costs a pass over everything, so it waits until a quarter of the storage is dead.
  const bool wasteful = state.geometry->removed_bodies > 16 + state.statuses.size() / 4;
  if (!wasteful && !(on_schedule && indexes.awake_bodies(state).size() >= worth_reordering)) return;

  if (reorder_storage(state, reorder_scratch_)) indexes.members_changed(Status::fixed);
  indexes.members_changed(Status::awake);
  indexes.members_changed(Status::asleep);
}

void Stepper::detect(WorldState& state, PieceIndexes& indexes) {
  if (state.detected) return;
  Stopwatch watch;
  sleep_.wake_disturbed(state, indexes);
  reorder_if_due(state, indexes);
  pair_finder_.run(state, indexes);
  state.stats.broad_ms = watch.lap_ms();
  contact_finder_.run(state, indexes);
  sleep_.wake_touched(state, indexes);
  state.stats.narrow_ms = watch.lap_ms();
  state.detected = true;
  state.only_stepped = false;
}

void Stepper::solve(WorldState& state, PieceIndexes& indexes, int stages) {
  steer_grabbed_body(state);
  driven_.hold_characters(state);
  sleep_.settle(state, indexes);
  solver_.run(state, indexes.awake_bodies(state), stages);
}

void Stepper::step(WorldState& state, PieceIndexes& indexes) {
  detect(state, indexes);
  Stopwatch watch;
  solve(state, indexes, Solver::all_stages);
  state.stats.solve_ms = watch.lap_ms();
  continuous_.run(state, indexes, solver_.anchored_contacts());
  state.stats.continuous_ms = watch.lap_ms();
  apply_moves(state, indexes);
  driven_.steer(state, indexes);
  state.stats.solve_ms += watch.lap_ms();
  ++state.step_count;
  state.detected = false;
  state.only_stepped = true;
}

void Stepper::step_through(WorldState& state, PieceIndexes& indexes, std::size_t last_stage) {
  if (last_stage + 1 >= stages(state.settings).size()) {
    step(state, indexes);
    return;
  }
  detect(state, indexes);
  state.impacts.clear();
  if (last_stage < detection_stages) return;
  solve(state, indexes, static_cast<int>(last_stage + 1 - detection_stages));
  apply_moves(state, indexes);
  state.detected = false;
}

void Stepper::recount_candidates(WorldState& state, PieceIndexes& indexes) {
  const Stopwatch watch;
  pair_finder_.run(state, indexes);
  state.stats.broad_ms = watch.elapsed_ms();
}

}  // namespace sat
