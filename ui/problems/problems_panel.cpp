#include "ui/problems/problems_panel.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <utility>

#include "render/draw_list.hpp"
#include "ui/frame/workbench.hpp"
#include "ui/problems/problem_list.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat {
namespace {

constexpr const char* problems_tab = "Problems";

// A larger scene is linted only once the panel is opened, to leave the processor to the simulation.
constexpr std::size_t most_bodies_unasked = 20000;

}  // namespace

void ProblemsPanel::contribute(Workbench& /*bench*/, Contributions& to) {
  const auto badge = [this](const Workbench& bench) {
    std::size_t count = result_ && !bench.substitute() ? result_->report.findings.size() : 0;
    if (const ProblemSource* source = active_problem_source(bench))
      count = source->count ? source->count(bench) : 0;
    return count == 0 ? "" : count > 99 ? "99+" : std::to_string(count);
  };
  to.tabs.push_back({problems_tab, Area::right, 40, [this](Workbench& bench) { draw(bench); }, badge});
  to.actions.push_back(
      {"View", "Problems", "Ctrl+Shift+M", [](Workbench& bench) { bench.show_tab(problems_tab); }});
}

void ProblemsPanel::scene_opened(Workbench& /*bench*/) {
  job_.reset();
  asked_.reset();
  result_.reset();
  chosen_ = nullptr;
  rows_ = page;
}

void ProblemsPanel::stop(Workbench& /*bench*/) { job_.reset(); }

ProblemsPanel::Stamp ProblemsPanel::stamp_of(const Workbench& bench) {
  return {bench.timeline().frame, bench.timeline().revision};
}

bool ProblemsPanel::wants_lint(const Workbench& bench) const {
  if (job_ || bench.substitute() || bench.takeover() || asked_ == stamp_of(bench)) return false;
  if (asked_ && (bench.direction() != 0 || bench.busy())) return false;
  if (bench.tab_showing(problems_tab)) return true;
  return bench.world().body_count() <= most_bodies_unasked && (!asked_ || bench.timeline().frame == 0);
}

bool ProblemsPanel::is_current(const Workbench& bench) const {
  return result_ && result_stamp_ == stamp_of(bench) && bench.direction() == 0 && !bench.busy() &&
         !bench.substitute();
}

void ProblemsPanel::update(Workbench& bench) {
  if (job_) {
    std::unique_ptr<BackgroundLint> job = std::move(job_);  // so that one that throws is gone
    if (std::optional<WorldLint> done = job->take()) {
      result_ = std::move(done);
      result_stamp_ = *asked_;
      chosen_ = nullptr;
      bench.redraw();
    } else {
      job_ = std::move(job);
    }
  }
  if (wants_lint(bench)) {
    asked_ = stamp_of(bench);
    job_ = std::make_unique<BackgroundLint>(bench.world(), [&bench] { bench.redraw(); });
  }
  if (job_) bench.hold_screenshot();
  if (job_ && !result_ && bench.tab_showing(problems_tab)) bench.redraw();  // for the progress bar
  if (bench.reporting()) report(bench);
}

void ProblemsPanel::report(const Workbench& bench) const {
  if (!is_current(bench)) return bench.report("problems", "null");
  std::string kinds;
  for (const lint::Problem& finding : result_->report.findings)
    kinds += fmt::format("{}\"{}\"", kinds.empty() ? "" : ", ", finding.kind);
  bench.report("problems", "[" + kinds + "]");
}

void ProblemsPanel::draw(Workbench& bench) {
  if (const ProblemSource* source = active_problem_source(bench)) return source->draw(bench);
  if (bench.substitute())
    return note(fmt::format("Nothing is checked while {} is showing.", bench.substitute()->what));
  if (!result_) {
    note("Checking the geometry…");
    if (job_) ImGui::ProgressBar(static_cast<float>(job_->progress()));
    return;
  }
  draw_summary(bench);
  draw_findings(bench);
  draw_notes(bench);
}

