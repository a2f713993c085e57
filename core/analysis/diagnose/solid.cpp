#include "core/analysis/diagnose/solid.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/geometry/pieces.hpp"

namespace sat {

Solid::Solid(std::shared_ptr<const BodyDef> body) : definition(std::move(body)) {
  for (const ShapeDef& shape : definition->shapes) {
    const Shape scaled = transformed(shape.shape, {{}, 0, definition->scale});
    Decomposition decomposition = decompose(scaled);
    shape_of.insert(shape_of.end(), decomposition.pieces.size(), static_cast<std::uint32_t>(parts.size()));
    parts.push_back({decomposition.pieces.empty() ? 0 : bounds_of(scaled).longest_side(),
                     decomposition.concave(), decomposition.crossing.has_value()});
    faulty = faulty || parts.back().faulty;
    for (Convex& piece : decomposition.pieces) pieces.push_back(std::move(piece));
  }
  if (pieces.empty()) return;
  const AreaMoments moments = moments_of(pieces);
  centroid = moments.centroid;
  size = bounds_at({}).longest_side();
  thickness = size > 0 ? moments.area / size : 0;
}

Aabb Solid::bounds_at(const Pose& pose) const {
  Aabb bounds;
  for (const Convex& piece : pieces) bounds.include(PosedPiece{piece.view(), pose}.bounds());
  return bounds;
}

Aabb PosedPiece::bounds() const {
  Aabb box;
  for (const Vec2 vertex : convex.vertices) box.include(pose.apply(vertex));
  return box.grown(convex.radius);
}

double PosedPiece::reach(Vec2 direction, Vec2 origin) const {
  const Vec2 local = pose.rotation.undo(direction);
  double furthest = -HUGE_VAL;
  for (const Vec2 vertex : convex.vertices) furthest = std::max(furthest, dot(vertex, local));
  return furthest + convex.radius + dot(pose.position - origin, direction);
}

Segment PosedPiece::face(Vec2 direction) const {
  constexpr double parallel = 0.9998;  // about a degree
  const Vec2 local = pose.rotation.undo(direction);
  const auto along = [&](Vec2 a, Vec2 b) { return dot(a, local) < dot(b, local); };
  const auto on_surface = [&](Vec2 vertex) { return pose.apply(vertex) + direction * convex.radius; };
  const auto normal = std::max_element(convex.normals.begin(), convex.normals.end(), along);
  if (normal != convex.normals.end() && dot(*normal, local) > parallel) {
    const auto edge = static_cast<std::size_t>(normal - convex.normals.begin());
    return {on_surface(convex.vertices[edge]),
            on_surface(convex.vertices[(edge + 1) % convex.vertices.size()])};
  }
  const Vec2 corner = on_surface(*std::max_element(convex.vertices.begin(), convex.vertices.end(), along));
  return {corner, corner};
}

double overlap_along(const PosedPiece& a, const PosedPiece& b, Vec2 direction) {
  return a.reach(direction, a.pose.position) + b.reach(-direction, a.pose.position);
}

}  // namespace sat
