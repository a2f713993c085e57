#include "core/faults/entries/simple_movers.hpp"

#include <algorithm>

#include "core/mover/move_and_slide.hpp"

namespace sat::faults {

using mover::Barrier;
using mover::Leg;

mover::Result after_platforms(const mover::Surroundings& around, const mover::Request& request) {
  mover::Result result;
  mover::follow_platforms(around, request, result);
  mover::yield_to_platforms(around, result);
  return result;
}

bool overlaps_at(const mover::Surroundings& around, const Barrier& barrier, Vec2 from, Vec2 position) {
  if (!barrier.holds(position)) return false;
  if (!barrier.one_way) return true;
  const auto entry = barrier.entry(from, position - from);
  return entry && around.stops(barrier, from, entry->normal);
}

bool ends_in_overlap(const mover::Surroundings& around, Vec2 from, Vec2 move) {
  return std::ranges::any_of(around.barriers(), [&](const Barrier& barrier) {
    return overlaps_at(around, barrier, from, from + move);
  });
}

void jump_or_undo(const mover::Surroundings& around, Vec2 move, mover::Result& result) {
  if (move == Vec2{}) return;
  const Vec2 from = result.moved;
  result.go({Leg::Kind::jump, from, move});
  if (!ends_in_overlap(around, from, move)) return;
  result.go({Leg::Kind::undo, result.moved, -move});
  result.moved = from;
}

void feel_by_loss(const mover::Surroundings& around, const mover::Request& request, Vec2 start,
                  mover::Result& result) {
  mover::feel_around(around, request, result);
  if (!request.up) return;
  const double lost = dot(start + request.move - result.moved, *request.up);
  if (lost < -around.tolerance() && !result.floor) result.floor = mover::Hit{0, *request.up};
  if (lost > around.tolerance() && dot(request.move, *request.up) > 0)
    result.ceiling = mover::Hit{0, -*request.up};
}

mover::Result move_by_axes(const mover::Surroundings& around, const mover::Request& request, Axis first) {
  mover::Result result = after_platforms(around, request);
  mover::escape(around, result);
  for (const Axis axis : {first, other_than(first)})
    result.sweep(around, Leg::Kind::sweep, part_on(axis, request.move));
  mover::feel_around(around, request, result);
  return result;
}

mover::Result move_and_push_out(const mover::Surroundings& around, const mover::Request& request) {
  mover::Result result = after_platforms(around, request);
  const Vec2 start = result.moved;
  result.go({Leg::Kind::jump, start, request.move});
  for (const Barrier& barrier : around.barriers()) {
    if (!overlaps_at(around, barrier, start, result.moved)) continue;
    const mover::Gap gap = barrier.gap_at(result.moved);
    const Vec2 way = barrier.one_way.value_or(gap.normal);
    result.go({Leg::Kind::escape, result.moved,
               way * (barrier.one_way ? barrier.exit_distance(result.moved, way) : -gap.distance)});
  }
  mover::feel_around(around, request, result);
  return result;
}

mover::Result move_by_testing_the_end(const mover::Surroundings& around, const mover::Request& request) {
  // It never hears of what it would be clear of at the end.
  const Vec2 start = after_platforms(around, request).moved;
  const auto is_skipped = [&](const Barrier& barrier) {
    return barrier.entry(start, request.move) && !barrier.holds(start + request.move) &&
           barrier.gap_at(start + request.move).distance > around.tolerance();
  };
  mover::Result result = mover::move_and_slide(around.without(is_skipped), request);
  // Unless a slide takes it there after all.
  const auto ends_inside = [&](const Leg& leg) { return around.inside(leg.to()); };
  return std::ranges::any_of(result.legs, ends_inside) ? mover::move_and_slide(around, request) : result;
}

mover::Result move_into_buried_edges(const mover::Surroundings& around, const mover::Request& request) {
  mover::Result result = after_platforms(around, request);
  const Vec2 start = result.moved;
  const Vec2 fall = part_on(Axis::y, request.move);
  const auto floor = around.cast(start, fall);
  if (!floor || floor->normal.x != 0) return mover::move_and_slide(around, request);
  // It sinks in first. The tiles that then hold it are passed over, and the side of the next one is a wall.
  const Vec2 landed = start + fall * floor->time;
  const Vec2 sunk = landed - floor->normal * (8 * around.tolerance());
  result.go({Leg::Kind::jump, start, sunk - start});
  const auto ahead = around.without([&](const Barrier& barrier) { return barrier.holds(sunk); });
  result.sweep(ahead, Leg::Kind::sweep, part_on(Axis::x, request.move));
  result.go({Leg::Kind::escape, result.moved, landed - sunk});
  mover::feel_around(around, request, result);
  return result;
}

}  // namespace sat::faults
