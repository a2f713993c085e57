#include "core/analysis/moves/models.hpp"

#include "core/faults/entries/mover_spellings.hpp"
#include "core/mover/move_and_slide.hpp"

namespace sat::moves {
namespace {

Stage stage_of(std::string_view fault) {
  if (fault == "tunneling") return Stage::fast_moves;
  return fault.starts_with("one-way") ? Stage::ledges : Stage::short_moves;
}

Model model_of(faults::MoveMisreading misreading) {
  return {.fault = from_name<Fault>(misreading.fault),
          .values = std::move(misreading.values),
          .misread = std::move(misreading.apply)};
}

}  // namespace

int Steps::count_for(Vec2 move, Vec2 size) const {
  if (longest == 0) return count;
  if (unit != Unit::pixels) move /= unit == Unit::own_side ? size : Vec2{std::min(size.x, size.y)};
  const double steps = (per_axis ? std::max(std::abs(move.x), std::abs(move.y)) : length(move)) / longest;
  return std::max(1, static_cast<int>(adds_one ? std::floor(steps) + 1 : std::ceil(steps)));
}

Forecast Model::forecast(const Trial& trial, const Allowance& allowance) const {
  if (misread) {
    MoveQuery query = trial.query;
    const Vec2 added = misread(query);
    const Rules rules(query, {allowance.likeness(), allowance.overlap, allowance.skin});
    if (!rules.starts_clear()) return {.known = false};
    if (rules.judge(trial.moved - added) == Breach::none)
      return {.matches = true, .meets = rules.is_blocked()};
    const Vec2 moved = mover::move_and_slide(Room(query).surroundings(), {query.move}).moved + added;
    return {.errs = trial.rules.judge(moved) != Breach::none, .meets = rules.is_blocked()};
  }
  const int count = steps.count_for(trial.query.move, trial.around.mover_size());
  const mover::Request step{trial.query.move / static_cast<double>(count)};
  Vec2 moved = mover(trial.around, step).moved;
  for (int i = 1; i < count; ++i) moved += mover(trial.room.surroundings(moved), step).moved;
  // A large error is recognised even if small steps leave it a pixel out.
  const double near_enough = std::min(length(moved - trial.expected) / 2, allowance.gap);
  if (length(moved - trial.moved) <= std::max(allowance.likeness(), near_enough) + allowance.skin)
    return {.matches = true};
  return {.errs = trial.rules.judge(moved) != Breach::none};
}

std::vector<Model> models_for(Stage stage, const std::optional<Gaps>& gaps) {
  std::vector<Model> models;
  const auto add = [&](std::optional<Fault> fault, const std::vector<faults::MoverVariant>& variants) {
    for (const faults::MoverVariant& variant : variants)
      models.push_back({fault, std::string(variant.values), variant.move});
  };
  for (const Fault fault : faults::all()) {
    if (stage_of(name_of(fault)) != stage) continue;
    add(fault, faults::entry(fault).movers);
    add(fault, faults::rarer_movers(name_of(fault)));
  }
  if (stage != Stage::short_moves) return models;
  add(std::nullopt, faults::mover_slips());
  for (faults::MoveMisreading& misreading : faults::usual_move_misreadings())
    models.push_back(model_of(std::move(misreading)));
  if (gaps) models.push_back(model_of(faults::with_sides_moved(-gaps->lower, gaps->upper)));
  return models;
}

std::vector<Model> in_steps(const std::vector<Model>& models) {
  std::vector<Steps> ways;
  for (const int count : {2, 3, 4, 5, 8}) ways.push_back({count});
  for (const bool adds_one : {false, true}) {
    for (const bool per_axis : {true, false}) {
      for (const double longest : {1, 2, 4, 8, 16})
        ways.push_back({1, longest, Steps::Unit::pixels, per_axis, adds_one});
      for (const double share : {0.25, 0.5, 1.0})
        ways.push_back({1, share, Steps::Unit::shorter_side, per_axis, adds_one});
    }
    for (const double share : {0.25, 0.5, 1.0})
      ways.push_back({1, share, Steps::Unit::own_side, true, adds_one});
  }
  std::vector<Model> stepped;
  for (const Steps& steps : ways)
    for (Model model : models) {
      if (!model.mover) continue;
      model.steps = steps;
      model.values += model.values.empty() ? "it moves in steps" : "; it moves in steps";
      stepped.push_back(std::move(model));
    }
  return stepped;
}

}  // namespace sat::moves
