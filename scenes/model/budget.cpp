#include "scenes/model/budget.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scenes/io/limits.hpp"

namespace sat {
namespace {

constexpr const char* out_of_range = "a coordinate is not a number, or is beyond the limit of 1e15";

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

std::optional<std::string> SceneBudget::admit(const Shape& shape, Vec2 scale) {
  if (!std::visit(RangeCheck{scale}, shape)) return out_of_range;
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
