#include "core/dynamics/continuous.hpp"

#include "core/dynamics/one_way_contacts.hpp"
#include "core/narrow/separation.hpp"
#include "core/support/parallel.hpp"

namespace sat {
namespace {

constexpr float embedded_depth = std::numeric_limits<float>::infinity();

Sweep sweep_of(const WorldState& state, const Piece& piece) {
  const Twist& move = state.moves[piece.body];
  // Following more turns than this costs without bound, and the centre of mass is kept back either way.
  constexpr double most_turn = 16 * pi;
  return {state.pose_of(piece), move.linear, std::clamp(move.angular, -most_turn, most_turn),
          state.center_of(piece.body)};
}

// No point of the outline moves farther by the turn alone.
double swing_of(const WorldState& state, Index body) {
  return std::min(std::abs(state.moves[body].angular), 2.0) * state.geometry->bodies[body].swing_reach;
}

Aabb swept_box(const WorldState& state, Index index, const Aabb& start) {
  const Piece& piece = state.geometry->pieces[index];
  const Vec2 shift = state.moves[piece.body].linear;
  Aabb box = start;
  box.include(Aabb{start.min + shift, start.max + shift});
  return box.grown(swing_of(state, piece.body));
}

// Discrete contacts suffice while a body stays less than half way in.
bool is_fast(const WorldState& state, Index body, double depth) {
  const double travel = swing_of(state, body) + depth;
  const double limit = 0.5 * state.geometry->bodies[body].thinnest - travel;
  const Vec2 shift = state.moves[body].linear;
  return limit < 0 || dot(shift, shift) > limit * limit;
}

double center_stopping_time(const Piece& piece, const Sweep& sweep, const PosedConvex& obstacle,
                            const Sweep& obstacle_sweep, double slop) {
  const double distance = separation_of(centered_disc(0), sweep.start, obstacle.shape, obstacle.pose).gap;
  if (distance <= 0) return 1;
  // A centre that is nearer than it should be already may come only a little nearer, and then hardly at all.
  const double usual = std::max(0.25 * piece.inner, 0.1 * slop);
  const double keep = std::min(usual, distance * (distance > 0.05 * slop ? 0.9 : 0.999));
  return time_of_impact(centered_disc(0), sweep, obstacle.shape, obstacle_sweep, keep,
                        std::min(0.05 * slop, (distance - keep) / 2))
      .value_or(1);
}

// Whether a pair with a one-way piece goes through each other in this step. Their sweeps meet at `time`.
bool passes_one_way(const WorldState& state, const CurrentIndexes& indexes, Index index_a, Index index_b,
                    double time) {
  if (contact_between(state, index_a, index_b) != nullptr) return false;
  UnpackedHull room_a;
  UnpackedHull room_b;
  PosedConvex a = state.posed(index_a, room_a);
  PosedConvex b = state.posed(index_b, room_b);
  const double near = state.settings.slop() / 2;
  // So near, the narrow phase has had its say.
  if (separation_of(a.shape, a.pose, b.shape, b.pose).gap <= near) return true;
  const Sweep sweep_a = sweep_of(state, state.geometry->pieces[index_a]);
  const Sweep sweep_b = sweep_of(state, state.geometry->pieces[index_b]);
  // Just short of the touch, the gap still tells which side it is.
  const double touch = time_of_impact(a.shape, sweep_a, b.shape, sweep_b, near / 2, near / 2).value_or(time);
  a.pose = sweep_a.at(touch);
  b.pose = sweep_b.at(touch);
  const Vec2 normal = separation_of(a.shape, a.pose, b.shape, b.pose).normal;
  return !stops_arrival(state, indexes, index_a, a, b, normal) ||
         !stops_arrival(state, indexes, index_b, b, a, -normal) ||
         is_partly_through(state, indexes, index_a, index_b, normal) ||
         is_partly_through(state, indexes, index_b, index_a, -normal);
}

// When a piece must stop, as a share of its move: 1 if it need not. `depth` is how far it is in other things
// already.
double stopping_time(const WorldState& state, const CurrentIndexes& indexes, Index mover_index,
                     Index obstacle_index, double depth) {
  const Piece& piece = state.geometry->pieces[mover_index];
  const Piece& other = state.geometry->pieces[obstacle_index];
  const double slop = state.settings.slop();
  UnpackedHull mover_room;
  UnpackedHull obstacle_room;
  const PosedConvex mover = state.posed(mover_index, mover_room);
  const PosedConvex obstacle = state.posed(obstacle_index, obstacle_room);
  const Sweep sweep = sweep_of(state, piece);
  const Sweep other_sweep = sweep_of(state, other);

  // Stop a little way in, and deeper than it already rides, so that the next tile of a floor is no
  // obstacle. What is too thin for that stops just short.
  const double target = std::max(-(slop + depth), 0.1 * slop - 0.7 * piece.inner);
  const double tolerance = 0.05 * slop;
  // Most of what lies in a swept box is never reached: one of its edges stays between them.
  if (const BestEdge best = best_edge(obstacle, mover); !obstacle.shape.normals.empty()) {
    const Vec2 normal = obstacle.pose.rotation.apply(obstacle.shape.normals[best.edge]);
    const double closing = std::max(0.0, dot(other_sweep.translation - sweep.translation, normal)) +
                           swing_of(state, piece.body) + swing_of(state, other.body);
    if (best.separation - piece.radius - other.radius - closing > target + tolerance) return 1;
  }
  const std::optional<double> time =
      time_of_impact(mover.shape, sweep, obstacle.shape, other_sweep, target, tolerance);
  if (!time) return 1;
  if ((piece.one_way || other.one_way) && passes_one_way(state, indexes, mover_index, obstacle_index, *time))
    return 1;
  const double start_gap = separation_of(mover.shape, mover.pose, obstacle.shape, obstacle.pose).gap;
  // A tenth short of the margin, to be sure that the narrow phase saw the pair.
  if (start_gap > state.settings.speculative_margin() * 0.9) return *time;

  // The solver already has this contact, and the piece must be free to slide and roll on it. So it may
  // sink some way further, as long as its centre stays on this side for the contact to push it back.
  const double sunk = std::min(start_gap, 0.0) - std::max(4 * slop, 0.5 * piece.inner);
  const double sinks_at =
      time_of_impact(mover.shape, sweep, obstacle.shape, other_sweep, sunk, slop).value_or(1);
  // A thin part of a thick body, such as a fin, may sink past its own centre.
  if (piece.inner < 0.25F * state.geometry->bodies[piece.body].thickest) return sinks_at;
  return std::min(sinks_at, center_stopping_time(piece, sweep, obstacle, other_sweep, slop));
}

ImpactView cut_move(WorldState& state, Index body, double time, Index obstacle) {
  Twist& move = state.moves[body];
  const ImpactView impact{state.id_of(body),
                          state.id_of(obstacle),
                          {state.poses[body], move.linear, move.angular, state.center_of(body)},
                          time};
  move = {move.linear * time, move.angular * time};
  return impact;
}

}  // namespace

void Continuous::run(WorldState& state, PieceIndexes& piece_indexes, std::span<const Index> anchored) {
  const Settings& settings = state.settings;
  state.impacts.clear();
  state.stats.swept = 0;
  if (!settings.ccd || settings.detect_only || !settings.overrides->continuous) return;

  const CurrentIndexes indexes = CurrentIndexes::of_world(state, piece_indexes);
  measure_static_depths(state, anchored);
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
  for (const ChunkResult& result : chunks_) {
    state.impacts.insert(state.impacts.end(), result.impacts.begin(), result.impacts.end());
    state.stats.swept += result.swept;
  }

  if (state.geometry->bullets == 0) return;
  // A body that has been stopped lies in the way of others that would have missed it.
  constexpr int most_rounds = 4;
  for (int round = 0; round < most_rounds; ++round) {
    resize_for_overwrite(swept_boxes_, indexes.awake.pieces().size());
    for (std::size_t i = 0; i < swept_boxes_.size(); ++i)
      swept_boxes_[i] = swept_box(state, indexes.awake.pieces()[i], indexes.awake.boxes()[i]);
    if (!swept_phase_ || swept_options_ != settings.broad_phase) {
      swept_options_ = settings.broad_phase;
      swept_phase_ = make_broad_phase(swept_options_);
    }
    swept_phase_->update(swept_boxes_, indexes.awake.ids(), settings.threads);
    if (!stop_bullets(state, indexes)) break;
  }
}

void Continuous::measure_static_depths(const WorldState& state, std::span<const Index> anchored) {
  for (const Index body : with_depth_) static_depths_[body] = 0;
  static_depths_.resize(state.statuses.size());
  resize_for_overwrite(with_depth_, anchored.size());
  for (std::size_t i = 0; i < anchored.size(); ++i) {
    const Contact& contact = state.contacts[anchored[i]];
    with_depth_[i] = contact.a_is_dynamic ? contact.body_a : contact.body_b;
    float& depth = static_depths_[with_depth_[i]];
    if (!contact.driven) depth = std::max(depth, contact.embedded ? embedded_depth : -contact.separation());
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
  if (!around.spills && is_clear(indexes.fixed) &&
      (state.geometry->bullets == 0 || is_clear(indexes.sleeping)))
    return;
  for (const Index body : bodies) stop_at_resting(state, body, indexes, result);
}

void Continuous::stop_at_resting(WorldState& state, Index body, const CurrentIndexes& indexes,
                                 ChunkResult& result) const {
  const BodyShape& shape = state.geometry->bodies[body];
  const float depth = static_depths_[body];
  // A body inside a solid must pass through its pieces to get out.
  if (!is_fast(state, body, depth) || shape.type != BodyType::dynamic || depth == embedded_depth) return;
  ++result.swept;
  Hit hit;
  for (Index index = shape.first_piece; index < shape.first_piece + shape.piece_count; ++index) {
    const Piece& piece = state.geometry->pieces[index];
    if (piece.sensor) continue;
    const Aabb box = swept_box(state, index, indexes.awake.boxes()[indexes.awake.proxy_of(index)]);
    result.nearby.clear();
    indexes.fixed.query(box, result.nearby);
    if (state.geometry->bullets > 0) indexes.sleeping.query(box, result.nearby);
    for (const Index other_index : result.nearby) {
      const Piece& other = state.geometry->pieces[other_index];
      const bool stops = state.statuses[other.body] == Status::fixed || shape.bullet ||
                         state.geometry->bodies[other.body].bullet;
      if (!stops || other.sensor || !state.may_meet(piece, other)) continue;
      hit.keep_earlier(stopping_time(state, indexes, index, other_index, depth), other.body);
    }
  }
  if (hit.time < 1) result.impacts.push_back(cut_move(state, body, hit.time, hit.obstacle));
}

void Continuous::find_bullet_hits(const WorldState& state, const CurrentIndexes& indexes, std::size_t proxy) {
  const PieceIndex& awake = indexes.awake;
  const Geometry& geometry = *state.geometry;
  const Index index = awake.pieces()[proxy];
  const Piece& piece = geometry.pieces[index];
  near_bullet_.clear();
  swept_phase_->query(swept_boxes_[proxy], near_bullet_);
  for (const std::uint32_t near : near_bullet_) {
    const Index other_index = awake.pieces()[near];
    const Piece& other = geometry.pieces[other_index];
    if (other.sensor || !state.may_meet(piece, other) ||
        (geometry.bodies[other.body].bullet && other_index > index))
      continue;
    const double closing = length(state.moves[piece.body].linear - state.moves[other.body].linear) +
                           swing_of(state, piece.body) + swing_of(state, other.body);
    if (closing <= 0.5 * piece.inner) continue;
    const double time = stopping_time(state, indexes, index, other_index, 0);
    hits_[piece.body].keep_earlier(time, other.body);
    // A slow body goes on: it cannot overrun the bullet, and a hail of them must not hold it up.
    if (geometry.bodies[other.body].type == BodyType::dynamic && is_fast(state, other.body, 0))
      hits_[other.body].keep_earlier(time, piece.body);
  }
}

bool Continuous::stop_bullets(WorldState& state, const CurrentIndexes& indexes) {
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
    state.impacts.push_back(cut_move(state, body, hit.time, hit.obstacle));
    if (geometry.bodies[hit.obstacle].type != BodyType::kinematic) continue;
    // Nothing stops a kinematic body, so it carries the bullet for the rest of the step.
    const Twist& carrier = state.moves[hit.obstacle];
    const Vec2 pivot = state.center_of(hit.obstacle) + carrier.linear * hit.time;
    const Vec2 arm = state.center_of(body) + state.moves[body].linear - pivot;
    const double turn = carrier.angular * (1 - hit.time);
    state.moves[body].linear += carrier.linear * (1 - hit.time) + Rotation::from_angle(turn).apply(arm) - arm;
    state.moves[body].angular += turn;
  }
  return any_cut;
}

}  // namespace sat
