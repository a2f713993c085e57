// A lesson, as its file describes it: see docs/lessons.md.
#pragma once

#include <algorithm>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/walk/code_walk.hpp"
#include "core/faults/catalogue.hpp"
#include "core/mover/controls.hpp"
#include "scenes/course/knob.hpp"
#include "scenes/course/language.hpp"
#include "scenes/model/scene.hpp"

namespace sat::course {

struct Reading;

// What a step of a lesson draws, beyond the canvas's own layers.
enum class Exhibit : std::uint8_t {
  ruler,        // the learner's axis through the origin, with A's shadow
  axis,         // the learner's axis, with both shadows
  plot,         // the overlap against that axis's angle
  winner,       // the deciding axis
  table,        // of the axes
  mtv,          // with the ghost
  verdict,      // colliding or apart, and what the bug says
  wrong,        // the bug's arrow beside the right one
  contacts,     // the points
  raw_normals,  // (dy, -dx) of the subject's edges, whatever its winding
  hull,         // of A
  floats,       // the shapes as 32-bit floats hold them
  minkowski,
  trail,        // the subject at each step
  xy,           // the coordinate axes
  edge,         // the subject's first edge, as dx and dy
  edge_normal,  // and its normal, as dy and -dx
  cast,         // where the subject first hits along the arrow, and what the bug says
  slabs,        // of the first body's box, along that arrow
  move,         // a character's, as asked and as made
};
constexpr Names<20> names_of(Exhibit) {
  return {"ruler", "axis",     "plot",        "winner", "table",  "mtv",       "verdict",
          "wrong", "contacts", "raw-normals", "hull",   "floats", "minkowski", "trail",
          "xy",    "edge",     "edge-normal", "cast",   "slabs",  "move"};
}

// Holds while the reading lies within the range, ends included.
struct Requirement {
  const Reading* reading = nullptr;
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
};

// A state that the learner may take for the answer, and why it is not.
struct WrongAnswer {
  std::vector<Requirement> when;
  Text why;
};

// A line of a lesson's own pseudocode, and the readings to show beside it.
struct WatchedLine {
  std::string text;
  std::vector<const Reading*> readings;
};

using KnobValues = std::map<Knob, double>;

struct Step {
  Text text;
  Text task;
  Text hint;
  Text done;  // shown once the task is met

  std::size_t scene = 0;  // in Lesson::scenes
  std::optional<Aabb> view;
  std::optional<Fault> bug;
  std::vector<Exhibit> show;
  std::vector<Exhibit> reveal;      // also shown, once the task is met
  std::vector<std::string> layers;  // of the canvas, by name
  std::optional<walk::Listing> listing;
  std::vector<WatchedLine> code;  // if there is no listing

  std::vector<Knob> controls;
  std::vector<Text> choices;  // Knob::choice counts them from 1
  int duration = 120;         // of a run, in steps
  KnobValues start;
  std::vector<Requirement> goal;
  std::vector<WrongAnswer> wrong;
  KnobValues solution;
  std::vector<mover::Controls> keys;  // for each step of a run: the solution's

  bool offers(Knob knob) const { return std::find(controls.begin(), controls.end(), knob) != controls.end(); }
};

struct Lesson {
  Text title;
  std::vector<Scene> scenes;
  std::vector<Step> steps;  // never empty
};

}  // namespace sat::course
