#include "core/dynamics/continuous.hpp"

#include "core/dynamics/stopping_time.hpp"
#include "core/support/parallel.hpp"

namespace sat {
namespace {

constexpr float embedded_depth = std::numeric_limits<float>::infinity();

Aabb swept_box_of(const WorldState& state, const PieceIndex& awake, Index piece) {
  const Index body = state.geometry->pieces[piece].body;
  return swept_box(state.geometry->bodies[body], state.moves[body], awake.box_of(piece));
}

// The velocity holds the speed that the whole move would have gained by falling. Left so, every bounce would
// go higher than the last.
void take_back_fall(const Settings& settings, Vec2 lost_move, Vec2& velocity) {
  const double pull = length(settings.gravity);
  if (pull == 0) return;
  const Vec2 down = settings.gravity / pull;
  const double speed = dot(velocity, down);
  if (std::abs(speed) < settings.bounce_speed()) return;
  const double earned = std::sqrt(std::max(0.0, speed * speed - 2 * dot(settings.gravity, lost_move)));
  const double most = pull * settings.dt;
  velocity += down * std::clamp(std::copysign(earned, speed) - speed, -most, most);
}

ImpactView cut_move(WorldState& state, Index body, double time, Index obstacle) {
  Twist& move = state.moves[body];
  const ImpactView impact{state.id_of(body),
                          state.id_of(obstacle),
                          {state.poses[body], move.linear, move.angular, state.center_of(body)},
                          time};
  take_back_fall(state.settings, move.linear * (1 - time), state.velocities[body].linear);
  move = {move.linear * time, move.angular * time};
  return impact;
}

// How something that is fixed to the carrier moves from `time` on, if it is then at `point`.
Twist ride_on(const WorldState& state, Index carrier, Vec2 point, double time) {
  const Twist& move = state.moves[carrier];
  const Vec2 arm = point - (state.center_of(carrier) + move.linear * time);
  const double turn = move.angular * (1 - time);
  return {move.linear * (1 - time) + (Rotation::from_angle(turn).apply(arm) - arm), turn};
}

}  // namespace

void Continuous::SweptPieces::file(const WorldState& state, const PieceIndex& awake,
                                   std::span<const Index> chosen) {
  pieces.assign(chosen.begin(), chosen.end());
  if (pieces.empty()) return;
  resize_for_overwrite(ids, pieces.size());
  resize_for_overwrite(boxes, pieces.size());
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    ids[i] = state.geometry->pieces[pieces[i]].proxy_id;
    boxes[i] = swept_box_of(state, awake, pieces[i]);
  }
  // Not the one in the settings, whose cell size is chosen for other boxes.
  if (!broad_phase) broad_phase = make_broad_phase({});
  broad_phase->update(boxes, ids, state.settings.threads);
}

void Continuous::run(WorldState& state, PieceIndexes& piece_indexes, std::span<const Index> anchored) {
  const Settings& settings = state.settings;
  const bool sweeping = settings.ccd && !settings.detect_only && settings.overrides->continuous;
  if (sweeping) measure_depths(state, anchored);
  state.impacts.clear();
  state.stats.swept = 0;
  if (!sweeping) return;

  const CurrentIndexes indexes = CurrentIndexes::of_world(state, piece_indexes);
  kinematic_.file(state, indexes.awake, indexes.awake.kinematic_pieces());
  constexpr std::size_t groups_per_chunk = 8;
  chunks_.resize(chunk_count(indexes.awake.groups().size(), groups_per_chunk));
  parallel_chunks(settings.threads, indexes.awake.groups().size(), groups_per_chunk, [&](Chunk chunk) {
    ChunkResult& result = chunks_[chunk.index];
    result.impacts.clear();
    result.impacts.reserve(16);
    result.nearby.reserve(16);
    result.swept = 0;
    for (std::size_t group = chunk.begin; group < chunk.end; ++group)
      sweep_group(state, group, indexes, result);
  });
  for (const ChunkResult& result : chunks_) state.stats.swept += result.swept;

  // A body that has been stopped lies in the way of others that would have missed it.
  constexpr int most_rounds = 4;
  for (int round = 0; round < most_rounds && state.geometry->bullets > 0 && !chunks_.empty(); ++round) {
    all_awake_.file(state, indexes.awake, indexes.awake.pieces());
    if (!stop_bullets(state, indexes, chunks_.back())) break;
  }
  for (const ChunkResult& result : chunks_)
    state.impacts.insert(state.impacts.end(), result.impacts.begin(), result.impacts.end());
}

