#include "core/narrow/step/line_cover.hpp"

namespace sat {

// The swollen shape is convex, and its outline is made of moved edges and of arcs about vertices. So
// the stretch runs from the first to the last place at which the line meets any of those.
Stretch stretch_covered(const PosedConvex& convex, double reach, Vec2 origin, Vec2 direction) {
  const Vec2 from = convex.pose.undo(origin);
  const Vec2 along = convex.pose.rotation.undo(direction);
  const double radius = convex.shape.radius + reach;
  const std::span<const Vec2> vertices = convex.shape.vertices;
  Stretch stretch;
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const Vec2 vertex = vertices[i] - from;
    if (const double aside = cross(along, vertex); std::abs(aside) <= radius) {
      const double half_chord = std::sqrt(radius * radius - aside * aside);
      stretch.include(dot(along, vertex) - half_chord);
      stretch.include(dot(along, vertex) + half_chord);
    }
    if (convex.shape.normals.empty()) break;
    const Vec2 start = vertex + convex.shape.normals[i] * radius;
    const Vec2 edge = vertices[i + 1 == vertices.size() ? 0 : i + 1] - vertices[i];
    const double start_side = cross(along, start);
    const double end_side = cross(along, start + edge);
    if ((start_side < 0) != (end_side < 0))
      stretch.include(dot(along, start + edge * (start_side / (start_side - end_side))));
  }
  return stretch;
}

}  // namespace sat
