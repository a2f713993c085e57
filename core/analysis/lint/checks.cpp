#include "core/analysis/lint/checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/geometry/vector_text.hpp"

namespace sat::lint {
namespace {

std::string with_capital(std::string text) {
  if (text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

}  // namespace

MayPause Linter::reach(Pass pass, std::size_t done, std::size_t total) const {
  const MayPause pause = may_pause_at(done);
  if (pause.wanted)
    progress((static_cast<int>(pass) + static_cast<double>(done) / static_cast<double>(total)) /
             static_cast<int>(Pass::count));
  return pause;
}

Vec2 Linter::to_world(const PlacedPart& part, Vec2 local) const {
  const BodyDef& body = bodies[part.body];
  return body.transform().pose().apply(local * body.scale);
}

std::string Linter::name(const PlacedPart& part) const {
  const BodyDef& body = bodies[part.body];
  return fmt::format("{}body {}{}", body.shapes.size() > 1 ? fmt::format("shape {} of ", part.index) : "",
                     part.body, body.name.empty() ? "" : " \"" + body.name + "\"");
}

Problem& Linter::add(Kind kind, const PlacedPart& part, Vec2 at, std::string message) {
  Finding finding{std::string(name_of(kind)), with_capital(std::move(message)), {part.body}, at, part.bounds};
  finding.region.include(at);
  return report.findings.emplace_back(Problem{std::move(finding), std::nullopt, {{part.body, at}}});
}

void Linter::fold_repeats(std::size_t from, Key cause) {
  std::vector<Problem>& findings = report.findings;
  std::size_t kept = from;
  for (std::size_t i = from; i < findings.size(); ++i) {
    const auto [known, is_new] =
        first_of_cause.try_emplace(key_of(cause, std::hash<std::string>{}(findings[i].kind)), kept);
    if (is_new) {
      std::swap(findings[kept++], findings[i]);
      continue;
    }
    Problem& first = findings[known->second];
    first.places.push_back(findings[i].places[0]);
    if (first.fix && findings[i].fix) {
      first.fix->changes.push_back(findings[i].bodies[0]);
      std::ranges::move(findings[i].fix->edits, std::back_inserter(first.fix->edits));
    }
  }
  findings.resize(kept);
}

void Linter::note(std::string kind, const PlacedPart& part, std::string message) {
  report.notes.push_back(
      {std::move(kind), with_capital(std::move(message)), {part.body}, part.bounds.center(), part.bounds});
}

void Linter::note_swamped(const PlacedPart& part, std::string_view sought) {
  note("incomplete", part,
       fmt::format("So many shapes lie on top of one another that the search for {} stopped at {}.", sought,
                   name(part)));
}

std::string place_text(Vec2 point) {
  const int digits = length(point) < 1e3 ? 6 : 10;  // far out, six would not show a hairline
  return vector_text(point, digits, 1e-12 * length(point));
}

std::string likewise(std::size_t others, std::string_view one, std::string_view many) {
  return others == 0 ? "" : fmt::format(" The same goes for {} more {}.", others, others == 1 ? one : many);
}

Fix shape_fix(std::string label, const PlacedPart& part, Shape replacement) {
  return {std::move(label),
          {[body = part.body, index = part.index, shape = std::move(replacement)](
               std::span<BodyDef> bodies, Settings&) { bodies[body].shapes[index].shape = shape; }}};
}

}  // namespace sat::lint