void Continuous::measure_depths(const WorldState& state, std::span<const Index> anchored) {
  for (const Index body : with_depth_) depths_[body] = {};
  depths_.resize(state.statuses.size());
  resize_for_overwrite(with_depth_, anchored.size());
  for (std::size_t i = 0; i < anchored.size(); ++i) {
    const Contact& contact = state.contacts[anchored[i]];
    with_depth_[i] = contact.a_is_dynamic ? contact.body_a : contact.body_b;
    float& depth = contact.driven ? depths_[with_depth_[i]].in_kinematic : depths_[with_depth_[i]].in_static;
    depth = std::max(depth, contact.embedded ? embedded_depth : -contact.separation());
  }
  for (const ImpactView& impact : state.impacts) {
    with_depth_.push_back(state.geometry->slots[impact.body.index].body);
    depths_[with_depth_.back()].unknown = true;
  }
}

// Sweeps the bodies whose first piece is in the group, unless nothing lies within their reach.
void Continuous::sweep_group(WorldState& state, std::size_t group, const CurrentIndexes& indexes,
                             ChunkResult& result) const {
  const std::span<const Index> bodies = indexes.awake.bodies_starting_in(group);
  if (bodies.empty()) return;
  const PieceIndex::Group& around = indexes.awake.groups()[group];
  double shift = 0;
  double turn = 0;
  for (const Index body : bodies) {
    const Twist& move = state.moves[body];
    shift = std::max(shift, std::max(std::abs(move.linear.x), std::abs(move.linear.y)));
    turn = std::max(turn, std::abs(move.angular));
  }
  const Aabb reach = around.box.grown(shift + std::min(turn, 2.0) * around.swing_reach);

  const auto is_clear = [&](const PieceIndex& index) {
    return index.list_if_few(reach, result.nearby) && result.nearby.empty();
  };
  const bool sleepers_stop = state.geometry->bullets > 0 || !indexes.sleeping.kinematic_pieces().empty();
  const bool clear = is_clear(indexes.fixed) && (!sleepers_stop || is_clear(indexes.sleeping));
  result.carriers.clear();
  if (!kinematic_.pieces.empty()) kinematic_.broad_phase->query(reach, result.carriers);
  const bool any_carrier = !result.carriers.empty();
  constexpr std::size_t few = 8;
  if (result.carriers.size() > few) result.carriers.clear();

  // Only the last body can reach beyond the group's box.
  const std::size_t within = bodies.size() - (around.spills ? 1 : 0);
  for (const Index body : bodies.first(clear && !any_carrier ? 0 : within)) {
    if (!clear) stop_at_resting(state, body, indexes, result);
    if (any_carrier) ride_carriers(state, body, indexes, result.carriers, result);
  }
  if (!around.spills) return;
  stop_at_resting(state, bodies.back(), indexes, result);
  if (!kinematic_.pieces.empty()) ride_carriers(state, bodies.back(), indexes, {}, result);
}

void Continuous::stop_at_resting(WorldState& state, Index body, const CurrentIndexes& indexes,
                                 ChunkResult& result) const {
  const BodyShape& shape = state.geometry->bodies[body];
  const Depths depths = depths_[body];
  // A body inside a solid must pass through its pieces to get out.
  const auto outruns = [&](float depth) {
    return depth != embedded_depth && (depths.unknown || is_fast(shape, state.moves[body], depth));
  };
  const bool at_static = outruns(depths.in_static);
  const bool at_kinematic = !indexes.sleeping.kinematic_pieces().empty() && outruns(depths.in_kinematic);
  if (shape.type != BodyType::dynamic || (!at_static && !at_kinematic)) return;
  ++result.swept;
  const auto stops = [&](const Piece& other) {
    if (other.type == BodyType::kinematic) return at_kinematic;
    return at_static &&
           (other.type == BodyType::fixed || shape.bullet || state.geometry->bodies[other.body].bullet);
  };
  Hit hit;
  for (Index index = shape.first_piece; index < shape.first_piece + shape.piece_count; ++index) {
    const Piece& piece = state.geometry->pieces[index];
    if (piece.sensor) continue;
    const Aabb box = swept_box_of(state, indexes.awake, index);
    result.nearby.clear();
    indexes.fixed.query(box, result.nearby);
    if (state.geometry->bullets > 0 || at_kinematic) indexes.sleeping.query(box, result.nearby);
    for (const Index other_index : result.nearby) {
      const Piece& other = state.geometry->pieces[other_index];
      if (!stops(other) || other.sensor || !state.may_meet(piece, other)) continue;
      const float depth = other.type == BodyType::kinematic ? depths.in_kinematic : depths.in_static;
      hit.keep_earlier(stopping_time(state, indexes, index, other_index, depth), other.body);
    }
  }
  if (hit.time < 1) result.impacts.push_back(cut_move(state, body, hit.time, hit.obstacle));
}

