#include "core/narrow/step/stand_in.hpp"

namespace sat {

Manifold manifold_of_stand_ins(const StandIn& a, const StandIn& b, double margin) {
  const Vec2 ahead = b.core.min - a.core.max;
  const Vec2 behind = a.core.min - b.core.max;
  const Vec2 gap{std::max(ahead.x, behind.x), std::max(ahead.y, behind.y)};
  const Vec2 side{ahead.x >= behind.x ? 1 : -1, ahead.y >= behind.y ? 1 : -1};
  const bool by_corners = gap.x > 0 && gap.y > 0;
  const int axis = gap.x > gap.y ? 0 : 1;
  const double core_gap = by_corners ? length(gap) : gap[axis];
  const double separation = core_gap - a.radius - b.radius;
  if (separation > margin) return {};

  Manifold manifold;
  manifold.normal[axis] = side[axis];
  if (by_corners) manifold.normal = gap * side / core_gap;
  const Aabb shared = a.core.intersection(b.core);  // inside out where they are apart
  const Vec2 middle = shared.center() + manifold.normal * ((a.radius - b.radius) / 2);
  Vec2 half_span{};
  half_span[1 - axis] = std::max(0.0, shared.size()[1 - axis] / 2);
  manifold.points = {{{middle - half_span, separation}, {middle + half_span, separation}}};
  manifold.count = half_span == Vec2{} ? 1 : 2;
  return manifold;
}

}  // namespace sat
