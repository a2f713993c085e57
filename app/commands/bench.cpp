// satscope bench [SCENE...]

#include <fmt/format.h>

#include <cstdio>

#include "app/cli/command.hpp"
#include "app/cli/engine_flags.hpp"
#include "app/cli/scene_argument.hpp"
#include "app/platform/interrupt.hpp"
#include "app/platform/progress.hpp"
#include "app/platform/thread_time.hpp"
#include "core/analysis/compare/comparison.hpp"
#include "core/dynamics/world.hpp"
#include "scenes/formats/scene/write.hpp"

namespace sat {
namespace {

void print_bench_row(const std::string& title, const compare::Trial& trial, const compare::Trial* best) {
  const char* const agrees = trial.agrees ? "yes" : "NO";
  if (trial.cut_short) {
    fmt::print("  {:<18}{:>10}  cut short: estimated from {} of the boxes, on which it {}\n", title,
               "~" + compare::duration_text(trial.estimated_step_ms), trial.boxes_measured,
               trial.agrees ? "agrees" : "DISAGREES");
    return;
  }
  fmt::print("  {:<18}{:>10}{:>10}{:>13}{:>13}{:>10}{:>10}{:>8}{}\n", title,
             compare::duration_text(trial.step_ms), compare::duration_text(trial.build_ms),
             trial.tests.candidates + trial.tests.nodes, trial.tests.candidates, trial.overlaps,
             compare::memory_text(trial.memory_bytes), agrees, &trial == best ? "  fastest" : "");
}

void print_bench_heading(const char* title) {
  fmt::print("\n  {:<18}{:>10}{:>10}{:>13}{:>13}{:>10}{:>10}{:>8}\n", title, "step", "build", "box tests",
             "candidates", "overlaps", "memory", "agrees");
}

void print_bench(const std::string& source, const compare::Comparison& result) {
  fmt::print("{}: {} moving and {} static boxes, on one thread\n", source, result.moving_boxes,
             result.static_boxes);
  print_bench_heading("broad phase");
  for (const compare::Trial& trial : result.methods)
    print_bench_row(compare::title_of(trial.options), trial, result.fastest_method());
  if (!result.auto_grid) {
    fmt::print("\n  Nothing moves, so only the build times mean anything.\n");
    return;
  }
  print_bench_heading("cell size");
  print_bench_row(fmt::format("auto ({:.4g})", result.auto_grid->cell_size), *result.auto_grid, nullptr);
  for (const compare::Trial& trial : result.sweep)
    print_bench_row(fmt::format("{:.4g}", trial.cell_size), trial, result.best_cell_size());
  fmt::print("\n  {:<18}{:>10}{:>14}{:>13}{:>13}\n", "shape test", "narrow", "saving", "detection",
             "contacts");
  for (const compare::ShapeTestTrial& trial : result.shape_tests)
    fmt::print("  {:<18}{:>10}{:>14}{:>13}{:>13}\n", compare::title_of(trial),
               compare::duration_text(trial.narrow_ms), compare::saving_text(result.saving_of(trial)),
               compare::duration_text(trial.detection_ms), trial.contacts);
}

std::string bench_trial_json(const compare::Trial& trial) {
  std::string out = fmt::format(R"({{"broad_phase":"{}")", name_of(trial.options.kind));
  if (trial.options.kind == BroadPhaseKind::grid)
    out += fmt::format(R"(,"grid_update":"{}","cell_size":{})", name_of(trial.options.grid_update),
                       json_number(trial.cell_size));
  // A sample's figures must not be taken for the scene's.
  const auto measured = [&](auto value) { return trial.cut_short ? "null" : fmt::format("{}", value); };
  out += fmt::format(
      R"(,"step_ms":{},"build_ms":{},"box_tests":{},"candidates":{},"overlaps":{},"memory_bytes":{},"agrees":{},"cut_short":{})",
      measured(trial.step_ms), measured(trial.build_ms), measured(trial.tests.candidates + trial.tests.nodes),
      measured(trial.tests.candidates), measured(trial.overlaps), measured(trial.memory_bytes), trial.agrees,
      trial.cut_short);
  if (trial.cut_short)
    out += fmt::format(R"(,"boxes_measured":{},"estimated_step_ms":{})", trial.boxes_measured,
                       json_number(trial.estimated_step_ms));
  return out + "}";
}

std::string bench_trials_json(const std::vector<compare::Trial>& trials) {
  std::vector<std::string> items(trials.size());
  std::transform(trials.begin(), trials.end(), items.begin(), bench_trial_json);
  return fmt::format("[{}]", fmt::join(items, ","));
}

std::string bench_json(const std::string& source, const compare::Comparison& result) {
  std::vector<std::string> shape_tests;
  shape_tests.reserve(result.shape_tests.size());
  for (const compare::ShapeTestTrial& trial : result.shape_tests)
    shape_tests.push_back(fmt::format(
        R"({{"name":"{}","box_layers":{},"circle_layers":{},"narrow_ms":{},"detection_ms":{},"saving":{},"contacts":{}}})",
        trial.name, trial.box_layers, trial.circle_layers, trial.narrow_ms, trial.detection_ms,
        result.saving_of(trial), trial.contacts));
  const compare::Trial* const best = result.best_cell_size();
  return fmt::format(
      R"({{"scene":{},"moving_boxes":{},"static_boxes":{},"broad_phases":{},"cell_sizes":{},"auto_cell_size":{},"best_cell_size":{},"shape_tests":[{}]}})",
      json_string(source), result.moving_boxes, result.static_boxes, bench_trials_json(result.methods),
      bench_trials_json(result.sweep), result.auto_grid ? json_number(result.auto_grid->cell_size) : "null",
      best != nullptr ? json_number(best->cell_size) : "null", fmt::join(shape_tests, ","));
}

class BenchCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.texts("SCENE", sources_,
                    "Built-in scenes or files; otherwise swarm, mixed-sizes, tile-level and corner-crowd");
    arguments.flag("--json", json_, "Print one JSON object");
    arguments.integer("--steps", steps_, {0, 1'000'000'000},
                      "Steps to take before measuring, to let a scene settle");
    arguments.number("--time-limit", time_limit_, {0.001, 86400},
                     "Seconds that a method may take before it is cut short (2)");
    engine_.declare(arguments);
  }

