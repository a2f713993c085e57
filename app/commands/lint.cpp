// satscope lint SCENE
#include "core/analysis/lint/lint.hpp"

#include <fmt/format.h>

#include "app/cli/scene_argument.hpp"
#include "app/cli/terminal.hpp"
#include "app/commands/commands.hpp"
#include "app/platform/interrupt.hpp"
#include "app/platform/progress.hpp"
#include "scenes/load/load.hpp"
#include "scenes/reports/lint_report.hpp"

namespace sat::app::lint_command {
namespace {

class LintCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.text("SCENE", source_,
                   "A built-in scene, any file that satscope reads, or - for standard input",
                   Arguments::Need::required);
    arguments.flag("--json", json_, "Print the findings as JSON");
    level_.declare(arguments);
  }

  ExitStatus run() override {
    Warnings warnings;
    const Scene scene = load_scene(source_, warnings, level_.options());
    // The text ends with what a level left out, and need not be preceded by it too.
    if (json_ || !scene.source_notes.level) print_warnings(warnings);
    catch_interrupts();
    Progress progress("Linting");
    const std::optional<lint::Report> report = lint::find_problems(
        scene.bodies, scene.settings,
        [&](double share) {
          progress.update(share);
          return !interrupted();
        },
        scene.source_notes.negative_sizes);
    progress.clear();
    if (!report) return ExitStatus::interrupted;
    print_text(stdout, json_ ? lint_report::as_json(*report, scene) : lint_report::as_text(*report, scene));
    return report->findings.empty() ? ExitStatus::done : ExitStatus::found_problem;
  }

 private:
  std::string source_;
  bool json_ = false;
  LevelFlags level_;
};

}  // namespace

std::unique_ptr<Command> make() { return std::make_unique<LintCommand>(); }

}  // namespace sat::app::lint_command
