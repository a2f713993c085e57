// The mistakes that may explain a program's moves, each as something that runs.
#pragma once

#include "core/analysis/moves/conventions.hpp"
#include "core/faults/catalogue.hpp"
#include "core/faults/entries/move_misreadings.hpp"

namespace sat::moves {

// How a move is cut into equal steps: so many, or enough to keep each within a length.
struct Steps {
  enum class Unit : std::uint8_t { pixels, shorter_side, own_side };  // the last is A's, along each axis

  int count = 1;
  double longest = 0;
  Unit unit = Unit::pixels;
  bool per_axis = false;  // the length is that of the longer axis
  bool adds_one = false;  // to the whole steps that fit, in place of rounding up

  int count_for(Vec2 move, Vec2 size) const;
};

struct Forecast {
  bool known = true;     // not if the model has A start inside something
  bool matches = false;  // the program answered so
  bool errs = false;     // where it does not match: the model's own answer breaks the rules
  bool meets = false;    // a misread obstacle is in the way
};

struct Model {
  std::optional<Fault> fault;  // none for a slip
  std::string values;          // as a clause
  mover::Mover mover;
  Steps steps;
  // In place of a mover. Any right mover may then be behind it.
  std::function<Vec2(MoveQuery&)> misread;

  Forecast forecast(const Trial& trial, const Allowance& allowance) const;
};

// Each fault shows in one kind of move, and is looked for only there.
enum class Stage : std::uint8_t { short_moves, fast_moves, ledges };

// Of two that fit equally, the earlier is the likelier.
std::vector<Model> models_for(Stage stage, const std::optional<Gaps>& gaps);
// The same movers, each taking the move in steps.
std::vector<Model> in_steps(const std::vector<Model>& models);

}  // namespace sat::moves
