// satscope bench [SCENE...]

#include <fmt/format.h>

#include <cstdio>

#include <nlohmann/json.hpp>
#include "app/cli/engine_flags.hpp"
#include "app/cli/scene_argument.hpp"
#include "app/cli/terminal.hpp"
#include "app/commands/commands.hpp"
#include "app/platform/interrupt.hpp"
#include "app/platform/process.hpp"
#include "app/platform/progress.hpp"
#include "core/analysis/compare/comparison.hpp"
#include "core/dynamics/world.hpp"
#include "scenes/reports/bench_report.hpp"

namespace sat::app::bench_command {
namespace {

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
    level_.declare(arguments);
    engine_.declare(arguments);
  }

  ExitStatus run() override {
    if (sources_.empty()) {
      sources_ = {"swarm", "mixed-sizes", "tile-level", "corner-crowd"};
      steps_ = steps_.value_or(30);  // they start on a lattice, where nothing overlaps
    }
    json::Tree scenes = json::Tree::array();
    for (const std::string& source : sources_) {
      const compare::Comparison result = measure(source);
      if (!result.complete) return ExitStatus::interrupted;
      if (json_) {
        scenes.push_back(bench_report::as_tree(source, result));
        continue;
      }
      if (&source != sources_.data()) fmt::print("\n");
      print_text(stdout, bench_report::as_text(source, result));
      std::fflush(stdout);
    }
    if (json_) fmt::print("{}\n", json::text({{"scenes", std::move(scenes)}}));
    return ExitStatus::done;
  }

 private:
  compare::Comparison measure(const std::string& source) const {
    Scene scene = load_scene_and_warn(source, level_);
    engine_.apply(scene.settings);
    World world(scene.settings, std::move(scene.bodies));
    catch_interrupts();
    Progress progress("Comparing on " + source);
    for (std::int64_t step = 0; step < steps_.value_or(0) && !interrupted(); ++step) {
      world.step();
      progress.update(0);
    }
    compare::Options options{.clock = thread_time_ms, .report = [&](const compare::Comparison& so_far) {
                               progress.update(so_far.progress);
                             }};
    if (time_limit_) options.time_limit_ms = *time_limit_ * 1000;
    return compare::compare_broad_phases(world, options, [] { return interrupted(); });
  }

  std::vector<std::string> sources_;
  bool json_ = false;
  std::optional<std::int64_t> steps_;
  std::optional<double> time_limit_;
  LevelFlags level_;
  EngineFlags engine_;
};

}  // namespace

std::unique_ptr<Command> make() { return std::make_unique<BenchCommand>(); }

}  // namespace sat::app::bench_command
