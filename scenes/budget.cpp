#include "scenes/budget.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scenes/limits.hpp"

namespace sat {
namespace {

// False for a NaN.
bool within_range(Vec2 point) {
  return std::abs(point.x) <= max_coordinate && std::abs(point.y) <= max_coordinate;
}

struct RangeCheck {
  Vec2 scale;

  bool fits(Vec2 point) const { return within_range(point) && within_range(point * scale); }
  bool fits(const Ring& ring) const {
    return std::all_of(ring.begin(), ring.end(), [this](Vec2 point) { return fits(point); });
  }
  bool operator()(const Polygon& polygon) const {
    return fits(polygon.vertices) && std::all_of(polygon.holes.begin(), polygon.holes.end(),
                                                 [this](const Ring& hole) { return fits(hole); });
  }
  bool operator()(const Circle& circle) const { return fits(circle.center) && fits(Vec2{circle.radius}); }
  bool operator()(const Capsule& capsule) const {
    return fits(capsule.a) && fits(capsule.b) && fits(Vec2{capsule.radius});
  }
  bool operator()(const Segment& segment) const { return fits(segment.a) && fits(segment.b); }
  bool operator()(const Chain& chain) const { return fits(chain.vertices); }
};

}  // namespace

std::size_t vertex_count(const Shape& shape) {
  if (const auto* chain = std::get_if<Chain>(&shape)) return chain->vertices.size();
  const auto* polygon = std::get_if<Polygon>(&shape);
  if (polygon == nullptr) return std::holds_alternative<Circle>(shape) ? 1 : 2;
  std::size_t count = polygon->vertices.size();
  for (const Ring& hole : polygon->holes) count += hole.size();
  return count;
}

std::optional<std::string> SceneBudget::admit(const BodyDef& body) {
  bool in_range = within_range(body.position) && within_range(body.scale) && within_range(body.velocity) &&
                  within_range({body.angle, body.angular_velocity}) &&
                  within_range({body.density, body.friction}) && within_range(Vec2{body.restitution});
  for (const ShapeDef& def : body.shapes) {
    in_range = in_range && std::visit(RangeCheck{body.scale}, def.shape);
    vertices_ += vertex_count(def.shape);
  }
  shapes_ += body.shapes.size();
  if (!in_range) return "a coordinate is not a number, or is beyond the limit of 1e15";
  if (++bodies_ > limits::bodies) return fmt::format("more bodies than the limit of {}", limits::bodies);
  if (shapes_ > limits::shapes) return fmt::format("more shapes than the limit of {}", limits::shapes);
  if (vertices_ > limits::vertices)
    return fmt::format("more vertices than the limit of {}", limits::vertices);
  return std::nullopt;
}

}  // namespace sat