  ExitStatus run() override {
    if (sources_.empty()) {
      sources_ = {"swarm", "mixed-sizes", "tile-level", "corner-crowd"};
      steps_ = steps_.value_or(30);  // they start on a lattice, where nothing overlaps
    }
    std::vector<std::string> objects;
    for (const std::string& source : sources_) {
      const compare::Comparison result = measure(source);
      if (!result.complete) return ExitStatus::interrupted;
      if (json_) {
        objects.push_back(bench_json(source, result));
        continue;
      }
      if (&source != sources_.data()) fmt::print("\n");
      print_bench(source, result);
      std::fflush(stdout);
    }
    if (json_) fmt::print("{{\"scenes\":[{}]}}\n", fmt::join(objects, ","));
    return ExitStatus::done;
  }

 private:
  compare::Comparison measure(const std::string& source) const {
    Scene scene = load_scene_and_warn(source);
    engine_.apply(scene.settings);
    World world(scene.settings, std::move(scene.bodies));
    catch_interrupts();
    Progress progress("Comparing on " + source);
    for (std::int64_t step = 0; step < steps_.value_or(0) && !interrupted(); ++step) {
      world.step();
      progress.update(0);
    }
    compare::Options options{
        .cancelled = interrupted, .clock = thread_time_ms, .report = [&](const compare::Comparison& so_far) {
          progress.update(so_far.progress);
        }};
    if (time_limit_) options.time_limit_ms = *time_limit_ * 1000;
    return compare::compare_broad_phases(world, options);
  }

  std::vector<std::string> sources_;
  bool json_ = false;
  std::optional<std::int64_t> steps_;
  std::optional<double> time_limit_;
  EngineFlags engine_;
};

const bool bench_registered = register_command("bench", "Compare broad phases and cell sizes on a scene",
                                               std::make_unique<BenchCommand>());

}  // namespace
}  // namespace sat
