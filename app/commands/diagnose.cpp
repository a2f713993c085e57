// satscope diagnose CAPTURE

#include "app/cli/scene_argument.hpp"
#include "app/cli/terminal.hpp"
#include "app/commands/commands.hpp"
#include "app/platform/interrupt.hpp"
#include "app/platform/progress.hpp"
#include "core/analysis/diagnose/diagnosis.hpp"
#include "scenes/formats/capture/capture_reader.hpp"
#include "scenes/io/files.hpp"
#include "scenes/reports/diagnose_report.hpp"

namespace sat::app::diagnose_command {
namespace {

class DiagnoseCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.text("CAPTURE", path_, "A recording of another engine, or - for standard input",
                   Arguments::Need::required);
    arguments.flag("--json", json_, "Print one JSON object");
    arguments.number("--margin", margin_, {0, max_coordinate},
                     "A gap or overlap this small may get either verdict; overrides the capture's header");
  }

  ExitStatus run() override {
    catch_interrupts();
    Warnings warnings;
    capture::Reader reader(LineSource(path_), warnings);
    const auto stamp = path_ == "-" ? std::nullopt : stamp_of(path_);
    Progress progress("Diagnosing");
    bool has_frame = reader.next();
    RecordingTraits traits = reader.header().traits;
    traits.margin = margin_.value_or(traits.margin);
    diagnose::Diagnoser diagnoser(traits);
    for (; has_frame; has_frame = reader.next()) {
      if (interrupted()) return ExitStatus::interrupted;
      diagnoser.observe(reader.frame());
      if (stamp && stamp->size > 0)
        progress.update(static_cast<double>(reader.bytes_read()) / static_cast<double>(stamp->size));
    }
    // Ctrl+C also ends a game that is writing to the pipe, which looks like the end of its capture.
    if (interrupted()) return ExitStatus::interrupted;
    const diagnose::Diagnosis diagnosis = diagnoser.conclude();
    progress.clear();
    print_warnings(warnings);
    print_text(stdout, json_ ? diagnose_report::as_json(diagnosis)
                             : diagnose_report::as_text(diagnosis, reader.name()));
    return diagnosis.findings.empty() ? ExitStatus::done : ExitStatus::found_problem;
  }

 private:
  std::string path_;
  bool json_ = false;
  std::optional<double> margin_;
};

}  // namespace

std::unique_ptr<Command> make() { return std::make_unique<DiagnoseCommand>(); }

}  // namespace sat::app::diagnose_command
