#include "scenes/reports/bench_report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace sat::bench_report {
namespace {

void add_row(std::string& out, const std::string& title, const compare::Trial& trial,
             const compare::Trial* best, const char* praise) {
  const char* const agrees = trial.agrees ? "yes" : "NO";
  if (trial.cut_short) {
    out += fmt::format("  {:<18}{:>10}  cut short: estimated from {} of the boxes, on which it {}\n", title,
                       "~" + compare::duration_text(trial.estimated_step_ms), trial.boxes_measured,
                       trial.agrees ? "agrees" : "DISAGREES");
    return;
  }
  out += fmt::format("  {:<18}{:>10}{:>10}{:>13}{:>13}{:>10}{:>10}{:>8}{}\n", title,
                     compare::duration_text(trial.step_ms), compare::duration_text(trial.build_ms),
                     trial.tests.candidates + trial.tests.nodes, trial.tests.candidates, trial.overlaps,
                     compare::memory_text(trial.memory_bytes), agrees, &trial == best ? praise : "");
}

void add_heading(std::string& out, const char* title) {
  out += fmt::format("\n  {:<18}{:>10}{:>10}{:>13}{:>13}{:>10}{:>10}{:>8}\n", title, "step", "build",
                     "box tests", "candidates", "overlaps", "memory", "agrees");
}

json::Tree json_of_trial(const compare::Trial& trial) {
  json::Tree out{{"broad_phase", name_of(trial.options.kind)}};
  if (trial.options.kind == BroadPhaseKind::grid) {
    out["grid_update"] = name_of(trial.options.grid_update);
    out["cell_size"] = trial.cell_size;
  }
  // A sample's figures must not be taken for the scene's.
  const auto measured = [&trial](auto value) { return trial.cut_short ? json::Tree() : json::Tree(value); };
  out["step_ms"] = measured(trial.step_ms);
  out["build_ms"] = measured(trial.build_ms);
  out["box_tests"] = measured(trial.tests.candidates + trial.tests.nodes);
  out["candidates"] = measured(trial.tests.candidates);
  out["overlaps"] = measured(trial.overlaps);
  out["pairs"] = measured(trial.pairs);
  out["memory_bytes"] = measured(trial.memory_bytes);
  out["agrees"] = trial.agrees;
  out["cut_short"] = trial.cut_short;
  if (trial.cut_short) {
    out["boxes_measured"] = trial.boxes_measured;
    out["estimated_step_ms"] = trial.estimated_step_ms;
  }
  return out;
}

}  // namespace

std::string as_text(const std::string& source, const compare::Comparison& result) {
  std::string out = fmt::format("{}: {} moving and {} static boxes, on one thread\n", source,
                                result.moving_boxes, result.static_boxes);
  add_heading(out, "broad phase");
  for (const compare::Trial& trial : result.methods)
    add_row(out, compare::title_of(trial.options), trial, result.fastest_method(), "  fastest");
  if (!result.auto_grid) return out + "\n  Nothing moves, so only the build times mean anything.\n";
  add_heading(out, "cell size");
  add_row(out, fmt::format("auto ({:.4g})", result.auto_grid->cell_size), *result.auto_grid,
          result.best_cell_size(), "  best");
  for (const compare::Trial& trial : result.sweep)
    add_row(out, fmt::format("{:.4g}", trial.cell_size), trial, result.best_cell_size(), "  best");
  out += fmt::format("\n  {:<18}{:>10}{:>14}{:>13}{:>13}\n", "shape test", "narrow", "saving", "detection",
                     "contacts");
  for (const compare::ShapeTestTrial& trial : result.shape_tests)
    out += fmt::format("  {:<18}{:>10}{:>14}{:>13}{:>13}\n", compare::title_of(trial),
                       compare::duration_text(trial.narrow_ms), compare::saving_text(result.saving_of(trial)),
                       compare::duration_text(trial.detection_ms), trial.contacts);
  return out;
}

json::Tree as_tree(const std::string& source, const compare::Comparison& result) {
  const auto json_of_shape_test = [&result](const compare::ShapeTestTrial& trial) -> json::Tree {
    return {{"name", trial.name},
            {"box_layers", trial.box_layers},
            {"circle_layers", trial.circle_layers},
            {"narrow_ms", trial.narrow_ms},
            {"detection_ms", trial.detection_ms},
            {"saving", result.saving_of(trial)},
            {"contacts", trial.contacts}};
  };
  const compare::Trial* const best = result.best_cell_size();
  return {{"scene", source},
          {"moving_boxes", result.moving_boxes},
          {"static_boxes", result.static_boxes},
          {"broad_phases", json::list_of(result.methods, json_of_trial)},
          {"cell_sizes", json::list_of(result.sweep, json_of_trial)},
          {"auto_cell_size", result.auto_grid ? json::Tree(result.auto_grid->cell_size) : json::Tree()},
          {"best_cell_size", best != nullptr ? json::Tree(best->cell_size) : json::Tree()},
          {"shape_tests", json::list_of(result.shape_tests, json_of_shape_test)}};
}

}  // namespace sat::bench_report
