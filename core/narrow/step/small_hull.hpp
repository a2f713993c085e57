// The step's form of a convex piece with few vertices: one vector of floats for each coordinate.
#pragma once

#include <array>
#include <cstddef>

#include "core/geometry/convex.hpp"

namespace sat {

// Unused places repeat the first vertex and normal, so a kernel may always work on all eight.
struct alignas(64) SmallHull {
  static constexpr std::size_t capacity = 8;
  using Lanes = std::array<float, capacity>;

  Lanes x;
  Lanes y;
  Lanes normal_x;
  Lanes normal_y;
};

// With `origin` as its origin: floats are precise only near zero.
inline SmallHull pack_hull(ConvexView convex, Vec2 origin = {}) {
  SmallHull hull{};
  for (std::size_t lane = 0; lane < SmallHull::capacity; ++lane) {
    const std::size_t i = lane < convex.vertices.size() ? lane : 0;
    const Vec2f vertex(convex.vertices[i] - origin);
    const Vec2f normal(convex.normals.empty() ? Vec2{} : convex.normals[i]);
    hull.x[lane] = vertex.x;
    hull.y[lane] = vertex.y;
    hull.normal_x[lane] = normal.x;
    hull.normal_y[lane] = normal.y;
  }
  return hull;
}

// A circle, or a point, at the origin.
inline ConvexView centered_disc(double radius) {
  static constexpr Vec2 origin{0, 0};
  return {{&origin, 1}, {}, radius};
}

// Room to see a SmallHull as a ConvexView, which lives as long as this does.
class UnpackedHull {
 public:
  ConvexView unpack(const SmallHull& hull, std::size_t count, double radius) {
    for (std::size_t i = 0; i < SmallHull::capacity; ++i) {
      vertices_[i] = {hull.x[i], hull.y[i]};
      normals_[i] = {hull.normal_x[i], hull.normal_y[i]};
    }
    return {{vertices_.data(), count}, {normals_.data(), count > 1 ? count : 0}, radius};
  }

  ConvexView upright_box(Vec2 half) {
    vertices_ = {-half, {half.x, -half.y}, half, {-half.x, half.y}};
    normals_ = {Vec2{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    return {{vertices_.data(), 4}, {normals_.data(), 4}, 0};
  }

 private:
  std::array<Vec2, SmallHull::capacity> vertices_;
  std::array<Vec2, SmallHull::capacity> normals_;
};

}  // namespace sat
