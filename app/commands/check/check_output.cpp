#include "app/commands/check/check_output.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/commands/check/child_program.hpp"
#include "core/faults/catalogue.hpp"
#include "core/faults/entries/entry.hpp"
#include "scenes/builtin/fault_assets.hpp"
#include "scenes/formats/pairs/protocol.hpp"
#include "scenes/formats/scene/write.hpp"

namespace sat {
namespace {

std::string counted_pairs(std::size_t count) {
  return fmt::format("{} pair{}", count, count == 1 ? "" : "s");
}

std::string trouble_words(const check::Example& example) {
  const std::optional<Vec2>& normal = example.reply.claim.normal;
  switch (example.trouble) {
    case check::Trouble::missed: return "misses an overlap";
    case check::Trouble::phantom: return "reports a collision between shapes that are apart";
    case check::Trouble::wrong_normal:
      if (length(*normal) == 0) return "gives a zero normal";
      return std::abs(length(*normal) - 1) > 0.01 ? "gives a normal that is not a unit vector"
                                                  : "gives a wrong normal";
    case check::Trouble::wrong_depth: return "gives a wrong depth";
    case check::Trouble::not_a_number: return "answers NaN or infinity";
    case check::Trouble::hang: return "hangs";
    case check::Trouble::crash: return "crashes";
    case check::Trouble::error: return "answers with an error";
    default: return "gives an answer that cannot be read";
  }
}

std::string advice_on(const check::Finding& finding) {
  if (finding.fault) {
    const std::string_view advice = faults::entry(*finding.fault).check.advice;
    return advice.empty() ? "" : fmt::format(" {}", advice);
  }
  const check::Question& question = finding.example.question;
  const bool polygons =
      std::holds_alternative<Polygon>(question.a) && std::holds_alternative<Polygon>(question.b);
  if (finding.example.reply.failed() && !polygons)
    return R"( For a shape that it does not support, it should answer {"id": ..., "skip": true}.)";
  return "";
}

// Without the failure's detail and the input.
std::string finding_summary(const check::Finding& finding) {
  std::string text;
  if (finding.fault) {
    std::string mistake = fault_entry(*finding.fault).mistake;
    text = mistake + (mistake.ends_with('.') ? "" : ".");
    if (finding.replayed > 0)
      text += fmt::format(" Replaying that mistake reproduces its wrong answer for {}.",
                          counted_pairs(finding.replayed));
    if (finding.count > finding.replayed)
      text += fmt::format(" It gets {} right when {}.", counted_pairs(finding.count - finding.replayed),
                          finding.cure);
    text += fmt::format(" In the example it {}.", trouble_words(finding.example));
  } else {
    text = fmt::format("The program {}, for {}. This is unexplained: no known fault fits.",
                       trouble_words(finding.example), counted_pairs(finding.count));
    if (!finding.cure.empty()) text += fmt::format(" A clue: most come right when {}.", finding.cure);
  }
  for (std::size_t i = 1; i < finding.candidates.size(); ++i)
    text += fmt::format(" The fault {} fits as well.", name_of(finding.candidates[i]));
  return text + advice_on(finding);
}

std::string finding_message(const check::Finding& finding) {
  const check::Example& example = finding.example;
  if (!example.reply.failed() && example.trouble != check::Trouble::not_a_number)
    return finding_summary(finding);
  return fmt::format("{} The input was: {}{}{}", finding_summary(finding), query_line(example.question, 1),
                     example.reply.detail.empty() ? "" : " ", example.reply.detail);
}

std::string brief_claim(const Claim& claim) {
  std::string text = claim.colliding ? "colliding" : "not colliding";
  if (claim.normal)
    text += fmt::format(", normal ({:.6g}, {:.6g})", claim.normal->x + 0.0, claim.normal->y + 0.0);
  if (claim.depth) text += fmt::format(", depth {:.6g}", *claim.depth + 0.0);
  return text;
}

std::string brief_answer(const PairAnswer& answer) {
  if (!answer.colliding) return fmt::format("not colliding, distance {:.6g}", answer.distance);
  return answer.concave ? "colliding" : brief_claim({true, answer.normal, answer.depth});
}

// Wraps at spaces, and keeps the text's own line breaks.
std::string labelled(std::string_view label, std::string_view text, std::size_t width = 88) {
  std::string lines;
  while (!text.empty()) {
    std::size_t end = std::min(text.find('\n'), text.size());
    if (end > width) end = std::min({text.rfind(' ', width), text.find(' ', width), end});
    lines += fmt::format("   {:<9} {}\n", lines.empty() ? label : "", text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::string finding_text(const check::Finding& finding, std::size_t number) {
  constexpr std::size_t unwrapped = std::string::npos;
  const check::Example& example = finding.example;
  std::string text = fmt::format("\n{}. {} ({})\n", number,
                                 finding.fault ? std::string(name_of(*finding.fault))
                                               : fmt::format("unexplained: {}", name_of(example.trouble)),
                                 counted_pairs(finding.count));
  text += labelled("What", finding_summary(finding));
  text += labelled("Input", query_line(example.question, 1), unwrapped);
  text += labelled("Got", example.reply.failed() ? example.reply.detail : brief_claim(example.reply.claim),
                   unwrapped);
  text += labelled("Expected", brief_answer(example.expected));
  if (!finding.fault) return text;
  const FaultEntry& entry = fault_entry(*finding.fault);
  return text + labelled("Cause", entry.cause) + labelled("Fix", entry.fix, unwrapped);
}

std::string tally_fields(const check::Report::Tally& tally) {
  return fmt::format(R"("answered": {}, "skipped": {}, "wrong": {}, "not_asked": {})", tally.answered,
                     tally.skipped, tally.wrong, tally.not_asked);
}

std::string finding_json(const check::Finding& finding) {
  const check::Example& example = finding.example;
  std::string candidates;
  for (const Fault fault : finding.candidates)
    candidates += (candidates.empty() ? "" : ", ") + json_string(name_of(fault));
  return fmt::format(R"({{"fault": {}, "candidates": [{}], "count": {}, "kind": "{}", "message": {}, )"
                     R"("example": {{"a": {}, "b": {}, "got": {{{}}}, "expected": {{{}}}}}}})",
                     finding.fault ? json_string(name_of(*finding.fault)) : "null", candidates, finding.count,
                     name_of(example.trouble), json_string(finding_message(finding)),
                     json_shape(example.question.a), json_shape(example.question.b),
                     example.reply.failed() ? R"("error": )" + json_string(example.reply.detail)
                                            : claim_fields(example.reply.claim),
                     answer_fields(example.expected));
}

}  // namespace

std::vector<std::string> notes_on(const check::Report& report, const check::Options& options) {
  std::vector<std::string> notes;
  if (report.rounded_beyond_range > 0)
    notes.push_back(fmt::format(
        "float-precision beyond --range {:g}: {} far from the origin came right only when moved to it, the "
        "nearest at "
        "coordinates of {:.3g}. That is normal for 32-bit floats.",
        options.questions.range, counted_pairs(report.rounded_beyond_range), report.nearest_rounded));
  const auto is_named = [](const check::Finding& finding) { return finding.fault.has_value(); };
  const auto is_flip = [](const check::Finding& finding) {
    return finding.fault && faults::entry(*finding.fault).check.reverses_normals;
  };
  if (report.findings.size() > 1 && std::any_of(report.findings.begin(), report.findings.end(), is_flip))
    notes.emplace_back(
        "Where the program's normals are flipped, the other findings judge and show them turned round.");
  if (!report.findings.empty() && is_named(report.findings.front()) && !is_named(report.findings.back()))
    notes.emplace_back(
        "What is unexplained may be a side effect of a named fault. Mend that, and run the check again.");
  if (report.total.not_asked > 0)
    notes.push_back(
        fmt::format("{} went untested, because the program kept hanging or crashing on such pairs.",
                    counted_pairs(report.total.not_asked)));
  if (report.total.skipped > 0)
    notes.push_back(
        fmt::format("The program skipped {} as unsupported.", counted_pairs(report.total.skipped)));
  if (report.total.answered > 0 && !(report.gave_normals && report.gave_depths)) {
    const char* lacking =
        report.gave_normals ? "depths" : (report.gave_depths ? "normals" : "normals or depths");
    notes.push_back(fmt::format("The program gave no {}, so none were judged.", lacking));
  }
  return notes;
}

std::string check_report_text(const check::Report& report, const std::vector<std::string>& notes) {
  const check::Report::Tally& total = report.total;
  std::string text =
      report.findings.empty()
          ? fmt::format("No findings in {}.\n", counted_pairs(total.answered))
          : fmt::format("{} finding{}: {} went wrong, and the program answered {}.\n", report.findings.size(),
                        report.findings.size() == 1 ? "" : "s", counted_pairs(total.wrong), total.answered);
  for (std::size_t i = 0; i < report.findings.size(); ++i) text += finding_text(report.findings[i], i + 1);
  if (!notes.empty()) text += '\n';
  for (const std::string& note : notes) text += "Note: " + note + '\n';
  return text;
}

std::string check_report_json(const check::Report& report, const std::vector<std::string>& notes) {
  const auto append = [](std::string& list, const std::string& item) {
    list += (list.empty() ? "\n  " : ",\n  ") + item;
  };
  std::string findings;
  std::string remarks;
  std::string families;
  for (const check::Finding& finding : report.findings) append(findings, finding_json(finding));
  for (const std::string& note : notes) append(remarks, R"({"message": )" + json_string(note) + '}');
  for (const auto& [family, tally] : report.families)
    append(families, fmt::format(R"("{}": {{{}}})", name_of(family), tally_fields(tally)));
  return fmt::format("{{\"findings\": [{}],\n \"notes\": [{}],\n {},\n \"families\": {{{}}}}}\n", findings,
                     remarks, tally_fields(report.total), families);
}

std::string check_examples(const check::Report& report) {
  std::string lines;
  for (const check::Finding& finding : report.findings) {
    const check::Example& example = finding.example;
    const PairAnswer& right = example.expected;
    PairCase pair{std::string(finding.fault ? name_of(*finding.fault) : name_of(example.trouble)),
                  finding_summary(finding), example.question.a, example.question.b};
    pair.expect = {.colliding = right.colliding, .distance = right.distance};
    if (!right.concave) pair.expect->depth = right.depth;
    if (!right.concave) pair.expect->normal = right.normal;
    if (!example.reply.failed()) pair.got = example.reply.claim;
    pair.fault = finding.fault;
    lines += write_pair_case(pair);
  }
  return lines;
}

}  // namespace sat
