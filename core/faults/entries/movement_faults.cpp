// Mistakes in moving a character, once the tests of overlap have given the right answers.
#include "core/faults/entries/character_movers.hpp"
#include "core/faults/entries/entry.hpp"
#include "core/faults/entries/simple_movers.hpp"
#include "core/mover/move_and_slide.hpp"

namespace sat::faults {
namespace {

using mover::Barrier;
using mover::Leg;
using mover::Request;
using mover::Result;
using mover::Surroundings;

// Makes each part of the move in turn, and takes back any that ends in an overlap.
Result undo_blocked(const Surroundings& around, const Request& request, std::initializer_list<Vec2> parts) {
  Result result = after_platforms(around, request);
  const Vec2 start = result.moved;
  for (const Vec2 part : parts) jump_or_undo(around, part, result);
  feel_by_loss(around, request, start, result);
  return result;
}

template <Axis First>
Result undo_each_axis(const Surroundings& around, const Request& request) {
  return undo_blocked(around, request,
                      {part_on(First, request.move), part_on(other_than(First), request.move)});
}

// The other axis is right, as where only landing was written with care.
template <Axis Undone>
Result undo_one_axis(const Surroundings& around, const Request& request) {
  Request alone = request;
  alone.move = part_on(Undone, request.move);
  Result result = undo_blocked(around, alone, {alone.move});
  result.sweep(around, Leg::Kind::sweep, request.move - alone.move);
  mover::feel_around(around, request, result);
  return result;
}

// Landing is right, and a wall takes back the fall too.
Result undo_both_at_walls(const Surroundings& around, const Request& request) {
  const Result result = after_platforms(around, request);
  if (!around.inside(result.moved + part_on(Axis::x, request.move)))
    return move_by_axes(around, request, Axis::x);
  return undo_blocked(around, request, {request.move});
}

// It sweeps up to the wall, and throws the rest of the move away.
Result stop_at_walls(const Surroundings& around, const Request& request) {
  Result result = after_platforms(around, request);
  const auto hit = around.cast(result.moved, request.move);
  const auto wall = around.cast(result.moved, part_on(Axis::x, request.move));
  if (!hit || !wall) return mover::move_and_slide(around, request);
  result.sweep(around, Leg::Kind::sweep, hit->normal.x != 0 ? request.move : part_on(Axis::x, request.move));
  mover::feel_around(around, request, result);
  return result;
}

Result undo_both_axes(const Surroundings& around, const Request& request) {
  return undo_blocked(around, request, {request.move});
}

// Which overlaps the loop that puts it back acts on.
enum class Overlaps : std::uint8_t { as_they_come, first, listed_beforehand };

// Puts it flush against each obstacle that it overlaps, on the side that its move on the axis came from.
void put_back(const Surroundings& around, Vec2 start, Vec2 part, Overlaps which, Result& result) {
  if (part == Vec2{}) return;
  const Vec2 back = -part / length(part);
  const Vec2 tested = result.moved;
  for (const Barrier& barrier : around.barriers()) {
    const Vec2 at = which == Overlaps::as_they_come ? result.moved : tested;
    if (!overlaps_at(around, barrier, start, at)) continue;
    result.go({Leg::Kind::escape, result.moved, at + back * barrier.exit_distance(at, back) - result.moved});
    if (which == Overlaps::first) return;
  }
}

template <Axis First, Overlaps Which>
Result resolve_after_both(const Surroundings& around, const Request& request) {
  Result result = after_platforms(around, request);
  const Vec2 start = result.moved;
  result.go({Leg::Kind::jump, start, request.move});
  for (const Axis axis : {First, other_than(First)})
    put_back(around, start, part_on(axis, request.move), Which, result);
  feel_by_loss(around, request, start, result);
  return result;
}

Result move_without_riding(const Surroundings& around, const Request& request) {
  Result result;
  mover::yield_to_platforms(around, result);
  mover::escape(around, result);
  mover::slide(around, request, result);
  mover::feel_around(around, request, result);
  return result;
}

enum class Catch : std::uint8_t { falling, not_rising, by_its_middle, always };

template <Catch When>
Result snap_onto_one_way(const Surroundings& around, const Request& request) {
  Result result = mover::move_and_slide(around, request);
  for (const Barrier& barrier : around.barriers()) {
    if (!barrier.one_way || !barrier.holds(result.moved)) continue;
    const double rise = dot(request.move, *barrier.one_way);
    const double depth = barrier.exit_distance(result.moved, *barrier.one_way);
    if (When == Catch::by_its_middle && 2 * depth > std::abs(dot(around.mover_size(), *barrier.one_way)))
      continue;
    if (((When == Catch::falling || When == Catch::by_its_middle) && rise > -around.tolerance()) ||
        (When == Catch::not_rising && rise > 0))
      continue;
    result.go({Leg::Kind::escape, result.moved, *barrier.one_way * depth});
    mover::feel_around(around, request, result);
  }
  return result;
}

template <class Predicate>
Result miss_one_way(const Surroundings& around, const Request& request, Predicate is_missed) {
  return mover::move_and_slide(around.without([&](const Barrier& b) { return b.one_way && is_missed(b); }),
                               request);
}

Result fall_from_standing(const Surroundings& around, const Request& request) {
  return miss_one_way(around, request, [&](const Barrier& barrier) {
    return barrier.gap_at(barrier.motion).distance <= 4 * around.tolerance();
  });
}

Result fall_through_always(const Surroundings& around, const Request& request) {
  return miss_one_way(around, request, [](const Barrier& /*barrier*/) { return true; });
}

Result fall_through_rising(const Surroundings& around, const Request& request) {
  return miss_one_way(around, request, [](const Barrier& barrier) {
    return barrier.holds({}) && dot(barrier.motion, barrier.one_way.value_or(Vec2{})) > 0;
  });
}

// The fall is projected on the floor like any other move.
Result slide_down_floors(const Surroundings& around, const Request& request) {
  Result result = after_platforms(around, request);
  mover::escape(around, result);
  mover::slide(around, {request.move}, result);
  mover::feel_around(around, request, result);
  return result;
}

}  // namespace

std::vector<Entry> movement_faults() {
  constexpr std::string_view each_axis = "a blocked move is dropped on that axis, so it stops short";
  constexpr std::string_view unless_rising = "any overlap puts it on top, unless it is rising";
  constexpr std::string_view y_first =
      "both axes move and then y is resolved, so a wall is taken for a floor or a ceiling";
  constexpr std::string_view x_first =
      "both axes move and then x is resolved, so a floor is taken for a wall";
  return {
      {.name = "move-undone",
       .site = Site::mover,
       .movers = {{undo_each_axis<Axis::x>, each_axis},
                  {undo_each_axis<Axis::y>, each_axis},
                  {undo_one_axis<Axis::x>, "a blocked move along x is dropped, so it stops short of walls"},
                  {undo_one_axis<Axis::y>,
                   "a blocked move along y is dropped, so it stops short of floors and ceilings"},
                  {undo_both_at_walls, "a move into a wall is dropped on both axes, so it sticks there"},
                  {stop_at_walls, "what is left of a move is dropped at a wall, so it sticks there"},
                  {undo_both_axes, "a blocked move is dropped on both axes, so it cannot slide"}},
       .character = {undo_whole_move}},
      {.name = "wrong-axis",
       .site = Site::mover,
       .movers = {{resolve_after_both<Axis::y, Overlaps::as_they_come>, y_first},
                  {resolve_after_both<Axis::y, Overlaps::first>, y_first},
                  {resolve_after_both<Axis::y, Overlaps::listed_beforehand>, y_first},
                  {resolve_after_both<Axis::x, Overlaps::as_they_come>, x_first},
                  {resolve_after_both<Axis::x, Overlaps::first>, x_first},
                  {resolve_after_both<Axis::x, Overlaps::listed_beforehand>, x_first}}},
      {.name = "velocity-kept", .site = Site::mover, .character = {.response = mover::Response::keep}},
      {.name = "repeated-bounce",
       .site = Site::mover,
       .character = {land_inside_floors, mover::Response::reverse}},
      {.name = "not-carried", .site = Site::mover, .movers = {{move_without_riding, ""}}},
      {.name = "one-way-snap",
       .site = Site::mover,
       .movers = {{snap_onto_one_way<Catch::not_rising>, unless_rising},
                  {snap_onto_one_way<Catch::falling>, unless_rising},
                  {snap_onto_one_way<Catch::by_its_middle>,
                   "it is put on top once its middle is above the platform"},
                  {snap_onto_one_way<Catch::always>, "any overlap puts it on top"}}},
      {.name = "one-way-fall",
       .site = Site::mover,
       .movers = {{fall_from_standing, "it lands, and then no longer counts as above the platform"},
                  {fall_through_always, "the platform never stops it"},
                  {fall_through_rising,
                   "a platform that rises is compared with where the body was a frame ago"}},
       .advice = {.diagnose =
                      R"(If it drops through on purpose, list the pair under "ignored" in that frame.)"}},
      {.name = "slope-drift", .site = Site::mover, .movers = {{slide_down_floors, ""}}},
  };
}

}  // namespace sat::faults
