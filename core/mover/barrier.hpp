// One obstacle, as a mover sees it.
//
// A mover only translates, so it can be shrunk to a point if each obstacle is swollen by its shape. The
// swollen obstacle is their Minkowski difference, here called a barrier. A position is the mover's offset
// from where it starts, an overlap is a point inside the barrier, and a sweep is a ray.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/geometry/posed_convex.hpp"

namespace sat::mover {

struct Obstacle {
  PosedConvex piece;            // where it stands at the end of the frame
  std::uint32_t id = 0;         // the pieces of one body share it
  std::optional<Vec2> one_way;  // a unit vector in the world, toward its solid side
  Vec2 motion{};                // how far it has moved in this frame, where the mover is
};

struct Gap {
  double distance = 0;  // minus the depth when they overlap
  Vec2 normal{};        // out of the obstacle
};

struct Approach {
  double time = 0;      // of the first touch, as a share of the travel
  double too_deep = 0;  // when the overlap would exceed the tolerance, were the travel to go on
  Vec2 normal{};
};

class Barrier {
 public:
  // An overlap up to `tolerance` counts as touching.
  Barrier(const PosedConvex& mover, const Obstacle& obstacle, double tolerance);

  Gap gap_at(Vec2 position) const;
  bool holds(Vec2 position) const {
    return bounds_.contains(position) && gap_at(position).distance < -tolerance_;
  }
  // None for a travel that misses, grazes or leaves. From inside, one that goes deeper enters at once.
  std::optional<Approach> entry(Vec2 from, Vec2 travel) const;
  // How far it is along a unit direction until the barrier is left for good.
  double exit_distance(Vec2 from, Vec2 direction) const;
  // Adds the normal of each surface that the position touches. A corner has two.
  void add_touching_normals(Vec2 position, std::vector<Vec2>& normals) const;

  // Of a one-way obstacle only: itself, about the mover's start.
  PosedConvex ledge() const { return {ledge_.view(), {}}; }
  const Aabb& bounds() const { return bounds_; }
  std::span<const Vec2> normals() const { return normals_; }

  std::uint32_t id;
  std::optional<Vec2> one_way;
  Vec2 motion;
  std::size_t place = 0;  // its obstacle's, in the list that the surroundings were given

 private:
  std::optional<Approach> enter_polygon(Vec2 from, Vec2 travel, double inset) const;
  std::optional<double> enter_rounded(Vec2 from, Vec2 travel, double radius) const;

  std::vector<Vec2> vertices_;  // counter-clockwise
  std::vector<Vec2> normals_;
  double radius_;
  double tolerance_;
  Aabb bounds_;
  Convex ledge_;
};

}  // namespace sat::mover
