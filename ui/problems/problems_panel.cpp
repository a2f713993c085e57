#include "ui/problems/problems_panel.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "render/draw_list.hpp"
#include "ui/problems/left_out_list.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::problems {
namespace {

// A larger scene is linted only once the panel is opened, to leave the processor to the simulation.
constexpr std::size_t most_bodies_unasked = 20000;
constexpr int most_rings = 1000;  // on the canvas: more would only hide the level

}  // namespace

void ProblemsPanel::contribute(Contributions& to) {
  const auto badge = [this] {
    std::size_t count = result_ && view_.source().editable() ? result_->report.findings.size() : 0;
    if (level() != nullptr) count += count_missing_floors(*level());
    if (other_source_.has_problems_to_list()) count = other_source_.problem_count();
    return count == 0 ? "" : count > 99 ? "99+" : std::to_string(count);
  };
  to.tabs.push_back({TabId::problems, [this] { draw(); }, badge});
  to.actions.push_back(
      {Menu::view, "Problems", "Ctrl+Shift+M", [this] { shell_.show_tab(TabId::problems); }});
}

void ProblemsPanel::scene_opened() {
  job_.reset();
  asked_.reset();
  result_.reset();
  chosen_ = nullptr;
  rows_ = page;
  if (document_.scene().reopened) return;
  all_left_out_ = false;
  if (level() != nullptr && !level()->left_out.empty() && level()->left_out[0].loss != Loss::detail)
    shell_.show_tab(TabId::problems);
}

void ProblemsPanel::stop() { job_.reset(); }

ProblemsPanel::Stamp ProblemsPanel::stamp_now() const {
  return {simulation_.status().frame, simulation_.status().revision};
}

bool ProblemsPanel::wants_lint() const {
  if (job_ || !view_.source().editable() || view_.covered() || asked_ == stamp_now()) return false;
  if (asked_ && (simulation_.direction() != 0 || simulation_.busy())) return false;
  if (shell_.tab_showing(TabId::problems)) return true;
  return view_.world().body_count() <= most_bodies_unasked && (!asked_ || simulation_.status().frame == 0);
}

bool ProblemsPanel::is_current() const {
  return result_ && result_stamp_ == stamp_now() && simulation_.direction() == 0 && !simulation_.busy() &&
         view_.source().editable();
}

void ProblemsPanel::update() {
  if (std::optional<WorldLint> done = take_finished(job_)) {
    result_ = std::move(done);
    result_stamp_ = *asked_;
    chosen_ = nullptr;
    view_.redraw();
  }
  if (wants_lint()) {
    asked_ = stamp_now();
    progress_ = std::make_shared<std::atomic<double>>(0);
    job_.emplace(start_lint(jobs_, view_.world(), document_.scene().source_notes.negative_sizes, progress_));
  }
  if (job_ && !result_ && shell_.tab_showing(TabId::problems)) view_.redraw();  // for the progress bar
}

void ProblemsPanel::report(StateReport& state) const {
  if (level() != nullptr)
    for (const Omission& omission : level()->left_out) state["left_out"].push_back(omission.message);
  state["problems"] = nullptr;
  if (!is_current()) return;
  state["problems"] = StateReport::array();
  for (const lint::Problem& finding : result_->report.findings) state["problems"].push_back(finding.kind);
}

void ProblemsPanel::draw() {
  if (other_source_.has_problems_to_list()) return other_source_.draw_problems();
  if (!view_.source().editable())
    return note(fmt::format("Nothing is checked while {} is showing.", view_.source().description()));
  if (level() != nullptr)
    draw_left_out(*level(), document_.scene().opened_from, all_left_out_, view_.palette());
  if (!result_) {
    note("Checking the geometry…");
    if (job_) ImGui::ProgressBar(static_cast<float>(progress_->load()));
    return;
  }
  draw_summary();
  draw_findings();
  draw_notes();
}