void ProblemsPanel::draw_summary(Workbench& bench) {
  const std::vector<lint::Problem>& findings = result_->report.findings;
  const std::string when = result_stamp_.frame == 0 ? "" : fmt::format(" at frame {}", result_stamp_.frame);
  if (findings.empty()) {
    paragraph(fmt::format("No problems{}.", when), bench.palette().good);
    note(
        "Checked for outlines that cross themselves, repeated vertices, flat shapes, slivers, hairline gaps, "
        "bodies that start overlapped, walls too thin for the speeds, and coordinates too large for floats.");
    return;
  }
  ImGui::AlignTextToFramePadding();
  paragraph(
      fmt::format("{} problem{}{}", with_commas(findings.size()), findings.size() == 1 ? "" : "s", when));
  const auto fixable = std::count_if(findings.begin(), findings.end(),
                                     [](const lint::Problem& one) { return one.fix.has_value(); });
  if (fixable > 1) {
    same_line_if_room("Fix all");
    if (button("Fix all", "Apply one fix to each body, as one change that Undo takes back",
               is_current(bench)))
      fix(bench, findings);
  }
  if (bench.direction() != 0) note("Pause to check again, and to apply a fix.");
}

void ProblemsPanel::draw_findings(Workbench& bench) {
  const std::vector<lint::Problem>& findings = result_->report.findings;
  for (auto first = findings.begin(); first != findings.end();) {
    const auto last = std::partition_point(first, findings.end(),
                                           [&](const lint::Problem& one) { return one.kind == first->kind; });
    const std::span<const lint::Problem> of_a_kind(first, last);
    const bool grave = from_name<lint::Kind>(first->kind) == lint::Kind::self_intersection;
    ImGui::PushID(first->kind.c_str());
    for (std::size_t i = 0; i < std::min(of_a_kind.size(), rows_); ++i) {
      const lint::Problem& finding = of_a_kind[i];
      ImGui::PushID(static_cast<int>(i));
      ImGui::Separator();
      if (finding_row(finding, i, chosen_ == &finding,
                      grave ? bench.palette().error : bench.palette().warning))
        show(bench, finding);
      if (finding.fix && button(finding.fix->label.c_str(), "Undo takes it back", is_current(bench)))
        fix(bench, {&finding, 1});
      ImGui::PopID();
    }
    if (of_a_kind.size() > rows_) {
      ImGui::Separator();
      if (button(fmt::format("Show more ({} left)", with_commas(of_a_kind.size() - rows_)).c_str()))
        rows_ += page;
    }
    ImGui::PopID();
    first = last;
  }
}

void ProblemsPanel::draw_notes(Workbench& bench) {
  const std::vector<Finding>& notes = result_->report.notes;
  if (notes.empty()) return;
  heading("Notes");
  for (std::size_t i = 0; i < notes.size(); ++i)
    if (finding_row(notes[i], i, chosen_ == &notes[i], bench.palette().muted)) show(bench, notes[i]);
}

void ProblemsPanel::show(Workbench& bench, const Finding& finding) {
  chosen_ = &finding;
  bench.selection.clear();
  for (const std::size_t body : finding.bodies)
    if (bench.world().contains(result_->ids[body])) bench.selection.push_back(result_->ids[body]);
  bench.frame(finding.region.grown(0.25 * finding.region.longest_side()));
}

void ProblemsPanel::fix(Workbench& bench, std::span<const lint::Problem> findings) {
  const auto moves_scene = [](const lint::Problem& finding) {
    return finding.fix && from_name<lint::Kind>(finding.kind) == lint::Kind::precision;
  };
  const bool follow = std::any_of(findings.begin(), findings.end(), moves_scene);
  bench.apply(change_that_fixes(findings, bench.world()),
              [follow](Workbench& after, const std::vector<BodyId>&) {
                if (follow) after.frame_all();
              });
}

bool ProblemsPanel::marks_canvas(const Workbench& bench) const {
  return result_ && !result_->report.findings.empty() && result_stamp_.frame == bench.timeline().frame &&
         !bench.substitute() && bench.tab_showing(problems_tab);
}

void ProblemsPanel::paint(const Workbench& bench, render::DrawList& list) {
  if (!marks_canvas(bench)) return;
  const Aabb visible = list.camera().visible();
  int room = 1000;
  for (const lint::Problem& finding : result_->report.findings) {
    const bool chosen = chosen_ == &finding;
    if (!visible.contains(finding.at) || (--room < 0 && !chosen)) continue;
    const render::Color color = list.palette().warning;
    list.dot(finding.at, chosen ? 14 : 9, {}, {color, chosen ? 3.0F : 2.0F});
  }
}

void ProblemsPanel::legend(const Workbench& bench, std::vector<render::LegendEntry>& entries) {
  if (marks_canvas(bench))
    entries.push_back({render::LegendEntry::Symbol::ring, bench.palette().warning, "Problem"});
}

}  // namespace sat
