#include <fmt/core.h>

#include "app/commands/check/check_output.hpp"
#include "app/commands/check/child_program.hpp"
#include "scenes/io/json/json.hpp"
#include "ui/lessons/course_feature.hpp"

namespace sat {
namespace {

// As `satscope check --convex-only -- COMMAND`.
CheckVerdict check_learners_program(const std::vector<std::string>& command,
                                    const std::atomic<bool>& cancel) {
  check::Options options;
  options.questions.concave = false;
  ChildProgram program(command, std::chrono::seconds(5), false);
  const check::Report report = check::run(program, options, [&cancel](double /*share*/) {
    if (cancel) throw CheckInterrupted();
  });
  if (report.findings.empty() && report.total.answered == 0)
    return {false, {"The program skipped every pair."}};
  if (report.findings.empty()) return {true, {fmt::format("{} pairs, all right.", report.total.answered)}};

  CheckVerdict verdict;
  const std::string json = check_report_json(report, {});
  const json::Document document(json, "the report");
  for (const json::Value item : document.root().object().at("findings").items()) {
    json::Object finding = item.object();
    const auto fault = finding.find("fault");
    verdict.remarks.push_back((fault ? fault->string() + ": " : "") + finding.at("message").string());
  }
  return verdict;
}

struct Lessons : CourseFeature {
  Lessons() : CourseFeature(check_learners_program) {}
};

const bool lessons_registered =
    register_feature<Lessons>(10, {{"--lesson", "Open a lesson: a name from `satscope list`, or a file"},
                                   {"--lesson-step", "Begin the lesson at this step, from 1"},
                                   {"--solution", "Show that step's solution", false},
                                   {"--language", "The lessons' language: en or zh"}});

}  // namespace
}  // namespace sat
