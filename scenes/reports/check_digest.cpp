#include "scenes/reports/check_digest.hpp"

#include "core/faults/catalogue.hpp"
#include "scenes/io/json/json.hpp"

namespace sat::check_report {
namespace {

std::size_t count_at(json::Object& object, std::string_view key) {
  return static_cast<std::size_t>(object.at(key).integer(0, INT32_MAX));
}

Digest::Finding read_finding(json::Object object) {
  Digest::Finding finding;
  if (const auto fault = object.find("fault")) finding.fault = fault->choice<Fault>();
  for (const json::Value name : object.at("candidates").items())
    finding.candidates.push_back(name.choice<Fault>());
  if (const auto value = object.find("evidence")) {
    json::Object evidence = value->object();
    finding.evidence = {count_at(evidence, "explained"), count_at(evidence, "contradicted")};
  }
  if (const auto fitted = object.find("fitted")) finding.fitted = fitted->string();
  if (const auto pattern = object.find("pattern")) finding.pattern = pattern->string();
  finding.count = count_at(object, "count");
  finding.message = object.at("message").string();
  return finding;
}

}  // namespace

Digest read_digest(std::string_view report) {
  const json::Document document(report, "the check's report");
  json::Object root = document.root().object();
  Digest digest{.answered = count_at(root, "answered"),
                .skipped = count_at(root, "skipped"),
                .bare_hits = count_at(root, "bare_hits"),
                .limits = root.at("limits").string()};
  for (const json::Value finding : root.at("findings").items())
    digest.findings.push_back(read_finding(finding.object()));
  for (const json::Value note : root.at("notes").items())
    digest.notes.push_back(note.object().at("message").string());
  return digest;
}

}  // namespace sat::check_report
