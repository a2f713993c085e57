// satscope explain: why two bodies collide or do not, axis by axis.
#include <fmt/format.h>

#include "app/cli/engine_flags.hpp"
#include "app/cli/pair_flags.hpp"
#include "app/cli/scene_argument.hpp"
#include "app/cli/terminal.hpp"
#include "app/commands/commands.hpp"
#include "core/analysis/why/why.hpp"
#include "core/dynamics/body_pair.hpp"
#include "scenes/reports/explain_report.hpp"

namespace sat::app::explain_command {
namespace {

class ExplainCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.text("SCENE", source_,
                   "A built-in scene, any file that satscope reads, or - for standard input",
                   Arguments::Need::required);
    pair_.declare(arguments);
    arguments.choice("--precision", precision_,
                     "Compute the table in double, or in float as a typical game does");
    arguments.flag("--json", json_, "Print one JSON object");
    level_.declare(arguments);
    engine_.declare(arguments);
  }

  ExitStatus run() override {
    Scene scene = load_scene_and_warn(source_, level_);
    engine_.apply(scene.settings);
    World world(scene.settings, std::move(scene.bodies));
    const auto pair = pair_.reach(world, source_);
    if (!pair) return ExitStatus::interrupted;
    world.detect();

    explain_report::PairExplanation result{(*pair)[0], (*pair)[1], {}, {}};
    result.why = why::ask(world, result.a, result.b);
    const Settings& settings = scene.settings;
    PairOptions options = settings.pair_options();
    options.precision = precision_.value_or(Precision::full);
    if (const auto shapes =
            deciding_shapes(world.describe(result.a), world.describe(result.b), settings.filter)) {
      result.trace = trace_pair(shapes->a, shapes->b, options);
      result.meeting = why::meeting_of(world.describe(result.a), shapes->shape_a, world.describe(result.b),
                                       shapes->shape_b, settings.epsilon);
    }
    print_text(stdout, json_ ? explain_report::as_json(result) : explain_report::as_text(world, result));
    return ExitStatus::done;
  }

 private:
  std::string source_;
  PairFlags pair_;
  std::optional<Precision> precision_;
  bool json_ = false;
  LevelFlags level_;
  EngineFlags engine_;
};

}  // namespace

std::unique_ptr<Command> make() { return std::make_unique<ExplainCommand>(); }

}  // namespace sat::app::explain_command
