#include "core/geometry/posed_convex.hpp"

#include <algorithm>

namespace sat {

Segment PosedConvex::face(Vec2 direction) const {
  constexpr double parallel = 0.9998;  // about a degree
  const Vec2 local = pose.rotation.undo(direction);
  const auto along = [&](Vec2 a, Vec2 b) { return dot(a, local) < dot(b, local); };
  const auto on_surface = [&](Vec2 vertex) { return pose.apply(vertex) + direction * shape.radius; };
  const auto normal = std::max_element(shape.normals.begin(), shape.normals.end(), along);
  if (normal != shape.normals.end() && dot(*normal, local) > parallel) {
    const auto edge = static_cast<std::size_t>(normal - shape.normals.begin());
    return {on_surface(shape.vertices[edge]), on_surface(shape.vertices[(edge + 1) % shape.vertices.size()])};
  }
  const Vec2 corner = on_surface(*std::max_element(shape.vertices.begin(), shape.vertices.end(), along));
  return {corner, corner};
}

}  // namespace sat
