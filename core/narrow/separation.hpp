// Distance and time of impact between convex pieces. The step calls these from several threads, so
// they use no libm trigonometry and, once warm, do not allocate.
#pragma once

#include <optional>

#include "core/geometry/convex.hpp"
#include "core/geometry/pose.hpp"

namespace sat {

struct Separation {
  double gap = 0;  // the distance; minus the depth when they overlap
  Vec2 normal{};   // always a unit vector, from A to B
  Vec2 point_a{};  // the nearest, or deepest, point on each surface
  Vec2 point_b{};
};

// By GJK, then EPA if the cores overlap. In the world's frame.
Separation separation_of(ConvexView a, const Pose& pose_a, ConvexView b, const Pose& pose_b);

// The first time in [0, 1] at which the gap falls to `target`, or to within `tolerance` above it.
// Never later than the true time. A negative target allows that much overlap.
std::optional<double> time_of_impact(ConvexView a, const Sweep& sweep_a, ConvexView b, const Sweep& sweep_b,
                                     double target, double tolerance);

}  // namespace sat
