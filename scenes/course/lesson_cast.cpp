#include "scenes/course/lesson_cast.hpp"

#include <algorithm>
#include <cmath>

#include "core/faults/world_cast.hpp"

namespace sat::course {
namespace {

Slab slab_of(double from, double travel, double low, double high) {
  if (travel == 0) return from >= low && from <= high ? Slab{-HUGE_VAL, HUGE_VAL} : Slab{HUGE_VAL, -HUGE_VAL};
  const auto [enter, exit] = std::minmax({(low - from) / travel, (high - from) / travel});
  return {enter, exit};
}

}  // namespace

std::optional<LessonCast> cast_subject(const World& world, BodyId subject, Vec2 travel,
                                       std::optional<Fault> bug) {
  const BodyState state = world.state(subject);
  if (world.body_count() < 2 || state.bounds.empty() || state.self_intersecting) return std::nullopt;
  const BodyDef body = world.describe(subject);
  LessonCast cast{state.bounds.center(), travel, state.bounds.longest_side() == 0};
  const Query ray = Query::ray(cast.from, travel, {});
  const Query query =
      cast.is_ray ? ray : Query{{body.shapes.front().shape, body.transform()}, {}, QueryForm::sweep, travel};
  cast.right = faults::nearest_hit(world, query, std::nullopt, subject);
  cast.buggy = faults::nearest_hit(world, query, bug, subject);
  cast.center_hits = faults::nearest_hit(world, ray, std::nullopt, subject).colliding;
  const Aabb target = world.state(world.bodies().front()).bounds;
  cast.grown = {target.min - state.bounds.size() / 2.0, target.max + state.bounds.size() / 2.0};
  cast.slabs = {slab_of(cast.from.x, travel.x, cast.grown.min.x, cast.grown.max.x),
                slab_of(cast.from.y, travel.y, cast.grown.min.y, cast.grown.max.y)};
  return cast;
}

}  // namespace sat::course
