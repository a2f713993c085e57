// Every broad phase, a range of cell sizes and the cheap shape tests, measured on copies of one world.
#pragma once

#include <string>

#include "core/analysis/compare/trial.hpp"
#include "core/support/function_ref.hpp"

namespace sat::compare {

// A few steps with some layers tested by boxes or bounding circles.
struct ShapeTestTrial {
  std::string name;  // "exact", "as-set", "boxes" or "circles"
  std::uint32_t box_layers = 0;
  std::uint32_t circle_layers = 0;
  double narrow_ms = 0;        // medians
  double detection_ms = 0;     // the broad and narrow phases together
  std::uint64_t contacts = 0;  // at the starting poses: any more than the exact test's are false
};

struct Comparison {
  std::size_t moving_boxes = 0;
  std::size_t static_boxes = 0;
  std::vector<Trial> methods;               // the rebuilt grid first, and brute force last
  std::vector<Trial> sweep;                 // grids, by rising cell size
  std::vector<ShapeTestTrial> shape_tests;  // "exact" first
  std::optional<Trial> auto_grid;           // the sweep's grid, left to choose its own size
  double progress = 0;
  bool complete = false;

  // Of those that ran in full. Null if there is none.
  const Trial* fastest_method() const;
  const Trial* fastest_cell_size() const;
  // The automatic one, unless a size of the sweep beats it by more than timings vary.
  const Trial* best_cell_size() const;
  // The share of the exact narrow phase's time that the trial saves; negative if it costs more.
  double saving_of(const ShapeTestTrial& trial) const;
};

struct Options {
  double time_limit_ms = 2000;  // for the first two steps of one method
  TrialClock clock = wall_clock_ms;
  std::function<void(const Comparison&)> report = [](const Comparison&) {};  // after each measurement
};

// The world is borrowed.
Sliced<Comparison> comparing(const World& world, Options options = {});
// All at once. If it is cancelled, it returns what had been finished.
Comparison compare_broad_phases(const World& world, const Options& options, FunctionRef<bool()> cancelled);

// For people: "grid, incremental", "sweep and prune".
std::string title_of(const BroadPhaseOptions& options);
std::string title_of(const Trial& trial);  // the same, with a grid's cell size
std::string title_of(const ShapeTestTrial& trial);

// To three figures, with a unit that suits the size.
std::string duration_text(double milliseconds);
std::string memory_text(std::size_t bytes);
// "35%", or "2.1x slower".
std::string saving_text(double saving);

}  // namespace sat::compare
