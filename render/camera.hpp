// The mapping between the world and the canvas.
#pragma once

#include "core/geometry/aabb.hpp"

namespace sat::render {

// Pixels count from the canvas's top left corner, before any HiDPI scale. The centre is subtracted in
// double precision, so a scene far from the origin is as sharp as one at it.
struct Camera {
  // In pixels a unit: from the largest coordinate in 100 pixels, to where doubles near 1 still have digits to
  // spare.
  static constexpr double min_zoom = 1e-13;
  static constexpr double max_zoom = 1e12;

  Vec2 center{};
  double zoom = 50;  // pixels a unit
  Vec2 viewport{1280, 720};
  bool y_down = false;

  Vec2 direction_to_screen(Vec2 v) const { return {v.x, y_down ? v.y : -v.y}; }
  Vec2 to_screen(Vec2 world) const { return direction_to_screen(world - center) * zoom + viewport * 0.5; }
  Vec2 to_world(Vec2 pixel) const { return direction_to_screen(pixel - viewport * 0.5) / zoom + center; }
  // The length in the world of so many pixels.
  double units(double pixels) const { return pixels / zoom; }
  Aabb visible() const { return {center - viewport * (0.5 / zoom), center + viewport * (0.5 / zoom)}; }

  // Shows all of the box, with `margin` of the viewport left free on each side.
  void frame(const Aabb& box, double margin = 0.1);
  // Keeps what lies under the pixel in its place.
  void zoom_at(Vec2 pixel, double factor);
  void pan(Vec2 pixels) { center -= direction_to_screen(pixels) / zoom; }

  bool operator==(const Camera&) const = default;
};

}  // namespace sat::render
