#include "app/window/learner_check.hpp"

#include <fmt/core.h>

#include "app/check/child_program.hpp"
#include "scenes/reports/check_report.hpp"

namespace sat::app {

ui::lessons::CheckVerdict check_learners_program(const std::vector<std::string>& command,
                                                 const ui::JobContext& job) {
  constexpr std::chrono::seconds patience{5};  // for one answer: ample for an interpreter to start
  check::Options options;
  options.questions.concave = false;
  ChildProgram program(command, patience, false);
  const check::Report report = check::run(program, options, [&job](double /*share*/) {
    if (job.cancelled()) throw CheckInterrupted();
  });
  if (report.findings.empty() && report.total.answered == 0)
    return {false, {"The program skipped every pair."}};
  if (report.findings.empty()) return {true, {fmt::format("{} pairs, all right.", report.total.answered)}};

  ui::lessons::CheckVerdict verdict;
  for (const check::Finding& finding : report.findings) {
    const std::string named = finding.fault ? fmt::format("{}: ", name_of(*finding.fault)) : "";
    verdict.remarks.push_back(named + check_report::finding_message(finding));
  }
  return verdict;
}

}  // namespace sat::app
