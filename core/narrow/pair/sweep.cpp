#include "core/narrow/pair/sweep.hpp"

#include "core/geometry/posed_convex.hpp"
#include "core/narrow/pair/piece_tree.hpp"
#include "core/narrow/pair/prepared_pair.hpp"
#include "core/narrow/pair/trace.hpp"
#include "core/narrow/separation.hpp"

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

constexpr double never_meet = 2;

// Two shapes and their motions, in one frame.
struct SweptPair {
  SweptPair(const PlacedShape& a, const Motion& motion_a, const PlacedShape& b, const Motion& motion_b,
            double epsilon)
      : pair(a, b, {.epsilon = epsilon}),
        sweep_a(sweep_in_frame(pair.a, motion_a, pair.origin)),
        sweep_b(sweep_in_frame(pair.b, motion_b, pair.origin)),
        tolerance(1e-11 * smaller_size(pair.a.bounds, pair.b.bounds)) {}

  double time_of_gap(ConvexView p, ConvexView q, double gap) const {
    return time_of_impact(p, sweep_a, q, sweep_b, gap, tolerance).value_or(never_meet);
  }

  // No two pieces meet sooner than boxes that hold them and move with them.
  void search(PieceTree::Visit visit) const {
    const auto bound = [&](const Aabb& p, const Aabb& q) {
      return time_of_gap({corners_of_box(p)}, {corners_of_box(q)}, pair.epsilon);
    };
    PieceTree(boxes_of_pieces(pair.a.pieces))
        .search(PieceTree(boxes_of_pieces(pair.b.pieces)), bound, 1, visit);
  }

  bool any_pieces(FunctionRef<bool(ConvexView, ConvexView)> test) const {
    bool found = false;
    search([&](std::size_t i, std::size_t j) {
      found = test(pair.a.pieces[i].view(), pair.b.pieces[j].view());
      return found ? -1.0 : 1.0;
    });
    return found;
  }

  PreparedPair pair;
  Sweep sweep_a;
  Sweep sweep_b;
  double tolerance;  // as fine as doubles can reliably get, so that `toi` is good to ten digits
};

bool is_wire(ConvexView piece) { return piece.radius == 0 && piece.vertices.size() <= 2; }

// Whether `other` is clear of the segment's line, on one side at first and on the other at last.
bool changes_sides(ConvexView wall, const Sweep& own, ConvexView other, const Sweep& sweep,
                   double clearance) {
  if (wall.normals.empty()) return false;
  const auto side_at = [&](double time) {
    const Pose pose = own.at(time);
    const auto shadow = PosedConvex{other, sweep.at(time)}.projected(pose.rotation.apply(wall.normals[0]),
                                                                     pose.apply(wall.vertices[0]));
    return int{shadow.min > clearance} - int{shadow.max < -clearance};
  };
  return side_at(0) * side_at(1) < 0;
}

double width_along(const PreparedShape& shape, Vec2 axis) {
  if (shape.concave()) return shape.bounds.longest_side();
  const auto shadow = PosedConvex{shape.pieces[0].view(), {}}.projected(axis, {});
  return shadow.max - shadow.min;
}

}  // namespace

bool sweep_blocked(const PlacedShape& a, const Motion& motion_a, const PlacedShape& b, const Motion& motion_b,
                   double epsilon) {
  SweptPair swept(a, motion_a, b, motion_b, epsilon);
  const PreparedPair& pair = swept.pair;
  const Vec2 travel = motion_a.translation - motion_b.translation;
  const double extent = pair.a.bounds.longest_side() + pair.b.bounds.longest_side() + length(travel);
  const double depth = std::max({epsilon, 100 * swept.tolerance, 1e-13 * extent});
  const auto overlap = [&](ConvexView p, ConvexView q) {
    return swept.time_of_gap(p, q, -depth) != never_meet;
  };
  if (swept.any_pieces(overlap)) return true;

  // What has no width can pass through a segment, or along a cut between pieces, with no depth at all. It
  // has gone through, and not past, if it still does so when set a little to either side.
  const Vec2 across = unit_or(left_perp(travel), {1, 0});
  const bool narrow = std::min(width_along(pair.a, across), width_along(pair.b, across)) <= 2 * depth;
  const auto passes = [&](ConvexView p, ConvexView q) {
    if (!is_wire(p) || !is_wire(q)) return narrow && overlap(p, q);
    return swept.time_of_gap(p, q, 0) != never_meet &&
           (changes_sides(p, swept.sweep_a, q, swept.sweep_b, depth) ||
            changes_sides(q, swept.sweep_b, p, swept.sweep_a, depth));
  };
  const Sweep straight = swept.sweep_a;
  return std::ranges::all_of(std::array{-4 * depth, 4 * depth}, [&](double aside) {
    swept.sweep_a.start.position = straight.start.position + across * aside;
    swept.sweep_a.pivot = straight.pivot + across * aside;
    return swept.any_pieces(passes);
  });
}

std::optional<Impact> sweep_pair(const PlacedShape& a, const Motion& motion_a, const PlacedShape& b,
                                 const Motion& motion_b, double epsilon) {
  const PairOptions options{.epsilon = epsilon};
  if (pair_collides(a, b, options)) {
    const PairAnswer now = test_pair(a, b, options);
    return Impact{0, now.normal, now.points.front()};
  }

  const SweptPair swept(a, motion_a, b, motion_b, epsilon);
  const PreparedPair& pair = swept.pair;
  // Shapes meet when their gap closes. If it only dips within EPSILON, they meet as it does so.
  const auto contact = [&](ConvexView p, ConvexView q) {
    const double within = swept.time_of_gap(p, q, epsilon);
    if (within == never_meet) return never_meet;
    const double closed = swept.time_of_gap(p, q, 0);
    if (closed == never_meet) return within;
    const double between = (within + closed) / 2;
    const bool one_approach = separation_of(p, swept.sweep_a.at(between), q, swept.sweep_b.at(between)).gap <=
                              epsilon + swept.tolerance;
    return one_approach ? closed : within;
  };

  PiecePair first;
  double time = never_meet;
  swept.search([&](std::size_t i, std::size_t j) {
    const double found = contact(pair.a.pieces[i].view(), pair.b.pieces[j].view());
    if (found < time) first = {i, j};
    time = std::min(time, found);
    return std::min(time, 1.0);
  });
  if (time == never_meet) return std::nullopt;
  const Separation then = separation_of(pair.a.pieces[first.a].view(), swept.sweep_a.at(time),
                                        pair.b.pieces[first.b].view(), swept.sweep_b.at(time));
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
