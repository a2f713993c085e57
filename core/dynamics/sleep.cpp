#include "core/dynamics/sleep.hpp"

#include "core/dynamics/stopping_time.hpp"
#include "core/narrow/separation.hpp"

namespace sat {
namespace {

constexpr float seconds_to_sleep = 0.5F;

void wake_body(WorldState& state, Index body) {
  state.statuses[body] = Status::awake;
  state.rest_times[body] = 0;
}

void queue_island_of(WorldState& state, Index body) {
  if (state.statuses[body] == Status::asleep) state.waking_islands.push_back(state.islands[body]);
}

void sleepers_changed(PieceIndexes& indexes) {
  indexes.members_changed(Status::awake);
  indexes.members_changed(Status::asleep);
}

}  // namespace

void disturb(WorldState& state, PieceIndexes& indexes, Index body) {
  state.detected = state.only_stepped = false;
  state.disturbed_bodies.push_back(body);
  state.rest_times[body] = 0;
  if (state.statuses[body] != Status::asleep) return;
  queue_island_of(state, body);
  wake_body(state, body);
  sleepers_changed(indexes);
}

void disturb_all(WorldState& state, PieceIndexes& indexes) {
  for (Index body = 0; body < state.statuses.size(); ++body)
    if (state.statuses[body] == Status::asleep) disturb(state, indexes, body);
  state.detected = state.only_stepped = false;
}

void update_rest_time(WorldState& state, Index body) {
  const BodyShape& shape = state.geometry->bodies[body];
  const Settings& settings = state.settings;
  const double reach = std::max(shape.swing_reach, shape.thickest);
  const auto speed_of = [&](const Twist& motion) {
    return length(motion.linear) + std::abs(motion.angular) * reach;
  };
  // Being pushed out of an overlap moves a body without giving it speed.
  const double speed =
      std::max(speed_of(state.velocities[body]), speed_of(state.moves[body]) / (2 * settings.dt));
  const bool still = shape.type == BodyType::kinematic ? speed == 0 : speed < settings.sleep_speed();
  state.rest_times[body] = still ? state.rest_times[body] + static_cast<float>(settings.dt) : 0;
}

void Sleep::wake_disturbed(WorldState& state, PieceIndexes& indexes) {
  std::vector<Index>& disturbed = state.disturbed_bodies;
  if (disturbed.empty()) return;
  std::sort(disturbed.begin(), disturbed.end());
  const auto is_disturbed = [&](Index body) {
    return std::binary_search(disturbed.begin(), disturbed.end(), body);
  };
  for (const Contact& contact : state.resting_contacts) {
    if (!is_disturbed(contact.body_a) && !is_disturbed(contact.body_b)) continue;
    queue_island_of(state, contact.body_a);
    queue_island_of(state, contact.body_b);
  }
  // No pair is sought between a static body and a sleeping one, so one that was put there must look.
  for (const Index body : disturbed) {
    if (state.statuses[body] != Status::fixed) continue;
    const BodyShape& shape = state.geometry->bodies[body];
    hits_.clear();
    for (Index piece = shape.first_piece; piece < shape.first_piece + shape.piece_count; ++piece) {
      UnpackedHull room;
      indexes.sleeping(state).query(
          state.posed(piece, room).bounds().grown(state.settings.speculative_margin()), hits_);
    }
    for (const Index hit : hits_) queue_island_of(state, state.geometry->pieces[hit].body);
  }
  disturbed.clear();
  wake_islands(state, indexes);
}

void Sleep::wake_touched(WorldState& state, PieceIndexes& indexes) {
  if (indexes.sleeping(state).bodies().empty()) return;
  for (const Contact& contact : state.contacts) {
    if (contact.sensor) continue;
    queue_island_of(state, contact.body_a);
    queue_island_of(state, contact.body_b);
  }
  if (state.settings.ccd)
    for (const Index piece : indexes.awake(state).kinematic_pieces()) queue_overrun(state, indexes, piece);
  wake_islands(state, indexes);
}

void Sleep::queue_overrun(WorldState& state, PieceIndexes& indexes, Index kinematic_piece) {
  const Piece& piece = state.geometry->pieces[kinematic_piece];
  const BodyShape& shape = state.geometry->bodies[piece.body];
  const Twist& velocity = state.velocities[piece.body];
  const Twist move{velocity.linear * state.settings.dt, velocity.angular * state.settings.dt};
  const double travel = length(move.linear) + swing_of(shape, move.angular);
  if (travel == 0) return;
  hits_.clear();
  indexes.sleeping(state).query(swept_box(shape, move, indexes.awake(state).box_of(kinematic_piece)), hits_);
  for (const Index hit : hits_) {
    const Piece& sleeper = state.geometry->pieces[hit];
    if (sleeper.type != BodyType::dynamic || sleeper.sensor || !state.may_meet(piece, sleeper) ||
        travel <= 0.5 * sleeper.inner)
      continue;
    UnpackedHull room;
    UnpackedHull sleeper_room;
    const PosedConvex still = state.posed(hit, sleeper_room);
    if (time_of_impact(state.posed(kinematic_piece, room).shape, sweep_of(state, piece, move), still.shape,
                       {still.pose, {}, 0, still.pose.position}, 0, state.settings.slop()))
      queue_island_of(state, sleeper.body);
  }
}

void Sleep::wake_islands(WorldState& state, PieceIndexes& indexes) {
  std::vector<std::uint32_t>& islands = state.waking_islands;
  if (islands.empty()) return;
  std::sort(islands.begin(), islands.end());
  for (Index body = 0; body < state.statuses.size(); ++body)
    if (state.statuses[body] == Status::asleep &&
        std::binary_search(islands.begin(), islands.end(), state.islands[body]))
      wake_body(state, body);
  islands.clear();
  sleepers_changed(indexes);
  refile_contacts(state);
}

void Sleep::settle(WorldState& state, PieceIndexes& indexes) {
  if (!state.settings.sleep || state.settings.detect_only) return;
  const std::span<const Index> awake = indexes.awake_bodies(state);
  const auto is_tired = [&](Index body) { return state.rest_times[body] >= seconds_to_sleep; };
  if (std::none_of(awake.begin(), awake.end(), is_tired)) return;

  resize_for_overwrite(parents_, state.statuses.size());
  for (const Index body : awake) parents_[body] = body;
  for (const Contact& contact : state.contacts) {
    if (contact.sensor || state.statuses[contact.body_a] != Status::awake ||
        state.statuses[contact.body_b] != Status::awake)
      continue;
    const Index a = root_of(contact.body_a);
    const Index b = root_of(contact.body_b);
    parents_[std::max(a, b)] = std::min(a, b);
  }
  restless_.assign(state.statuses.size(), false);
  for (const Index body : awake)
    if (!is_tired(body)) restless_[root_of(body)] = true;

  bool any_slept = false;
  for (const Index body : awake) {
    if (restless_[root_of(body)]) continue;
    state.statuses[body] = Status::asleep;
    state.islands[body] = state.geometry->bodies[root_of(body)].slot;
    state.velocities[body] = state.moves[body] = {};
    any_slept = true;
  }
  if (!any_slept) return;
  sleepers_changed(indexes);
  refile_contacts(state);
}

void Sleep::refile_contacts(WorldState& state) {
  resize_for_overwrite(merged_, state.contacts.size() + state.resting_contacts.size());
  std::merge(state.contacts.begin(), state.contacts.end(), state.resting_contacts.begin(),
             state.resting_contacts.end(), merged_.begin(),
             [](const Contact& p, const Contact& q) { return p.key < q.key; });
  state.contacts.clear();
  state.resting_contacts.clear();
  state.resting_collisions = 0;
  for (const Contact& contact : merged_) {
    const Status a = state.statuses[contact.body_a];
    const Status b = state.statuses[contact.body_b];
    if (a == Status::removed || b == Status::removed) continue;
    const bool resting = a != Status::awake && b != Status::awake;
    (resting ? state.resting_contacts : state.contacts).push_back(contact);
    state.resting_collisions += resting && state.is_colliding(contact) ? 1 : 0;
  }
}

Index Sleep::root_of(Index body) {
  for (; parents_[body] != body; body = parents_[body]) parents_[body] = parents_[parents_[body]];
  return body;
}

}  // namespace sat
