// From the world to pixels. draw_list_pixels.cpp takes them from there.
#include "render/draw_list.hpp"

#include <utility>

#include "core/geometry/decomposition/pieces.hpp"
#include "core/geometry/ring.hpp"
#include "core/support/match.hpp"

namespace sat::render {

void DrawList::reset(const Camera& camera, const Palette& palette) {
  camera_ = camera;
  palette_ = palette;
  depth_ = Depth::front;
  for (auto& marks : marks_) marks.clear();
  points_.clear();
  specks_.clear();
  labels_.clear();
  wanted_.clear();
  reserved_.clear();
}

Depth DrawList::set_depth(Depth depth) { return std::exchange(depth_, depth); }

std::span<const Vec2> DrawList::to_pixels(std::span<const Vec2> vertices, const Pose& pose) {
  const Pose from_camera{pose.position - camera_.center, pose.rotation};
  scratch_.clear();
  for (const Vec2 vertex : vertices) {
    scratch_.push_back(camera_.direction_to_screen(from_camera.apply(vertex)) * camera_.zoom +
                       camera_.viewport * 0.5);
  }
  return scratch_;
}

void DrawList::line(Vec2 a, Vec2 b, const Stroke& stroke) {
  pixel_line(camera_.to_screen(a), camera_.to_screen(b), stroke);
}

void DrawList::endless_line(Vec2 through, Vec2 direction, const Stroke& stroke) {
  const Vec2 along = unit_or(camera_.direction_to_screen(direction), {});
  const Vec2 point = camera_.to_screen(through);
  const Vec2 nearest = point + along * sat::dot(camera_.viewport * 0.5 - point, along);
  const Vec2 reach = along * length(camera_.viewport);
  pixel_line(nearest - reach, nearest + reach, stroke);
}

void DrawList::polyline(std::span<const Vec2> vertices, bool closed, const Stroke& stroke) {
  pixel_polyline(to_pixels(vertices), closed, stroke);
}

void DrawList::arrow(Vec2 from, Vec2 to, const Stroke& stroke, float head) {
  const Vec2 tail = camera_.to_screen(from);
  const Vec2 tip = camera_.to_screen(to);
  const double span = length(tip - tail);
  if (!(span > 0)) return;
  const Vec2 along = (tip - tail) / span;
  const double size = std::min(span, (head + stroke.width) * std::sqrt(double{palette_.line_scale}));
  const Vec2 base = tip - along * size;
  if (size < span) pixel_line(tail, base, stroke);
  const Vec2 wing = left_perp(along) * (size * 0.42);
  pixel_convex(std::array{tip, base + wing, base - wing}, stroke.color, {});
}

void DrawList::convex(std::span<const Vec2> vertices, Color fill, const Stroke& stroke) {
  pixel_rounded(to_pixels(vertices), 0, fill, stroke);
}

void DrawList::convex(ConvexView piece, const Pose& pose, Color fill, const Stroke& stroke) {
  pixel_rounded(to_pixels(piece.vertices, pose), piece.radius * camera_.zoom, fill, stroke);
}

void DrawList::box(const Aabb& box, Color fill, const Stroke& stroke) {
  if (box.empty()) return;
  convex(std::array{box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}}, fill, stroke);
}

void DrawList::circle(Vec2 center, double radius, Color fill, const Stroke& stroke) {
  pixel_rounded(std::array{camera_.to_screen(center)}, radius * camera_.zoom, fill, stroke);
}

void DrawList::capsule(Vec2 a, Vec2 b, double radius, Color fill, const Stroke& stroke) {
  pixel_rounded(to_pixels(std::array{a, b}), radius * camera_.zoom, fill, stroke);
}

void DrawList::shape(const Shape& shape, Color fill, const Stroke& stroke) {
  const auto draw_polygon = [&](const Polygon& polygon) {
    if (!bounds_of_points(polygon.vertices).overlaps(camera_.visible())) return;
    if (fill.a > 0) {
      const Decomposition parts = decompose(shape);
      if (parts.pieces.size() == 1) {
        convex(parts.pieces[0].vertices, fill, stroke);
        return;
      }
      for (const Convex& piece : parts.pieces) convex(piece.vertices, fill);
    }
    polyline(polygon.vertices, true, stroke);
    for (const Ring& hole : polygon.holes) polyline(hole, true, stroke);
  };
  match(
      shape, draw_polygon, [&](const Circle& round) { circle(round.center, round.radius, fill, stroke); },
      [&](const Capsule& pill) { capsule(pill.a, pill.b, pill.radius, fill, stroke); },
      [&](const Segment& segment) { capsule(segment.a, segment.b, 0, fill, stroke); },
      [&](const Chain& chain) { polyline(chain.vertices, chain.loop, stroke); });
}

void DrawList::dot(Vec2 center, float radius, Color fill, const Stroke& stroke) {
  pixel_rounded(std::array{camera_.to_screen(center)}, radius * std::sqrt(palette_.line_scale), fill, stroke);
}

void DrawList::cross_mark(Vec2 center, float radius, const Stroke& stroke) {
  const Vec2 pixel = camera_.to_screen(center);
  const double arm = radius * std::sqrt(palette_.line_scale / 2.0);
  pixel_line(pixel - Vec2{arm, arm}, pixel + Vec2{arm, arm}, stroke);
  pixel_line(pixel - Vec2{arm, -arm}, pixel + Vec2{arm, -arm}, stroke);
}

}  // namespace sat::render
