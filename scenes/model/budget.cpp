#include "scenes/model/budget.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/support/match.hpp"
#include "scenes/io/limits.hpp"

namespace sat {
namespace {

constexpr const char* out_of_range = "a coordinate is not a number, or is beyond the limit of 1e15";

// False for a NaN.
bool within_range(Vec2 point) {
  return std::abs(point.x) <= max_coordinate && std::abs(point.y) <= max_coordinate;
}

// Both as given and scaled.
bool within_range(const Shape& shape, Vec2 scale) {
  const auto fits = [scale](Vec2 point) { return within_range(point) && within_range(point * scale); };
  const auto ring_fits = [&fits](const Ring& ring) { return std::ranges::all_of(ring, fits); };
  return match(
      shape,
      [&](const Polygon& polygon) {
        return ring_fits(polygon.vertices) && std::ranges::all_of(polygon.holes, ring_fits);
      },
      [&](const Circle& circle) { return fits(circle.center) && fits(Vec2{circle.radius}); },
      [&](const Capsule& capsule) {
        return fits(capsule.a) && fits(capsule.b) && fits(Vec2{capsule.radius});
      },
      [&](const Segment& segment) { return fits(segment.a) && fits(segment.b); },
      [&](const Chain& chain) { return ring_fits(chain.vertices); });
}

}  // namespace

std::size_t vertex_count(const Shape& shape) {
  return match(
      shape,
      [](const Polygon& polygon) {
        std::size_t count = polygon.vertices.size();
        for (const Ring& hole : polygon.holes) count += hole.size();
        return count;
      },
      [](const Circle&) { return std::size_t{1}; }, [](AnyOf<Capsule, Segment>) { return std::size_t{2}; },
      [](const Chain& chain) { return chain.vertices.size(); });
}

std::optional<std::string> SceneBudget::admit(const Shape& shape, Vec2 scale) {
  if (!within_range(shape, scale)) return out_of_range;
  if (++shapes_ > limits::shapes) return fmt::format("more shapes than the limit of {}", limits::shapes);
  vertices_ += vertex_count(shape);
  if (vertices_ > limits::vertices)
    return fmt::format("more vertices than the limit of {}", limits::vertices);
  return std::nullopt;
}

std::optional<std::string> SceneBudget::admit_without_shapes(const BodyDef& body) {
  const bool in_range = within_range(body.position) && within_range(body.scale) &&
                        within_range(body.velocity) && within_range({body.angle, body.angular_velocity}) &&
                        within_range({body.density, body.friction}) && within_range(Vec2{body.restitution});
  if (!in_range) return out_of_range;
  if (++bodies_ > limits::bodies) return fmt::format("more bodies than the limit of {}", limits::bodies);
  return std::nullopt;
}

std::optional<std::string> SceneBudget::admit(const BodyDef& body) {
  for (const ShapeDef& def : body.shapes)
    if (auto cause = admit(def.shape, body.scale)) return cause;
  return admit_without_shapes(body);
}

}  // namespace sat
