#include "scenes/reports/check_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/faults/catalogue.hpp"
#include "core/faults/entries/entry.hpp"
#include "core/geometry/shape_parts.hpp"
#include "core/geometry/vector_text.hpp"
#include "scenes/builtin/fault_assets.hpp"
#include "scenes/formats/pairs/protocol.hpp"
#include "scenes/formats/scene/to_json.hpp"
#include "scenes/reports/cause_json.hpp"

namespace sat::check_report {
namespace {

// Rays and sweeps have their own names, and a mixture is "questions".
std::string counted(std::size_t count, std::optional<QueryForm> form) {
  std::string_view plural = form ? name_of(*form) : "questions";
  if (count == 1) plural.remove_suffix(1);
  return fmt::format("{} {}", count, plural);
}

std::optional<QueryForm> only_form_in(const check::Report& report) {
  if (report.routines.empty()) return std::nullopt;
  const QueryForm first = report.routines.begin()->first.form;
  return first == report.routines.rbegin()->first.form ? std::optional(first) : std::nullopt;
}

PairCase case_of(const check::Question& question) {
  return question.form == QueryForm::move ? move_case_of(question.move_query())
                                          : pair_case_of(question.query());
}

std::string input_of(const check::Example& example) { return query_line(case_of(example.question), 1); }

std::string trouble_words(const check::Example& example) {
  const std::optional<Vec2>& normal = example.reply.claim.normal;
  const QueryForm form = example.question.form;
  switch (example.trouble) {
    case check::Trouble::missed: return form == QueryForm::pair ? "misses an overlap" : "misses a hit";
    case check::Trouble::phantom:
      return form == QueryForm::pair ? "reports a collision between shapes that are apart"
                                     : "reports a hit where there is none";
    case check::Trouble::wrong_fraction:
      return form == QueryForm::ray ? "gives a wrong fraction" : "gives a wrong time of impact";
    case check::Trouble::wrong_point: return "gives a wrong point";
    case check::Trouble::wrong_normal:
      if (length(*normal) == 0) return "gives a zero normal";
      return std::abs(length(*normal) - 1) > 0.01 ? "gives a normal that is not a unit vector"
                                                  : "gives a wrong normal";
    case check::Trouble::wrong_depth: return "gives a wrong depth";
    case check::Trouble::diverted: return "changes a move that has nothing in its way";
    case check::Trouble::inside: return "ends inside an obstacle";
    case check::Trouble::through: return "passes through an obstacle";
    case check::Trouble::stopped_short: return "stops short of the contact";
    case check::Trouble::snagged: return "loses its motion along a surface";
    case check::Trouble::overshot: return "goes where it was not asked to";
    case check::Trouble::not_a_number: return "answers NaN or infinity";
    case check::Trouble::hang: return "hangs";
    case check::Trouble::crash: return "crashes";
    case check::Trouble::error: return "answers with an error";
    default: return "gives an answer that cannot be read";
  }
}

std::string advice_on(const check::Finding& finding) {
  if (finding.fault) {
    const std::string_view advice = faults::entry(*finding.fault).advice.check;
    return advice.empty() || !finding.may_be_meant ? "" : fmt::format(" {}", advice);
  }
  // Every program takes boxes, so only a failure on something else may be for lack of support.
  const check::Question& question = finding.example.question;
  const bool boxes = class_of(question.a) == ShapeClass::box && class_of(question.b) == ShapeClass::box;
  if (finding.example.reply.failed() && !boxes)
    return R"( For a shape that it does not support, it should answer {"id": ..., "skip": true}.)";
  return "";
}

// Without the failure's detail and the input.
std::string finding_summary(const check::Finding& finding) {
  const check::Example& example = finding.example;
  const std::string grounds = naming::grounds_text(finding);
  if (!finding.fault)
    return fmt::format("The program {}, for {}. This is unexplained. {}{}", trouble_words(example),
                       counted(finding.count, example.question.form), grounds, advice_on(finding));
  return fmt::format("{} {} In the example it {}.{}",
                     naming::as_sentence(fault_entry(*finding.fault).mistake), grounds,
                     trouble_words(example), advice_on(finding));
}

std::string brief_claim(const Claim& claim, QueryForm form) {
  if (claim.moved) return "moved " + vector_text(*claim.moved, 6, 1e-9);
  if (!claim.colliding) return form == QueryForm::pair ? "not colliding" : "no hit";
  std::string text = form == QueryForm::pair ? "colliding" : "hit";
  if (claim.fraction)
    text += fmt::format(", {} {:.6g}", form == QueryForm::ray ? "fraction" : "toi", *claim.fraction + 0.0);
  if (claim.point) text += ", point " + vector_text(*claim.point, 6);
  if (claim.normal) text += ", normal " + vector_text(*claim.normal, 6);
  if (claim.depth) text += fmt::format(", depth {:.6g}", *claim.depth + 0.0);
  return text;
}

// The parts of the truth that are judged.
Claim claim_of(const Truth& truth, QueryForm form) {
  Claim claim{truth.colliding};
  if (!truth.colliding) return claim;
  if (form != QueryForm::pair) claim.fraction = truth.fraction;
  if (form == QueryForm::ray) claim.point = truth.points.at(0);
  if (form == QueryForm::ray ? !truth.inside : form == QueryForm::pair && !truth.concave)
    claim.normal = truth.normal;
  if (form == QueryForm::pair && !truth.concave) claim.depth = truth.depth;
  return claim;
}

std::string brief_truth(const check::Example& example) {
  const Truth& truth = example.expected;
  const QueryForm form = example.question.form;
  if (form == QueryForm::move) return brief_claim({.moved = example.expected_move}, form);
  const std::string text = brief_claim(claim_of(truth, form), form);
  if (truth.inside) return text + " (the ray starts inside)";
  return truth.colliding ? text : fmt::format("{}, distance {:.6g}", text, truth.distance);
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
                                 counted(finding.count, example.question.form));
  text += labelled("What", finding_summary(finding));
  text += labelled("Input", input_of(example), unwrapped);
  text += labelled(
      "Got",
      example.reply.failed() ? example.reply.detail : brief_claim(example.reply.claim, example.question.form),
      unwrapped);
  text += labelled("Expected", brief_truth(example));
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
  const QueryForm form = example.question.form;
  const PairCase pair = case_of(example.question);
  json::Tree out = json::object(6);
  add_query(out, pair);
  if (form == QueryForm::ray) out["a"] = json_of(pair.a);
  if (form == QueryForm::move) out["b"] = json::Tree(out["obstacles"][0]);
  out["got"] = reply.failed() ? json::Tree{{"error", reply.detail}} : json_of(reply.claim, form);
  const Claim right =
      form == QueryForm::move ? Claim{.moved = example.expected_move} : claim_of(example.expected, form);
  out["expected"] = form == QueryForm::pair ? json_of(example.expected) : json_of(right, form);
  return out;
}

json::Tree json_of_finding(const check::Finding& finding) {
  json::Tree out = json_of(static_cast<const naming::Cause&>(finding));
  out["count"] = finding.count;
  out["kind"] = name_of(finding.example.trouble);
  out["message"] = finding_message(finding);
  out["example"] = json_of_example(finding.example);
  return out;
}

std::vector<std::string> routine_names(const check::Report& report, bool tested) {
  std::vector<std::string> names;
  for (const auto& [routine, tally] : report.routines)
    if ((tally.answered > 0) == tested) names.push_back(routine.name());
  return names;
}

// Shapes that were never answered stand for all of their pairings.
std::string untested_note(const check::Report& report) {
  std::map<QueryForm, std::set<ShapeClass>> answered;
  for (const auto& [routine, tally] : report.routines) {
    if (tally.answered == 0) continue;
    answered[routine.form].insert(routine.b);
    if (routine.form != QueryForm::ray) answered[routine.form].insert(routine.a);
  }
  std::vector<std::string> parts;
  const auto add = [&parts](const std::string& part) {
    if (std::ranges::find(parts, part) == parts.end()) parts.push_back(part);
  };
  for (const auto& [routine, tally] : report.routines) {
    // Moves that were answered and not judged have a note of their own.
    if (tally.answered > 0 || (routine.form == QueryForm::move && tally.skipped == 0)) continue;
    const std::set<ShapeClass>& known = answered[routine.form];
    const bool lacks_a = routine.form != QueryForm::ray && !known.contains(routine.a);
    if (known.empty())
      add(std::string(name_of(routine.form)));
    else if (routine.form != QueryForm::ray && (lacks_a || !known.contains(routine.b)))
      add(fmt::format("{} with a {}", name_of(routine.form), name_of(lacks_a ? routine.a : routine.b)));
    else
      add(routine.name());
  }
  return parts.empty()
             ? ""
             : fmt::format("Never tested, as the program answered none: {}.", fmt::join(parts, "; "));
}

}  // namespace

