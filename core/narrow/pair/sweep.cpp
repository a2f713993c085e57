#include "core/narrow/pair/sweep.hpp"

#include "core/narrow/pair/piece_tree.hpp"
#include "core/narrow/pair/prepared_pair.hpp"
#include "core/narrow/pair/trace.hpp"

namespace sat {
namespace {

Sweep sweep_in_frame(const PreparedShape& shape, const Motion& motion, Vec2 origin) {
  return {{},
          motion.translation,
          motion.rotation,
          motion.pivot ? *motion.pivot - origin : moments_of(shape.pieces).centroid};
}

std::array<Vec2, 4> corners_of_box(const Aabb& box) {
  return {box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}};
}

}  // namespace

std::optional<Impact> sweep_pair(const PlacedShape& a, const Motion& motion_a, const PlacedShape& b,
                                 const Motion& motion_b, double epsilon) {
  const PairOptions options{.epsilon = epsilon};
  if (pair_collides(a, b, options)) {
    const PairAnswer now = test_pair(a, b, options);
    return Impact{0, now.normal, now.points.front()};
  }

  const PreparedPair pair(a, b, options);
  const Sweep sweep_a = sweep_in_frame(pair.a, motion_a, pair.origin);
  const Sweep sweep_b = sweep_in_frame(pair.b, motion_b, pair.origin);
  // As fine as doubles can reliably get, so that `toi` is good to ten digits.
  const double tolerance = 1e-11 * smaller_size(pair.a.bounds, pair.b.bounds);
  constexpr double never = 2;
  const auto meeting = [&](ConvexView p, ConvexView q) {
    return time_of_impact(p, sweep_a, q, sweep_b, epsilon, tolerance).value_or(never);
  };

  // Shapes meet when their gap closes. If it only dips within EPSILON, they meet as it does so.
  const auto contact = [&](ConvexView p, ConvexView q) {
    const double within = meeting(p, q);
    if (within == never) return never;
    const std::optional<double> closed = time_of_impact(p, sweep_a, q, sweep_b, 0, tolerance);
    if (!closed) return within;
    const double between = (within + *closed) / 2;
    const bool one_approach =
        separation_of(p, sweep_a.at(between), q, sweep_b.at(between)).gap <= epsilon + tolerance;
    return one_approach ? *closed : within;
  };

  PiecePair first;
  double time = never;
  // No two pieces meet sooner than boxes that hold them and move with them.
  PieceTree(boxes_of_pieces(pair.a.pieces))
      .search(
          PieceTree(boxes_of_pieces(pair.b.pieces)),
          [&](const Aabb& p, const Aabb& q) { return meeting({corners_of_box(p)}, {corners_of_box(q)}); }, 1,
          [&](std::size_t i, std::size_t j) {
            const double found = contact(pair.a.pieces[i].view(), pair.b.pieces[j].view());
            if (found < time) first = {i, j};
            time = std::min(time, found);
            return std::min(time, 1.0);
          });
  if (time == never) return std::nullopt;
  const Separation then = separation_of(pair.a.pieces[first.a].view(), sweep_a.at(time),
                                        pair.b.pieces[first.b].view(), sweep_b.at(time));
  return Impact{time, then.normal + 0.0, (then.point_a + then.point_b) * 0.5 + pair.origin};
}

Transform transform_at(const PlacedShape& shape, const Motion& motion, double time) {
  const Vec2 pivot = motion.pivot ? *motion.pivot : centroid_of(shape);
  const Sweep sweep{shape.transform.pose(), motion.translation, motion.rotation, pivot};
  return {sweep.at(time).position, shape.transform.angle + motion.rotation * time, shape.transform.scale};
}

Vec2 centroid_of(const PlacedShape& shape) {
  return shape.transform.pose().apply(
      moments_of_shape(transformed(shape.shape, {{}, 0, shape.transform.scale})).centroid);
}

}  // namespace sat
