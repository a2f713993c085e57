#include "core/dynamics/stopping_time.hpp"

#include "core/dynamics/one_way_contacts.hpp"
#include "core/narrow/separation.hpp"

namespace sat {
namespace {

Sweep step_sweep(const WorldState& state, const Piece& piece) {
  return sweep_of(state, piece, state.moves[piece.body]);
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
  const Sweep sweep_a = step_sweep(state, state.geometry->pieces[index_a]);
  const Sweep sweep_b = step_sweep(state, state.geometry->pieces[index_b]);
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

}  // namespace

double stopping_time(const WorldState& state, const CurrentIndexes& indexes, Index mover_index,
                     Index obstacle_index, double depth) {
  const Piece& piece = state.geometry->pieces[mover_index];
  const Piece& other = state.geometry->pieces[obstacle_index];
  const double slop = state.settings.slop();
  UnpackedHull mover_room;
  UnpackedHull obstacle_room;
  const PosedConvex mover = state.posed(mover_index, mover_room);
  const PosedConvex obstacle = state.posed(obstacle_index, obstacle_room);
  const Sweep sweep = step_sweep(state, piece);
  const Sweep other_sweep = step_sweep(state, other);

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

}  // namespace sat
