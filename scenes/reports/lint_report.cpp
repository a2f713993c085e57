#include "scenes/reports/lint_report.hpp"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>

#include "scenes/import/level/survey.hpp"
#include "scenes/io/json/output.hpp"

namespace sat::lint_report {
namespace {

json::Tree json_of_finding(const Finding& finding) {
  json::Tree out = json::object(6);  // with a fix
  out["kind"] = finding.kind;
  out["body"] = finding.bodies[0];
  if (finding.bodies.size() > 1) out["other_body"] = finding.bodies[1];
  out["at"] = json::point(finding.at);
  out["message"] = finding.message;
  return out;
}

std::string text_of_unseen(const LevelSurvey& level) {
  const std::vector<Omission>& all = level.left_out;
  if (all.empty())
    return ". Nothing in the file was left out; shapes that the game's code makes are not seen.\n";
  std::string out = all[0].loss == Loss::floors ? ", but floors and walls may be missing." : ".";
  out += " Left out or guessed, and not checked:\n";
  for (const Omission& omission : all) out += "  " + omission.message + '\n';
  return out;
}

}  // namespace

std::string as_text(const lint::Report& report, const Scene& scene) {
  constexpr std::size_t most_of_a_kind = 50;  // about a screenful
  std::string out;
  std::map<std::string_view, std::size_t> counts;
  for (const lint::Problem& finding : report.findings)
    if (++counts[finding.kind] <= most_of_a_kind)
      out += fmt::format("{}: {}\n", finding.kind, finding.message);
  for (const auto& [kind, count] : counts)
    if (count > most_of_a_kind)
      out += fmt::format("{}: {} more; --json lists them all.\n", kind, count - most_of_a_kind);
  for (const Finding& note : report.notes) out += fmt::format("note: {}\n", note.message);
  const std::size_t found = report.findings.size();
  const std::size_t bodies = scene.bodies.size();
  out += fmt::format("{} problem{} in {} {}", found == 0 ? "No" : std::to_string(found),
                     found == 1 ? "" : "s", bodies, bodies == 1 ? "body" : "bodies");
  return out + (scene.source_notes.level ? text_of_unseen(*scene.source_notes.level) : ".\n");
}

std::string as_json(const lint::Report& report, const Scene& scene) {
  json::ObjectWriter out;
  out.begin_list("findings");
  for (const lint::Problem& finding : report.findings) {
    json::Tree item = json_of_finding(finding);
    item["fix"] = finding.fix ? json::Tree(finding.fix->label) : json::Tree();
    out.add_item(std::move(item));
  }
  out.end_list();
  out.begin_list("notes");
  for (const Finding& note : report.notes) out.add_item(json_of_finding(note));
  out.end_list();
  if (const auto& level = scene.source_notes.level) {
    out.begin_list("left_out");
    for (const Omission& omission : level->left_out)
      out.add_item({{"loss", name_of(omission.loss)}, {"message", omission.message}});
    out.end_list();
  }
  return out.finish() + '\n';
}

}  // namespace sat::lint_report
