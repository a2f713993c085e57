// satscope run: steps a scene with no window.
#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include "app/cli/break_flags.hpp"
#include "app/cli/engine_flags.hpp"
#include "app/cli/scene_argument.hpp"
#include "app/cli/terminal.hpp"
#include "app/commands/commands.hpp"
#include "app/platform/interrupt.hpp"
#include "app/platform/progress.hpp"
#include "core/dynamics/world.hpp"
#include "core/support/instruction_sets.hpp"
#include "scenes/formats/capture/world_recorder.hpp"
#include "scenes/formats/scene/scene_file.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/load/first_contacts.hpp"
#include "scenes/load/overwriting.hpp"

namespace sat::app::run_command {
namespace {

// Sums the times of all the steps, and keeps the counts of the last.
struct RunTotals {
  std::int64_t steps = 0;
  StepStats stats;

  void add(StepStats step) {
    step.broad_ms += stats.broad_ms;
    step.narrow_ms += stats.narrow_ms;
    step.solve_ms += stats.solve_ms;
    step.continuous_ms += stats.continuous_ms;
    stats = step;
    ++steps;
  }
  double mean(double total_ms) const { return steps > 0 ? total_ms / static_cast<double>(steps) : 0; }
};

class RunCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.text("SCENE", source_, "A built-in scene's name, a file, or -", Arguments::Need::required);
    arguments.integer("--steps", steps_, {0, 1'000'000'000}, "How many steps to take",
                      Arguments::Need::required);
    arguments.flag("--json", json_, "Print one JSON object");
    arguments.text("--out", out_, "Save the final state as a scene file");
    arguments.text("--capture", capture_, "Record every frame as a capture file");
    breaks_.declare(arguments);
    level_.declare(arguments);
    engine_.declare(arguments);
  }

  ExitStatus run() override {
    if (int{out_ == "-"} + int{capture_ == "-"} + int{json_} > 1)
      throw InputError("only one of --json, --out - and --capture - can have standard output");
    check_scene_output(out_, source_);
    refuse_to_destroy(capture_, Written::other, source_);
    Scene scene = load_scene_and_warn(source_, level_);
    engine_.apply(scene.settings);
    World world(scene.settings, std::move(scene.bodies));
    breaks_.arm(world);
    if (out_.empty() && capture_.empty() && !breaks_.armed() && !scene.settings.overridden())
      world.forget_definitions();

    const std::optional<RunTotals> totals = take_steps(world, scene.y_axis);
    if (!totals) return ExitStatus::interrupted;
    if (!out_.empty()) save_scene(scene, world, out_);
    if (json_)
      print_json(world, *totals);
    else
      print_summary(out_ == "-" || capture_ == "-" ? stderr : stdout, world, *totals);
    return ExitStatus::done;
  }

 private:
  // None if the user interrupts; no file is then written.
  std::optional<RunTotals> take_steps(World& world, YAxis y_axis) {
    catch_interrupts();
    std::optional<AtomicFile> capture;
    capture::WorldRecorder recorder;
    if (!capture_.empty()) capture.emplace(capture_).write(capture::WorldRecorder::header(world, y_axis));

    Progress progress("Stepping");
    detect_first_contacts(world, source_);
    RunTotals totals;
    for (bool stopped = false; totals.steps < steps_.value_or(0) && !stopped;) {
      if (interrupted()) return std::nullopt;
      if (capture) capture->write(recorder.frame(world));
      world.step();
      totals.add(world.stats());
      stopped = breaks_.check(world);
      progress.update(static_cast<double>(totals.steps) / static_cast<double>(steps_.value_or(1)));
    }
    if (totals.steps == 0) totals.stats = world.stats();
    if (capture) {
      capture->write(recorder.frame(world));
      capture->commit();
    }
    return totals;
  }

  void print_json(const World& world, const RunTotals& totals) const {
    const StepStats& stats = totals.stats;
    // To the nanosecond, which is all that the clock can tell.
    const auto mean = [&totals](double ms) { return std::round(totals.mean(ms) * 1e6) / 1e6; };
    json::Tree out{{"bodies", world.body_count()},
                   {"steps", totals.steps},
                   {"step_ms", mean(stats.step_ms())},
                   {"broad_ms", mean(stats.broad_ms)},
                   {"narrow_ms", mean(stats.narrow_ms)},
                   {"solve_ms", mean(stats.solve_ms)},
                   {"continuous_ms", mean(stats.continuous_ms)},
                   {"candidates", stats.candidates},
                   {"pairs", stats.box_overlaps},
                   {"contacts", stats.contacts},
                   {"speculative", stats.speculative},
                   {"awake", world.awake_count()},
                   {"instruction_set", instruction_set_in_use()},
                   {"break", breaks_.first_hit()},
                   {"hash", fmt::format("{:016x}", world.hash())}};
    print_text(stdout, json::text(std::move(out)) + '\n');
  }

  void print_summary(std::FILE* out, const World& world, const RunTotals& totals) const {
    const StepStats& stats = totals.stats;
    print_text(out, breaks_.text());
    fmt::print(out, "Steps      {}\nBodies     {} ({} awake)\n", totals.steps, world.body_count(),
               world.awake_count());
    fmt::print(out, "Mean step  {:.3f} ms (broad {:.3f}, narrow {:.3f}, solve {:.3f}, continuous {:.3f})\n",
               totals.mean(stats.step_ms()), totals.mean(stats.broad_ms), totals.mean(stats.narrow_ms),
               totals.mean(stats.solve_ms), totals.mean(stats.continuous_ms));
    fmt::print(out,
               "Last step  {} candidates, {} box overlaps, {} contacts, {} speculative\nHash       {:016x}\n",
               stats.candidates, stats.box_overlaps, stats.contacts, stats.speculative, world.hash());
  }

  std::string source_;
  std::optional<std::int64_t> steps_;
  bool json_ = false;
  std::string out_;
  std::string capture_;
  BreakFlags breaks_;
  LevelFlags level_;
  EngineFlags engine_;
};

}  // namespace

std::unique_ptr<Command> make() { return std::make_unique<RunCommand>(); }

}  // namespace sat::app::run_command