std::string limits_of(const check::Report& report) {
  constexpr std::size_t most_listed = 3;
  const std::vector<std::string> tested = routine_names(report, true);
  if (tested.size() == report.routines.size()) return {};
  if (tested.empty()) return "nothing was tested";
  if (tested.size() > most_listed) return "some shapes were never tested";
  return fmt::format("only {} {} tested", naming::listed(tested), tested.size() == 1 ? "was" : "were");
}

std::string finding_message(const check::Finding& finding) {
  const check::Example& example = finding.example;
  if (!example.reply.failed() && example.trouble != check::Trouble::not_a_number)
    return finding_summary(finding);
  return fmt::format("{} The input was: {}{}{}", finding_summary(finding), input_of(example),
                     example.reply.detail.empty() ? "" : " ", example.reply.detail);
}

std::vector<std::string> notes_on(const check::Report& report, const check::Options& options) {
  const std::optional<QueryForm> form = only_form_in(report);
  std::vector<std::string> notes;
  if (const std::string untested = untested_note(report); !untested.empty()) notes.push_back(untested);
  for (const check::Finding& finding : report.ignored)
    notes.push_back(fmt::format("Ignored: {}, for {}. {}", name_of(*finding.fault),
                                counted(finding.count, finding.example.question.form),
                                finding_summary(finding)));
  notes.insert(notes.end(), report.conventions.begin(), report.conventions.end());
  if (report.rounded_beyond_range > 0)
    notes.push_back(fmt::format(
        "float-precision beyond --range {:g}: {} far from the origin came right only when moved to it, "
        "the nearest at coordinates of {:.3g}. That is normal for 32-bit floats.",
        options.questions.range, counted(report.rounded_beyond_range, QueryForm::pair),
        report.nearest_rounded));
  const auto is_named = [](const check::Finding& finding) { return finding.fault.has_value(); };
  const auto is_flip = [](const check::Finding& finding) {
    return finding.fault && faults::entry(*finding.fault).reverses_normals;
  };
  if (report.findings.size() > 1 && std::any_of(report.findings.begin(), report.findings.end(), is_flip))
    notes.emplace_back(
        "Where the program's normals are flipped, the other findings judge and show them turned round.");
  if (!report.findings.empty() && is_named(report.findings.front()) && !is_named(report.findings.back()))
    notes.emplace_back(
        "What is unexplained may be a side effect of a named fault. Mend that, and run the check again.");
  if (report.total.not_asked > 0)
    notes.push_back(
        fmt::format("{} went untested, because the program kept hanging or crashing on such shapes.",
                    counted(report.total.not_asked, form)));
  if (report.total.skipped > 0)
    notes.push_back(
        fmt::format("The program skipped {} as unsupported.", counted(report.total.skipped, form)));
  const auto answered_pairs = [](const auto& entry) {
    return entry.first.form == QueryForm::pair && entry.second.answered > 0;
  };
  if (std::ranges::any_of(report.routines, answered_pairs) && !(report.gave_normals && report.gave_depths)) {
    const char* lacking =
        report.gave_normals ? "depths" : (report.gave_depths ? "normals" : "normals or depths");
    notes.push_back(fmt::format("The program gave no {}, so none were judged.", lacking));
  }
  return notes;
}

