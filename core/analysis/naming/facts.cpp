#include "core/analysis/naming/facts.hpp"

#include <algorithm>

#include "core/geometry/ring.hpp"
#include "core/geometry/shape_parts.hpp"

namespace sat::naming {
namespace {

using Part = Facts::Part;

Part part_of(const PlacedShape& placed) {
  Part part{in_world(placed)};
  part.box = bounds_of(part.shape);
  part.kind = class_of(part.shape);
  if (const double* radius = radius_of(part.shape)) part.radius = *radius;
  return part;
}

}  // namespace

Facts::Facts(const Observation& observation)
    : seen(&observation), a(part_of(observation.query.a)), b(part_of(observation.query.b)) {}

bool holds_point(const Part& part, Vec2 point) {
  return part.box.contains(point) && pair_collides({part.shape, {}}, {Circle{point, 0}, {}});
}

bool is_on_the_outline(const Part& part, Vec2 point) {
  if (!part.box.contains(point)) return false;
  const PairAnswer answer = test_pair({part.shape, {}}, {Circle{point, 0}, {}});
  return answer.colliding && answer.depth == 0;
}

bool lies_within(const Part& inner, const Part& outer) {
  if (!outer.box.contains(inner.box)) return false;
  Shape shape = inner.shape;
  const std::vector<Vec2*> points = points_of(shape);
  return std::all_of(points.begin(), points.end(), [&](const Vec2* point) {
    const PairAnswer answer = test_pair({outer.shape, {}}, {Circle{*point, 0}, {}});
    return answer.colliding && answer.depth >= inner.radius;
  });
}

bool has_a_corner_in(const Part& part, const Part& other) {
  Shape shape = part.shape;
  const std::vector<Vec2*> points = points_of(shape);
  return std::any_of(points.begin(), points.end(),
                     [&](const Vec2* point) { return holds_point(other, *point); });
}

bool supplies_the_normal(const Part& part, Vec2 outward, std::optional<bool> is_last) {
  for (const Ring* ring : rings_of(part.shape)) {
    for (std::size_t i = 0; i < ring->size(); ++i) {
      const Vec2 edge = unit_or((*ring)[(i + 1) % ring->size()] - (*ring)[i], {});
      const bool faces = dot(right_perp(edge), outward) * (signed_area(*ring) < 0 ? -1 : 1) > 1 - 1e-9;
      if (faces && (!is_last || i == (*is_last ? ring->size() - 1 : 0))) return true;
    }
  }
  return false;
}

}  // namespace sat::naming