void Continuous::ride_carriers(WorldState& state, Index body, const CurrentIndexes& indexes,
                               std::span<const std::uint32_t> near, ChunkResult& result) const {
  if (state.geometry->bodies[body].type != BodyType::dynamic || depths_[body].in_kinematic == embedded_depth)
    return;
  // One carrier may take it into another. Between two that close on it, it must give way somewhere.
  constexpr int most_carriers = 3;
  Index carrier = no_index;
  for (int round = 0; round < most_carriers; ++round) {
    const Hit hit = first_carrier(state, body, indexes, near, carrier, result);
    if (hit.time >= 1) break;
    // A body that is fast by itself has been counted.
    if (round == 0 && !is_fast(state.geometry->bodies[body], state.moves[body], 0)) ++result.swept;
    carrier = hit.obstacle;
    result.impacts.push_back(cut_move(state, body, hit.time, carrier));
    Twist& move = state.moves[body];
    const Twist ride = ride_on(state, carrier, state.center_of(body) + move.linear, hit.time);
    move = {move.linear + ride.linear, move.angular + ride.angular};
    near = {};
  }
  // A static wall has the last word.
  if (carrier != no_index) stop_at_resting(state, body, indexes, result);
}

Continuous::Hit Continuous::first_carrier(const WorldState& state, Index body, const CurrentIndexes& indexes,
                                          std::span<const std::uint32_t> near, Index ignored,
                                          ChunkResult& result) const {
  const BodyShape& shape = state.geometry->bodies[body];
  const Twist& move = state.moves[body];
  const float depth = depths_[body].in_kinematic;
  // Contacts vouch only for the move that the solver gave.
  const bool just_cut = !result.impacts.empty() && result.impacts.back().body == state.id_of(body);
  Hit hit;
  for (Index index = shape.first_piece; index < shape.first_piece + shape.piece_count; ++index) {
    const Piece& piece = state.geometry->pieces[index];
    if (piece.sensor) continue;
    const Aabb box = swept_box_of(state, indexes.awake, index);
    result.nearby.clear();
    if (near.empty()) kinematic_.broad_phase->query(box, result.nearby);
    for (const std::uint32_t proxy : near.empty() ? result.nearby : near) {
      const Piece& other = state.geometry->pieces[kinematic_.pieces[proxy]];
      if (!box.overlaps(kinematic_.boxes[proxy]) || other.body == ignored || !state.may_meet(piece, other))
        continue;
      // It is the move as the carrier sees it that can take the body through.
      const Twist ride = ride_on(state, other.body, state.center_of(body), 0);
      if (just_cut || depths_[body].unknown ||
          is_fast(shape, {move.linear - ride.linear, move.angular - ride.angular}, depth))
        hit.keep_earlier(stopping_time(state, indexes, index, kinematic_.pieces[proxy], depth), other.body);
    }
  }
  return hit;
}

void Continuous::find_bullet_hits(const WorldState& state, const CurrentIndexes& indexes, std::size_t proxy) {
  const Geometry& geometry = *state.geometry;
  const Index index = all_awake_.pieces[proxy];
  const Piece& piece = geometry.pieces[index];
  near_bullet_.clear();
  all_awake_.broad_phase->query(all_awake_.boxes[proxy], near_bullet_);
  for (const std::uint32_t near : near_bullet_) {
    const Index other_index = all_awake_.pieces[near];
    const Piece& other = geometry.pieces[other_index];
    if (other.type != BodyType::dynamic || other.sensor || !state.may_meet(piece, other) ||
        (geometry.bodies[other.body].bullet && other_index > index))
      continue;
    const double closing = length(state.moves[piece.body].linear - state.moves[other.body].linear) +
                           swing_of(state, piece.body) + swing_of(state, other.body);
    if (closing <= 0.5 * piece.inner) continue;
    const double time = stopping_time(state, indexes, index, other_index, 0);
    hits_[piece.body].keep_earlier(time, other.body);
    // A slow body goes on: it cannot overrun the bullet, and a hail of them must not hold it up.
    if (is_fast(geometry.bodies[other.body], state.moves[other.body], 0))
      hits_[other.body].keep_earlier(time, piece.body);
  }
}

bool Continuous::stop_bullets(WorldState& state, const CurrentIndexes& indexes, ChunkResult& result) {
  const PieceIndex& awake = indexes.awake;
  const Geometry& geometry = *state.geometry;
  resize_for_overwrite(hits_, state.statuses.size());
  for (const Index body : awake.bodies()) hits_[body] = {};
  for (std::size_t proxy = 0; proxy < awake.pieces().size(); ++proxy) {
    const Piece& piece = geometry.pieces[awake.pieces()[proxy]];
    if (geometry.bodies[piece.body].bullet && !piece.sensor) find_bullet_hits(state, indexes, proxy);
  }

  bool any_cut = false;
  for (const Index body : awake.bodies()) {
    const Hit hit = hits_[body];
    if (hit.time >= 1) continue;
    any_cut = any_cut || hit.time < 0.99;
    result.impacts.push_back(cut_move(state, body, hit.time, hit.obstacle));
    // A wall that it would have outrun may now overrun it.
    if (!kinematic_.pieces.empty()) ride_carriers(state, body, indexes, {}, result);
  }
  return any_cut;
}

}  // namespace sat
