#include "core/faults/move_replay.hpp"

#include <algorithm>

#include "core/evidence/room.hpp"
#include "core/faults/entries/entry.hpp"
#include "core/faults/entries/move_misreadings.hpp"
#include "core/mover/move_and_slide.hpp"

namespace sat::faults {
namespace {

const MoveMisreading* likeliest_misreading(Fault fault) {
  static const std::vector<MoveMisreading> usual = usual_move_misreadings();
  const auto found = std::ranges::find(usual, name_of(fault), &MoveMisreading::fault);
  return found == usual.end() ? nullptr : &*found;
}

}  // namespace

bool acts_on_moves(Fault fault) {
  return !entry(fault).movers.empty() || likeliest_misreading(fault) != nullptr;
}

mover::Result answer_move(MoveQuery query, std::optional<Fault> fault, double epsilon) {
  const MoveMisreading* misreading = fault ? likeliest_misreading(*fault) : nullptr;
  const Vec2 added = misreading != nullptr ? misreading->apply(query) : Vec2{};
  const mover::Surroundings around = Room(query).surroundings({}, epsilon);
  mover::Request request{query.move};
  if (query.up) request.up = unit_or(*query.up, {0, 1});
  const bool has_mover = fault && misreading == nullptr && !entry(*fault).movers.empty();
  mover::Result result =
      has_mover ? entry(*fault).movers[0].move(around, request) : mover::move_and_slide(around, request);
  result.moved += added;
  return result;
}

}  // namespace sat::faults