std::string as_text(const check::Report& report, const std::vector<std::string>& notes) {
  const check::Report::Tally& total = report.total;
  const std::optional<QueryForm> form = only_form_in(report);
  const std::string limits = limits_of(report);
  std::string text =
      report.findings.empty()
          ? fmt::format("No findings in {}{}{}.\n", counted(total.answered, form),
                        limits.empty() ? "" : ", but ", limits)
          : fmt::format("{} finding{}: {} went wrong, and the program answered {}.\n", report.findings.size(),
                        report.findings.size() == 1 ? "" : "s", counted(total.wrong, form), total.answered);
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
  out.add({{"tested", routine_names(report, true)}, {"untested", routine_names(report, false)}});
  out.add({{"limits", limits_of(report)}, {"bare_hits", report.bare_hits}});
  out.add({{"families", std::move(families)}});
  return out.finish() + '\n';
}

std::string as_pair_file(const check::Report& report) {
  std::string lines;
  for (const check::Finding& finding : report.findings) {
    const check::Example& example = finding.example;
    const Claim right = claim_of(example.expected, example.question.form);
    PairCase pair = case_of(example.question);
    pair.id = finding.fault ? name_of(*finding.fault) : name_of(example.trouble);
    pair.note = finding_summary(finding);
    if (pair.form == QueryForm::pair)
      pair.expect = {right.colliding, right.normal, right.depth, example.expected.distance};
    if (pair.form == QueryForm::sweep) pair.expect.emplace().toi.emplace(right.fraction);
    if (pair.form == QueryForm::move) pair.expect = {.moved = example.expected_move};
    // From inside, the right answer depends on the program's convention.
    if (pair.form == QueryForm::ray && !example.expected.inside)
      pair.expect = {.colliding = right.colliding,
                     .normal = right.normal,
                     .fraction = right.fraction,
                     .point = right.point};
    if (!example.reply.failed()) pair.got = example.reply.claim;
    pair.fault = finding.fault;
    lines += write_pair_case(pair);
  }
  return lines;
}

}  // namespace sat::check_report
