#pragma once

#include "core/geometry/convex.hpp"
#include "core/geometry/projection.hpp"
#include "core/geometry/shape.hpp"

namespace sat {

// A convex piece where it stands.
struct PosedConvex {
  ConvexView shape;
  Pose pose;

  Aabb bounds() const {
    Aabb box;
    for (const Vec2 vertex : shape.vertices) box.include(pose.apply(vertex));
    return box.grown(shape.radius);
  }

  // On a unit axis, measured from `origin`. The axis is taken to the piece, which is cheaper than the
  // reverse.
  Projection<double> projected(Vec2 axis, Vec2 origin) const {
    return project(shape.vertices, shape.radius, pose.rotation.undo(axis), pose.undo(origin));
  }

  // Its corner, or the two ends of its edge, that lies furthest along a unit direction.
  Segment face(Vec2 direction) const;
};

// How far B must move along a unit direction before its shadow is clear of A's.
inline double overlap_along(const PosedConvex& a, const PosedConvex& b, Vec2 direction) {
  return a.projected(direction, a.pose.position).max - b.projected(direction, a.pose.position).min;
}

}  // namespace sat
