#include "render/painters/one_way_painter.hpp"

#include <algorithm>

namespace sat::render {
namespace {

constexpr double chevron_spacing = 28;  // in pixels
constexpr double most_chevrons = 256;

// They hang under the surface, where they hide nothing that stands on it.
void paint_chevron(DrawList& list, Vec2 surface, Vec2 toward, Color color) {
  const double pixel = list.camera().units(1);
  const Vec2 tip = surface - toward * (3 * pixel);
  const Vec2 back = tip - toward * (4 * pixel);
  const Vec2 aside = left_perp(toward) * (4 * pixel);
  list.polyline(std::array{back - aside, tip, back + aside}, false, {color, 1.5F});
}

void paint_face(DrawList& list, Vec2 from, Vec2 to, Vec2 toward, Color color) {
  const double pixels = length(to - from) * list.camera().zoom;
  list.line(from, to, {color, pixels < 12 ? 2.0F : 3.0F});
  if (pixels < 12) return;
  const auto count = static_cast<int>(std::clamp(pixels / chevron_spacing, 1.0, most_chevrons));
  for (int i = 0; i < count; ++i)
    paint_chevron(list, from + (to - from) * ((i + 0.5) / count), toward, color);
}

}  // namespace

void paint_solid_side(DrawList& list, const PosedConvex& piece, Vec2 one_way, Color color) {
  const std::span<const Vec2> vertices = piece.shape.vertices;
  const double radius = piece.shape.radius;
  const Vec2 toward = piece.pose.rotation.apply(one_way);
  bool has_face = false;
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const Vec2 from = piece.pose.apply(vertices[i]);
    const Vec2 to = piece.pose.apply(vertices[(i + 1) % vertices.size()]);
    const Vec2 normal = unit_or(right_perp(to - from), {});
    if (dot(normal, toward) <= 2e-3) continue;
    paint_face(list, from + normal * radius, to + normal * radius, toward, color);
    has_face = true;
  }
  if (has_face) return;

  // Half of a circle, or of the end of a capsule that stands upright.
  const Vec2 center =
      piece.pose.apply(std::ranges::max(vertices, {}, [&](Vec2 v) { return dot(v, one_way); }));
  std::array<Vec2, 25> arc;
  for (std::size_t i = 0; i < arc.size(); ++i) {
    const double turn = pi * static_cast<double>(i) / (arc.size() - 1);
    arc[i] = center + Rotation::from_angle(turn).apply(right_perp(toward)) * radius;
  }
  list.polyline(arc, false, {color, 3});
  paint_chevron(list, center + toward * radius, toward, color);
}

}  // namespace sat::render