void ProblemsPanel::draw_summary() {
  const std::vector<lint::Problem>& findings = result_->report.findings;
  const std::string when = result_stamp_.frame == 0 ? "" : fmt::format(" at frame {}", result_stamp_.frame);
  if (findings.empty()) {
    if (level() != nullptr && !level()->left_out.empty()) {
      paragraph(fmt::format("No problems{} in what was read. What was left out is not checked.", when));
    } else {
      paragraph(fmt::format("No problems{}.", when), view_.palette().good);
    }
    if (level() != nullptr) note("Shapes that the game's code makes are not in the file, and are not seen.");
    note(
        "Checked for outlines that cross themselves, repeated vertices, flat shapes, slivers, hairline gaps, "
        "steps and tilts, bare corners, bodies that start overlapped, walls too thin for the speeds, and "
        "sizes and coordinates that other engines cannot hold.");
    return;
  }
  ImGui::AlignTextToFramePadding();
  paragraph(
      fmt::format("{} problem{}{}", with_commas(findings.size()), findings.size() == 1 ? "" : "s", when));
  const auto fixable = std::count_if(findings.begin(), findings.end(),
                                     [](const lint::Problem& one) { return one.fix.has_value(); });
  if (fixable > 1) {
    same_line_if_room("Fix all");
    if (button("Fix all", "Apply one fix to each body, as one change that Undo takes back", is_current()))
      fix(findings);
  }
  if (simulation_.direction() != 0) note("Pause to check again, and to apply a fix.");
}

void ProblemsPanel::draw_findings() {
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
                      grave ? view_.palette().error : view_.palette().warning))
        show(finding);
      if (finding.fix && button(finding.fix->label.c_str(), "Undo takes it back", is_current()))
        fix({&finding, 1});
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

void ProblemsPanel::draw_notes() {
  const std::vector<Finding>& notes = result_->report.notes;
  if (notes.empty()) return;
  heading("Notes");
  for (std::size_t i = 0; i < notes.size(); ++i)
    if (finding_row(notes[i], i, chosen_ == &notes[i], view_.palette().muted)) show(notes[i]);
}

void ProblemsPanel::show(const Finding& finding) {
  chosen_ = &finding;
  view_.selection.clear();
  for (const std::size_t body : finding.bodies)
    if (view_.world().contains(result_->ids[body])) view_.selection.push_back(result_->ids[body]);
  view_.frame(finding.region.grown(0.25 * finding.region.longest_side()));
}

void ProblemsPanel::fix(std::span<const lint::Problem> findings) {
  const auto moves_scene = [](const lint::Problem& finding) {
    return finding.fix && from_name<lint::Kind>(finding.kind) == lint::Kind::precision;
  };
  const bool follow = std::any_of(findings.begin(), findings.end(), moves_scene);
  document_.apply(change_that_fixes(findings, view_.world()), [this, follow](const std::vector<BodyId>&) {
    if (follow) view_.frame_all();
  });
}

bool ProblemsPanel::marks_canvas() const {
  return result_ && !result_->report.findings.empty() && result_stamp_.frame == simulation_.status().frame &&
         view_.source().editable() && shell_.tab_showing(TabId::problems);
}

void ProblemsPanel::paint(render::DrawList& list) {
  if (!marks_canvas()) return;
  const Aabb visible = list.camera().visible();
  int room = most_rings;
  for (const lint::Problem& finding : result_->report.findings) {
    const bool chosen = chosen_ == &finding;
    if (!visible.contains(finding.at) || (--room < 0 && !chosen)) continue;
    const render::Color color = list.palette().warning;
    list.dot(finding.at, chosen ? 14 : 9, {}, {color, chosen ? 3.0F : 2.0F});
  }
}

void ProblemsPanel::legend(std::vector<render::LegendEntry>& entries) {
  if (marks_canvas())
    entries.push_back({render::LegendEntry::Symbol::ring, view_.palette().warning, "Problem"});
}

}  // namespace sat::ui::problems
