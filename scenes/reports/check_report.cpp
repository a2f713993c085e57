#include "scenes/reports/check_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/faults/catalogue.hpp"
#include "core/faults/entries/entry.hpp"
#include "core/geometry/shape_parts.hpp"
#include "core/geometry/vector_text.hpp"
#include "scenes/builtin/fault_assets.hpp"
#include "scenes/formats/pairs/protocol.hpp"
#include "scenes/formats/scene/to_json.hpp"

namespace sat::check_report {
namespace {

std::string counted_pairs(std::size_t count) {
  return fmt::format("{} pair{}", count, count == 1 ? "" : "s");
}

std::string input_of(const check::Example& example) {
  return query_line(example.question.a, example.question.b, 1);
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
  // Every program takes polygons, so only a failure on another kind may be for lack of support.
  const check::Question& question = finding.example.question;
  const bool polygons =
      kind_of(question.a) == ShapeKind::polygon && kind_of(question.b) == ShapeKind::polygon;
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

std::string brief_claim(const Claim& claim) {
  std::string text = claim.colliding ? "colliding" : "not colliding";
  if (claim.normal) text += ", normal " + vector_text(*claim.normal, 6);
  if (claim.depth) text += fmt::format(", depth {:.6g}", *claim.depth + 0.0);
  return text;
}

std::string brief_answer(const PairAnswer& answer) {
  if (!answer.colliding) return fmt::format("not colliding, distance {:.6g}", answer.distance);
  return answer.concave ? "colliding" : brief_claim({true, answer.normal, answer.depth});
}

// Wraps at spaces, and keeps the text's own line breaks. The usual width fills 100 columns with the label.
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
  text += labelled("Input", input_of(example), unwrapped);
  text += labelled("Got", example.reply.failed() ? example.reply.detail : brief_claim(example.reply.claim),
                   unwrapped);
  text += labelled("Expected", brief_answer(example.expected));
  if (!finding.fault) return text;
  const FaultEntry& entry = fault_entry(*finding.fault);
  return text + labelled("Cause", entry.cause) + labelled("Fix", entry.fix, unwrapped);
}

json::Tree json_of_tally(const check::Report::Tally& tally) {
  return {{"answered", tally.answered},
          {"skipped", tally.skipped},
          {"wrong", tally.wrong},
          {"not_asked", tally.not_asked}};
}

json::Tree json_of_example(const check::Example& example) {
  const check::Reply& reply = example.reply;
  return {{"a", json_of(example.question.a)},
          {"b", json_of(example.question.b)},
          {"got", reply.failed() ? json::Tree{{"error", reply.detail}} : json_of(reply.claim)},
          {"expected", json_of(example.expected)}};
}

json::Tree json_of_finding(const check::Finding& finding) {
  return {{"fault", finding.fault ? json::Tree(name_of(*finding.fault)) : json::Tree()},
          {"candidates", json::list_of(finding.candidates, [](Fault fault) { return name_of(fault); })},
          {"count", finding.count},
          {"kind", name_of(finding.example.trouble)},
          {"message", finding_message(finding)},
          {"example", json_of_example(finding.example)}};
}

}  // namespace

std::string finding_message(const check::Finding& finding) {
  const check::Example& example = finding.example;
  if (!example.reply.failed() && example.trouble != check::Trouble::not_a_number)
    return finding_summary(finding);
  return fmt::format("{} The input was: {}{}{}", finding_summary(finding), input_of(example),
                     example.reply.detail.empty() ? "" : " ", example.reply.detail);
}

std::vector<std::string> notes_on(const check::Report& report, const check::Options& options) {
  std::vector<std::string> notes;
  if (report.rounded_beyond_range > 0)
    notes.push_back(fmt::format(
        "float-precision beyond --range {:g}: {} far from the origin came right only when moved to it, "
        "the nearest at coordinates of {:.3g}. That is normal for 32-bit floats.",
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

std::string as_text(const check::Report& report, const std::vector<std::string>& notes) {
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

std::string as_json(const check::Report& report, const std::vector<std::string>& notes) {
  json::ObjectWriter out(json::ObjectWriter::Layout::line_per_part);
  out.begin_list("findings");
  for (const check::Finding& finding : report.findings) out.add_item(json_of_finding(finding));
  out.end_list();
  out.begin_list("notes");
  for (const std::string& note : notes) out.add_item({{"message", note}});
  out.end_list();
  out.add(json_of_tally(report.total));
  json::Tree families = json::Tree::object();
  for (const auto& [family, tally] : report.families) families[name_of(family)] = json_of_tally(tally);
  out.add({{"families", std::move(families)}});
  return out.finish() + '\n';
}

std::string as_pair_file(const check::Report& report) {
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

}  // namespace sat::check_report
