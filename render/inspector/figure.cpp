#include "render/inspector/figure.hpp"

#include "core/geometry/ring.hpp"

namespace sat::render {

walk::Spot spot_at(const std::vector<Hotspot>& hotspots, Vec2 point, const Camera& camera) {
  walk::Spot nearest;
  double reach = camera.units(6);
  for (const auto& [spot, where] : hotspots) {
    const double distance = length(point - nearest_on_segment(point, where.a, where.b));
    if (!(distance <= reach)) continue;
    reach = distance;
    nearest = spot;
  }
  return nearest;
}

Vec2 usual_side(const Camera& camera, Vec2 along) {
  const Vec2 out = right_perp(along);
  const Vec2 on_screen = camera.direction_to_screen(out);
  return on_screen.y - 0.2 * on_screen.x >= 0 ? out : -out;
}

Aabb bounds_of(const TracedPiece& piece) { return bounds_of_points(piece.vertices).grown(piece.radius); }

Aabb pair_bounds(const Trace& trace) {
  Aabb box = bounds_of(trace.a);
  box.include(bounds_of(trace.b));
  return box;
}

Aabb figure_bounds(const Trace& trace) {
  const Vec2 center = pair_bounds(trace).center();
  double reach = 0;
  for (const TracedPiece* piece : {&trace.a, &trace.b})
    for (const Vec2 vertex : piece->vertices)
      reach = std::max(reach, length(vertex - center) + piece->radius);
  return Aabb{center, center}.grown(1.25 * reach);
}

std::string fill_in(std::string_view words, std::string_view first, std::string_view second) {
  std::string text(words);
  for (const std::string_view value : {first, second})
    if (const std::size_t at = text.find("{}"); at != std::string::npos) text.replace(at, 2, value);
  return text;
}

}  // namespace sat::render
