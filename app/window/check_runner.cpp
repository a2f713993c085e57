#include "app/window/check_runner.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "app/check/child_program.hpp"
#include "app/platform/child_process.hpp"
#include "app/platform/interrupt.hpp"
#include "scenes/io/text.hpp"
#include "scenes/reports/check_report.hpp"

namespace sat::app {
namespace {

// A compiler's first errors are the ones to mend.
constexpr std::size_t most_build_bytes = 2000;

std::string printable_lines(std::string_view text) {
  std::string lines;
  while (!text.empty() && lines.size() < most_build_bytes) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    lines += '\n' + printable(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

// With no time limit: the user can see it run, and can cancel.
void build_program(const std::vector<std::string>& command) {
  ChildProcess builder(command);
  builder.close_input();
  std::string output;
  for (std::string line;;) {
    const ChildProcess::Wait wait = builder.read_line(line, ChildProcess::Deadline::max());
    if (wait == ChildProcess::Wait::interrupted) throw CheckInterrupted();
    if (wait != ChildProcess::Wait::line) break;
    if (output.size() < most_build_bytes) output += line + '\n';
  }
  if (const std::string fate = builder.fate(); !builder.succeeded())
    throw std::runtime_error(
        fmt::format("The build {}.{}", fate, printable_lines(output + builder.error_tail())));
}

}  // namespace

ui::checking::Verdict check_child_program(const ui::checking::Request& request, const ui::JobContext& job,
                                          FunctionRef<void(double)> progress) {
  const InterruptScope cancel([&job] { return job.cancelled(); });
  if (!request.build.empty()) build_program(request.build);
  progress(0);
  ChildProgram program(request.command, ChildProgram::Seconds{request.timeout_seconds},
                       request.normal_from_b);
  const check::Report report = check::run(program, request.options, [&progress](double share) {
    if (interrupted()) throw CheckInterrupted();
    progress(share);
  });
  std::vector<std::string> notes = program.notes();
  for (std::string& note : check_report::notes_on(report, request.options)) notes.push_back(std::move(note));
  return {check_report::as_json(report, notes), check_report::as_pair_file(report)};
}

}  // namespace sat::app
