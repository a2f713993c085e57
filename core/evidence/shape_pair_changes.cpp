#include "core/evidence/shape_pair_changes.hpp"

#include "core/geometry/shape_parts.hpp"

namespace sat {

Aabb bounds_of_pair(const Shape& a, const Shape& b) {
  Aabb bounds = bounds_of(a);
  bounds.include(bounds_of(b));
  return bounds;
}

void rescale_pair(Shape& a, Shape& b, double scale, Vec2 offset) {
  for (Shape* shape : {&a, &b}) {
    for (Vec2* point : points_of(*shape)) *point = *point * scale + offset;
    if (double* radius = radius_of(*shape)) *radius *= scale;
  }
}

bool is_far_out(const Shape& a, const Shape& b) {
  constexpr double sizes_away = 15;  // where a float has lost about four bits to the distance
  const Aabb bounds = bounds_of_pair(a, b);
  return length(bounds.center()) > sizes_away * bounds.longest_side();
}

void recentre_pair(Shape& a, Shape& b) {
  const Vec2 center = bounds_of_pair(a, b).center();
  rescale_pair(a, b, 1, -Vec2{std::round(center.x), std::round(center.y)});
}

}  // namespace sat
