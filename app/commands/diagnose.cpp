// satscope diagnose CAPTURE

#include <fmt/core.h>

#include "app/cli/command.hpp"
#include "app/cli/scene_argument.hpp"
#include "app/platform/interrupt.hpp"
#include "app/platform/progress.hpp"
#include "core/analysis/diagnose/diagnosis.hpp"
#include "core/faults/catalogue.hpp"
#include "scenes/builtin/fault_assets.hpp"
#include "scenes/formats/capture/capture_reader.hpp"
#include "scenes/formats/scene/write.hpp"
#include "scenes/io/files.hpp"

namespace sat {
namespace {

template <class Items, class Spell>
std::string diagnose_list(const Items& items, const Spell& spell) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ", ") + spell(item);
  return text;
}

std::string json_of_recorded_id(const RecordedId& id) {
  return id.is_number ? id.text : json_string(id.text);
}

std::string json_of_capture_finding(const diagnose::CaptureFinding& finding) {
  const auto fault_name = [](Fault fault) { return json_string(name_of(fault)); };
  const auto tally = [](const diagnose::CaptureFinding::Tally& t) {
    return fmt::format("{}: {}", json_string(t.kind), t.count);
  };
  std::string text = fmt::format(
      R"({{"kind": {}, "frame": {}, "a": {}, "b": {}, "at": {}, "count": {}, "kinds": {{{}}}, "message": {}, )",
      json_string(finding.kind), *finding.frame, json_of_recorded_id(finding.a),
      json_of_recorded_id(finding.b), json_point(finding.at), finding.count(),
      diagnose_list(finding.tallies, tally), json_string(finding.message));
  if (finding.candidates.empty()) return text + R"("fault": null, "candidates": []})";
  const FaultEntry& entry = fault_entry(finding.candidates[0]);
  return text + fmt::format(R"("fault": {}, "candidates": [{}], "cause": {}, "fix": {}}})",
                            fault_name(entry.fault), diagnose_list(finding.candidates, fault_name),
                            json_string(entry.cause), json_string(entry.fix));
}

std::string json_of_diagnosis(const diagnose::Diagnosis& diagnosis) {
  const auto note = [](const std::string& text) { return "{\"message\": " + json_string(text) + "}"; };
  return fmt::format("{{\"frames\": {}, \"contacts\": {}, \"findings\": [{}], \"notes\": [{}]}}\n",
                     diagnosis.frames, diagnosis.contacts,
                     diagnose_list(diagnosis.findings, json_of_capture_finding),
                     diagnose_list(diagnosis.notes, note));
}

std::string text_of_diagnosis(const diagnose::Diagnosis& diagnosis, const std::string& name) {
  std::string text;
  for (const diagnose::CaptureFinding& finding : diagnosis.findings) {
    const bool explained = !finding.candidates.empty();
    text +=
        fmt::format("{} ({}, frame {})\n  {}\n", explained ? name_of(finding.candidates[0]) : "unexplained",
                    finding.kind, *finding.frame, finding.message);
    if (explained) {
      const FaultEntry& entry = fault_entry(finding.candidates[0]);
      text += fmt::format("  Cause: {}\n  Fix:\n    ", entry.cause);
      for (const char c : entry.fix) text += c == '\n' ? std::string("\n    ") : std::string(1, c);
      text += '\n';
    }
    text += '\n';
  }
  for (const std::string& note : diagnosis.notes) text += fmt::format("Note: {}\n", note);
  const std::size_t count = diagnosis.findings.size();
  text += fmt::format("{}: {} frames, {} contacts, {} finding{}.\n", name, diagnosis.frames,
                      diagnosis.contacts, count == 0 ? "no" : std::to_string(count), count == 1 ? "" : "s");
  return text;
}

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
    Warnings warnings;
    CaptureReader reader(LineSource(path_), warnings);
    const auto stamp = path_ == "-" ? std::nullopt : stamp_of(path_);
    catch_interrupts();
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
    const diagnose::Diagnosis diagnosis = diagnoser.conclude();
    progress.clear();
    print_warnings(warnings);
    write_file("-", json_ ? json_of_diagnosis(diagnosis) : text_of_diagnosis(diagnosis, reader.name()));
    return diagnosis.findings.empty() ? ExitStatus::done : ExitStatus::found_problem;
  }

 private:
  std::string path_;
  bool json_ = false;
  std::optional<double> margin_;
};

const bool diagnose_registered =
    register_command("diagnose", "Find and explain wrong contacts in another engine's recording",
                     std::make_unique<DiagnoseCommand>());

}  // namespace
}  // namespace sat
