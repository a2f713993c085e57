#include "ui/checking/finding_panels.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include "scenes/builtin/fault_assets.hpp"
#include "ui/bug_lab/fault_card.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::checking {
namespace {

std::string amount(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

void draw_verdict(const Outcome& outcome, const render::Palette& palette) {
  const check_report::Digest& report = outcome.report;
  const UseFace bold(Face::bold);
  const std::string& limits = report.limits;
  if (outcome.passed() && !limits.empty()) {
    paragraph(fmt::format("No findings in {}, but {}.", amount(report.answered, "answer"), limits),
              palette.warning);
  } else if (outcome.passed()) {
    paragraph(fmt::format("No findings in {}.", amount(report.answered, "answer")), palette.good);
  } else if (report.findings.empty()) {
    paragraph("The program skipped every question, so nothing was tested.", palette.warning);
  } else {
    paragraph(fmt::format("{}. Click one to see it.", amount(report.findings.size(), "finding")));
  }
}

}  // namespace

std::string title_of(const Outcome& outcome, std::size_t finding) {
  const std::optional<Fault>& fault = outcome.report.findings[finding].fault;
  return fault ? std::string(name_of(*fault)) : "unexplained: " + outcome.examples[finding].id;
}

std::optional<std::size_t> draw_outcome(const Outcome& outcome, std::optional<std::size_t> chosen,
                                        const render::Palette& palette) {
  if (!outcome.failure.empty()) {
    paragraph(outcome.failure, palette.error);
    return std::nullopt;
  }
  draw_verdict(outcome, palette);
  std::optional<std::size_t> clicked;
  for (std::size_t i = 0; i < outcome.report.findings.size(); ++i) {
    const check_report::Digest::Finding& finding = outcome.report.findings[i];
    const std::string text = finding.fault
                                 ? fault_entry(*finding.fault).mistake + ".\n" + naming::grounds_text(finding)
                                 : bug_lab::with_grounds_apart(outcome.examples[i].note, finding);
    if (titled_row(fmt::format("finding {}", i),
                   fmt::format("{}  ({})", title_of(outcome, i), with_commas(finding.count)), text,
                   chosen == i, finding.fault ? palette.error : palette.warning))
      clicked = i;
  }
  if (!outcome.report.notes.empty()) heading("Notes");
  for (const std::string& text : outcome.report.notes) note(text);
  return clicked;
}

void draw_finding(const Outcome& outcome, std::size_t index, const inspector::CaseStudy& example,
                  const render::Palette& palette) {
  const check_report::Digest::Finding& finding = outcome.report.findings[index];
  {
    const UseFace face(Face::heading);
    paragraph(title_of(outcome, index), finding.fault ? palette.error : palette.warning);
  }
  paragraph(bug_lab::with_grounds_apart(finding.message, finding));
  if (example.given().got) heading("In this example");
  example.draw_answers(palette);
  if (finding.fault) bug_lab::draw_cause_and_fix(*finding.fault);
}

}  // namespace sat::ui::checking
