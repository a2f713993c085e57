#include "core/analysis/motion/tunneling.hpp"

#include <algorithm>
#include <cmath>

#include "core/geometry/projection.hpp"
#include "core/narrow/separation.hpp"

namespace sat::motion {
namespace {

// A body's steady motion between two poses: the shorter turn, about a point of it that moves straight.
Sweep steady_motion(const BodyPassage& body, Vec2 local_pivot) {
  const Rotation turn = body.from.relative(body.to).rotation;
  const Vec2 pivot = body.from.apply(local_pivot);
  return {body.from, body.to.apply(local_pivot) - pivot, std::atan2(turn.sin, turn.cos), pivot};
}

// Inside the body, which a concave body's centroid need not be.
Vec2 middle_of(std::span<const Convex> pieces) {
  AreaMoments largest = moments_of(pieces.front().view());
  for (const Convex& piece : pieces.subspan(1))
    if (const AreaMoments moments = moments_of(piece.view()); moments.area > largest.area) largest = moments;
  return largest.centroid;
}

// From the pieces to the segment between two points of their frame.
double gap_to_path(std::span<const Convex> pieces, Vec2 from, Vec2 to) {
  const Convex path = make_convex(from == to ? std::vector{from} : std::vector{from, to});
  double least = HUGE_VAL;
  for (const Convex& piece : pieces)
    least = std::min(least, separation_of(piece.view(), {}, path.view(), {}).gap);
  return least;
}

// Of a path that meets the pieces: steps forward by the clearance, which can never overshoot.
Vec2 first_touch(std::span<const Convex> pieces, Vec2 from, Vec2 to) {
  const Vec2 heading = unit_or(to - from, Vec2{});
  for (int step = 0; step < 12; ++step) from += heading * std::max(0.0, gap_to_path(pieces, from, from));
  return from;
}

double least_gap(const BodyPassage& a, const Pose& pose_a, const BodyPassage& b, const Pose& pose_b) {
  double least = HUGE_VAL;
  for (const Convex& piece_a : a.pieces)
    for (const Convex& piece_b : b.pieces)
      least = std::min(least, separation_of(piece_a.view(), pose_a, piece_b.view(), pose_b).gap);
  return least;
}

double width_along(std::span<const Convex> pieces, Vec2 direction) {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const Convex& piece : pieces) {
    const Projection<double> shadow = project<double>(piece.vertices, piece.radius, direction);
    low = std::min(low, shadow.min);
    high = std::max(high, shadow.max);
  }
  return high - low;
}

}  // namespace

std::optional<Vec2> passed_through(const BodyPassage& mover, const BodyPassage& obstacle) {
  if (mover.pieces.empty() || obstacle.pieces.empty()) return std::nullopt;
  const Vec2 middle = middle_of(mover.pieces);
  const Vec2 start = obstacle.from.undo(mover.from.apply(middle));
  const Vec2 end = obstacle.to.undo(mover.to.apply(middle));
  const double travel = length(end - start);
  const double rounding = 1e-9 * travel;
  // A middle that is clear of the obstacle by more than it travels cannot reach it.
  const double clearance = gap_to_path(obstacle.pieces, start, start);
  if (clearance <= rounding || clearance > travel) return std::nullopt;
  if (gap_to_path(obstacle.pieces, end, end) <= rounding) return std::nullopt;

  // Seen from an obstacle that turns, the path is curved.
  const Sweep path = steady_motion(mover, middle);
  const Sweep frame =
      steady_motion(obstacle, obstacle.from == obstacle.to ? Vec2{} : moments_of(obstacle.pieces).centroid);
  // A straight leg for each eighth of a radian.
  const int legs = 1 + static_cast<int>(std::abs(frame.rotation) * 8);
  std::optional<Vec2> crossing;
  Vec2 from = start;
  for (int leg = 1; leg <= legs && !crossing; ++leg) {
    const double time = static_cast<double>(leg) / legs;
    const Vec2 to = frame.at(time).undo(path.pivot + path.translation * time);
    if (gap_to_path(obstacle.pieces, from, to) <= rounding)
      crossing = frame.at(time).apply(first_touch(obstacle.pieces, from, to));
    from = to;
  }
  if (!crossing) return std::nullopt;

  // A body that was deep in the obstacle already has waded through, and its contacts tell that story.
  const Vec2 heading = mover.from.rotation.undo(obstacle.from.rotation.apply((end - start) / travel));
  const double width = width_along(mover.pieces, heading);
  const double gap_before = least_gap(mover, mover.from, obstacle, obstacle.from);
  if (gap_before < -0.1 * width - rounding) return std::nullopt;
  if (travel < width && least_gap(mover, mover.to, obstacle, obstacle.to) < 0) return std::nullopt;
  return crossing;
}

}  // namespace sat::motion
