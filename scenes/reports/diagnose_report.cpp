#include "scenes/reports/diagnose_report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/faults/catalogue.hpp"
#include "scenes/builtin/fault_assets.hpp"
#include "scenes/io/json/output.hpp"
#include "scenes/reports/cause_json.hpp"

namespace sat::diagnose_report {
namespace {

std::string source_of(const RecordedId& id) { return id.is_number ? id.text : json::text(id.text); }

std::string source_of(const diagnose::CaptureFinding& finding) {
  json::Tree kinds = json::Tree::object();
  for (const diagnose::CaptureFinding::Tally& tally : finding.tallies) kinds[tally.kind] = tally.count;
  const FaultEntry* entry = finding.cause.fault ? &fault_entry(*finding.cause.fault) : nullptr;

  json::ObjectWriter out;
  out.add({{"kind", finding.kind}, {"frame", *finding.frame}});
  out.add_verbatim("a", source_of(finding.a));
  out.add_verbatim("b", source_of(finding.b));
  out.add({{"at", json::point(finding.at)},
           {"count", finding.count()},
           {"kinds", std::move(kinds)},
           {"message", finding.message}});
  if (finding.ray) out.add({{"ray", *finding.ray}});
  out.add(json_of(finding.cause));
  if (entry != nullptr) out.add({{"cause", entry->cause}, {"fix", entry->fix}});
  return out.finish();
}

}  // namespace

std::string as_text(const diagnose::Diagnosis& diagnosis, const std::string& name) {
  std::string text;
  for (const diagnose::CaptureFinding& finding : diagnosis.findings) {
    const std::optional<Fault>& fault = finding.cause.fault;
    text += fmt::format("{} ({}, frame {})\n  {}\n", fault ? name_of(*fault) : "unexplained", finding.kind,
                        *finding.frame, finding.message);
    if (fault) {
      const FaultEntry& entry = fault_entry(*fault);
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

std::string as_json(const diagnose::Diagnosis& diagnosis) {
  json::ObjectWriter out;
  out.add({{"frames", diagnosis.frames}, {"contacts", diagnosis.contacts}});
  out.begin_list("findings");
  for (const diagnose::CaptureFinding& finding : diagnosis.findings)
    out.add_verbatim_item(source_of(finding));
  out.end_list();
  out.begin_list("notes");
  for (const std::string& note : diagnosis.notes) out.add_item({{"message", note}});
  out.end_list();
  return out.finish() + '\n';
}

}  // namespace sat::diagnose_report
