#include "render/camera.hpp"

namespace sat::render {

void Camera::frame(const Aabb& box, double margin) {
  if (box.empty()) return;
  center = box.center();
  if (box.longest_side() <= 0) return;
  const Vec2 room = viewport * (1 - 2 * margin);
  // A flat box divides by zero here, and its other side then decides.
  zoom = std::clamp(std::min(room.x / box.size().x, room.y / box.size().y), min_zoom, max_zoom);
}

void Camera::zoom_at(Vec2 pixel, double factor) {
  const Vec2 offset = direction_to_screen(pixel - viewport * 0.5);
  const double before = zoom;
  zoom = std::clamp(zoom * factor, min_zoom, max_zoom);
  center += offset / before - offset / zoom;
}

}  // namespace sat::render
