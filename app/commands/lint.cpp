#include "core/analysis/lint/lint.hpp"

#include <fmt/core.h>

#include <map>

#include "app/cli/command.hpp"
#include "app/cli/scene_argument.hpp"
#include "app/platform/interrupt.hpp"
#include "app/platform/progress.hpp"
#include "scenes/formats/scene/write.hpp"
#include "scenes/load/load.hpp"

namespace sat {
namespace {

std::string lint_fields(const Finding& finding) {
  std::string fields = fmt::format(R"("kind": {}, "body": {})", json_string(finding.kind), finding.bodies[0]);
  if (finding.bodies.size() > 1) fields += fmt::format(R"(, "other_body": {})", finding.bodies[1]);
  return fields +
         fmt::format(R"(, "at": {}, "message": {})", json_point(finding.at), json_string(finding.message));
}

void print_lint_json(const lint::Report& report) {
  const char* separator = "";
  fmt::print(R"({{"findings": [)");
  for (const lint::Problem& finding : report.findings) {
    fmt::print(R"({}{{{}, "fix": {}}})", separator, lint_fields(finding),
               finding.fix ? json_string(finding.fix->label) : "null");
    separator = ", ";
  }
  separator = "";
  fmt::print(R"(], "notes": [)");
  for (const Finding& note : report.notes) {
    fmt::print("{}{{{}}}", separator, lint_fields(note));
    separator = ", ";
  }
  fmt::print("]}}\n");
}

void print_lint_text(const lint::Report& report, std::size_t bodies) {
  constexpr std::size_t most_of_a_kind = 50;
  std::map<std::string_view, std::size_t> counts;
  for (const lint::Problem& finding : report.findings)
    if (++counts[finding.kind] <= most_of_a_kind) fmt::print("{}: {}\n", finding.kind, finding.message);
  for (const auto& [kind, count] : counts)
    if (count > most_of_a_kind)
      fmt::print("{}: {} more; --json lists them all.\n", kind, count - most_of_a_kind);
  for (const Finding& note : report.notes) fmt::print("note: {}\n", note.message);
  const std::size_t found = report.findings.size();
  fmt::print("{} problem{} in {} {}.\n", found == 0 ? "No" : std::to_string(found), found == 1 ? "" : "s",
             bodies, bodies == 1 ? "body" : "bodies");
}

class LintCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.text("SCENE", source_,
                   "A built-in scene, any file that satscope reads, or - for standard input",
                   Arguments::Need::required);
    arguments.flag("--json", json_, "Print the findings as JSON");
  }

  ExitStatus run() override {
    Warnings warnings;
    const Scene scene = load_scene(source_, warnings);
    print_warnings(warnings);
    catch_interrupts();
    Progress progress("Linting");
    const std::optional<lint::Report> report =
        lint::find_problems(scene.bodies, scene.settings, [&](double share) {
          progress.update(share);
          return !interrupted();
        });
    progress.clear();
    if (!report) return ExitStatus::interrupted;
    if (json_)
      print_lint_json(*report);
    else
      print_lint_text(*report, scene.bodies.size());
    return report->findings.empty() ? ExitStatus::done : ExitStatus::found_problem;
  }

 private:
  std::string source_;
  bool json_ = false;
};

const bool lint_registered =
    register_command("lint", "Find faults in a scene's geometry", std::make_unique<LintCommand>());

}  // namespace
}  // namespace sat
