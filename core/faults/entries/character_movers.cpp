#include "core/faults/entries/character_movers.hpp"

#include <algorithm>

#include "core/faults/entries/simple_movers.hpp"
#include "core/mover/move_and_slide.hpp"

namespace sat::faults {
namespace {

Vec2 upright_part(const mover::Request& request) {
  return request.up ? *request.up * dot(request.move, *request.up) : request.move;
}

// As opposed to a fall of some speed. One step of gravity is about a hundredth of a character's height.
bool is_gentle(const mover::Surroundings& around, Vec2 fall) {
  return length(fall) < 0.04 * std::max(around.mover_size().x, around.mover_size().y);
}

}  // namespace

mover::Result undo_whole_move(const mover::Surroundings& around, const mover::Request& request) {
  mover::Result result = after_platforms(around, request);
  const Vec2 start = result.moved;
  const Vec2 fall = upright_part(request);
  const bool stands = request.up && is_gentle(around, fall) && ends_in_overlap(around, start, fall);
  jump_or_undo(around, stands ? request.move - fall : request.move, result);
  feel_by_loss(around, request, start, result);
  return result;
}

mover::Result push_out_at_the_end(const mover::Surroundings& around, const mover::Request& request) {
  const Vec2 start = after_platforms(around, request).moved;
  const auto is_passed = [&](const mover::Barrier& barrier) {
    const auto entry = barrier.entry(start, request.move);
    return entry && dot(barrier.gap_at(start + request.move).normal, entry->normal) < -0.5;
  };
  return move_by_testing_the_end(around.without(is_passed), request);
}

mover::Result land_inside_floors(const mover::Surroundings& around, const mover::Request& request) {
  mover::Result result = after_platforms(around, request);
  const Vec2 fall = upright_part(request);
  if (is_gentle(around, fall) && !around.inside(result.moved)) return mover::move_and_slide(around, request);
  const auto walls =
      around.without([&](const mover::Barrier& barrier) { return barrier.holds(result.moved); });
  result.sweep(walls, mover::Leg::Kind::sweep, request.move - fall);
  // It never counts as inside a one-way ledge, so there would be no bounce.
  result.sweep(around.without([](const mover::Barrier& barrier) { return !barrier.one_way; }),
               mover::Leg::Kind::jump, fall);
  mover::feel_around(around, request, result);
  return result;
}

}  // namespace sat::faults
