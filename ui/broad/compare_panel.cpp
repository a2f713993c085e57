#include "ui/broad/compare_panel.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "ui/widgets/fonts.hpp"
#include "ui/widgets/plot.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::broad {
namespace {

constexpr double page_time_limit_ms = 300;
struct Column {
  const char* title;
  const char* help;
  float weight = 1;
};

bool begin_table(const char* id, std::span<const Column> columns) {
  const int count = static_cast<int>(columns.size());
  if (!ImGui::BeginTable(id, count, ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingStretchSame)) return false;
  for (const Column& column : columns)
    ImGui::TableSetupColumn(column.title, ImGuiTableColumnFlags_WidthStretch, column.weight);
  for (const Column& column : columns) {
    ImGui::TableNextColumn();
    ImGui::TextDisabled("%s", column.title);
    tooltip(column.help);
  }
  return true;
}

void cell(const std::string& text, render::Color color) {
  ImGui::TableNextColumn();
  ImGui::TextColored(to_imgui(color), "%s", text.c_str());
}

void use_broad_phase(Document& document, const BroadPhaseOptions& options) {
  Settings settings = document.settings();
  settings.broad_phase.kind = options.kind;
  if (options.kind == BroadPhaseKind::grid) settings.broad_phase = options;
  document.set_settings(settings);
}

void draw_method_row(Document& document, const compare::Trial& trial, bool fastest,
                     const render::Palette& palette) {
  const BroadPhaseOptions& in_use = document.settings().broad_phase;
  const std::string title = compare::title_of(trial.options);
  const bool same_cells =
      trial.options.kind != BroadPhaseKind::grid || trial.options.cell_size == in_use.cell_size;
  ImGui::TableNextColumn();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 1});  // or the highlight spills into the next row
  if (ImGui::Selectable(compare::title_of(trial).c_str(), title == compare::title_of(in_use) && same_cells,
                        trial.cut_short ? ImGuiSelectableFlags_Disabled : 0))
    use_broad_phase(document, trial.options);
  ImGui::PopStyleVar();
  name_item(title);
  tooltip("Click to use it in the simulation");
  if (trial.cut_short) {
    cell("~" + compare::duration_text(trial.estimated_step_ms), palette.warning);
    cell("cut short", palette.warning);
    tooltip(
        fmt::format("It would have taken too long. The time is estimated from {} of the boxes, and the pairs "
                    "were compared on those.",
                    with_commas(trial.boxes_measured)));
    for (int blank = 0; blank < 4; ++blank) ImGui::TableNextColumn();
  } else {
    cell(compare::duration_text(trial.step_ms) + (fastest ? "  best" : ""),
         fastest ? palette.good : palette.text);
    cell(compare::duration_text(trial.build_ms), palette.text);
    cell(with_commas(trial.tests.candidates + trial.tests.nodes), palette.text);
    cell(with_commas(trial.tests.candidates), palette.text);
    cell(with_commas(trial.pairs), palette.text);
    cell(compare::memory_text(trial.memory_bytes), palette.text);
  }
  cell(trial.agrees ? "yes" : "NO", trial.agrees ? palette.text : palette.error);
}

void draw_methods(Document& document, const compare::Comparison& result, const render::Palette& palette) {
  static constexpr std::array<Column, 8> columns{{
      {"Broad phase", "The one in use is highlighted. A grid is ranked at the cell size beside it", 2.3F},
      {"Step", "Median processor time to update and find all pairs, on one thread, with every body awake",
       1.2F},
      {"Build", "The first step, which files every box, the static ones too"},
      {"Box tests", "Every test of two boxes, a tree's own nodes included", 1.2F},
      {"Candidates",
       "Pairs of pieces that the structure could not rule out, in a full search of that frame with every "
       "body awake",
       1.2F},
      {"Overlaps", "Pairs whose boxes overlap and whose layers meet: the same for every method"},
      {"Memory", "Of the structure, without the boxes themselves"},
      {"Agrees", "Whether it found the same pairs as the others at every step", 0.6F},
  }};
  if (!begin_table("methods", columns)) return;
  for (const compare::Trial& trial : result.methods)
    draw_method_row(document, trial, &trial == result.fastest_method(), palette);
  ImGui::EndTable();
}

void draw_cell_sizes(Document& document, const compare::Comparison& result, const render::Palette& palette) {
  const compare::Trial* const best = result.best_cell_size();
  if (best == nullptr || result.sweep.empty()) {
    note(result.complete ? "Every cell size was cut short." : "Not measured yet.");
    return;
  }
  const float side_width = 13 * ImGui::GetFontSize();
  std::vector<double> sizes;
  std::array<PlotSeries, 2> series{
      {{"grid step", palette.accent, {}}, {"cut short, estimated", palette.warning, {}}}};
  for (const compare::Trial& trial : result.sweep) {
    sizes.push_back(trial.cell_size);
    series[0].ys.push_back(trial.cut_short ? NAN : trial.step_ms);
    series[1].ys.push_back(trial.cut_short ? trial.estimated_step_ms : NAN);
  }
  const bool any_cut = std::ranges::any_of(result.sweep, &compare::Trial::cut_short);
  const PlotResponse response = plot("sweep", sizes, std::span(series).first(any_cut ? 2 : 1),
                                     {.width = ImGui::GetContentRegionAvail().x - side_width,
                                      .x_name = "cell size",
                                      .y_unit = "ms",
                                      .log_x = true,
                                      .dots = true,
                                      .x_mark = best->cell_size,
                                      .y_mark = result.auto_grid->step_ms});
  if (response.clicked && response.hovered)
    use_broad_phase(document, result.sweep[*response.hovered].options);
  ImGui::SameLine();
  ImGui::BeginGroup();
  const bool auto_is_best = best == &*result.auto_grid;
  paragraph(auto_is_best
                ? "No size clearly beats auto"
                : fmt::format("Best: {:.4g}, {}", best->cell_size, compare::duration_text(best->step_ms)),
            palette.good);
  note(fmt::format("Auto (dashed): {:.4g}, {}", result.auto_grid->cell_size,
                   compare::duration_text(result.auto_grid->step_ms)));
  if (!auto_is_best) {
    if (primary_button("Apply best",
                       "Use the grid with this cell size. A click on the plot applies any other.",
                       document.settings().broad_phase != best->options))
      use_broad_phase(document, best->options);
    ImGui::SameLine();
  }
  if (button("Auto", "Let the grid choose its cell size",
             document.settings().broad_phase != result.auto_grid->options))
    use_broad_phase(document, result.auto_grid->options);
  ImGui::EndGroup();
}

void draw_shape_tests(const render::Palette& palette, const compare::Comparison& result) {
  static constexpr std::array<Column, 5> columns{{
      {"Tested as", "Settings chooses the layers that are tested by boxes or by bounding circles"},
      {"Narrow phase", "Median time in a step, on one thread"},
      {"Saving", "Of the exact narrow phase's time"},
      {"Detection", "The broad and narrow phases together: a bounding circle also makes a larger box"},
      {"Contacts", "At the poses where the comparison began. The extra ones are false."},
  }};
  if (!begin_table("shape tests", columns)) return;
  for (const compare::ShapeTestTrial& trial : result.shape_tests) {
    const double saving = result.saving_of(trial);
    cell(compare::title_of(trial), palette.text);
    cell(compare::duration_text(trial.narrow_ms), palette.text);
    cell(trial.name == "exact" ? "" : compare::saving_text(saving),
         saving > 0 ? palette.good : palette.warning);
    cell(compare::duration_text(trial.detection_ms), palette.text);
    cell(with_commas(trial.contacts), palette.text);
  }
  ImGui::EndTable();
  note("To test only some layers this way, such as bullets, choose them in Settings and run again.");
}

}  // namespace

void ComparePanel::contribute(Contributions& to) {
  to.tabs.push_back({TabId::compare, [this] { draw(); }});
  to.actions.push_back({.menu = Menu::simulate, .label = "Compare broad phases", .run = [this] {
                          shell_.show_tab(TabId::compare);
                          wanted_ = !running();
                        }});
}

void ComparePanel::start() {
  if (!run_at_start_) return;
  shell_.show_tab(TabId::compare);
  wanted_ = true;
}

void ComparePanel::scene_opened() {
  cancel();
  result_.reset();
}

void ComparePanel::stop() { job_.reset(); }

void ComparePanel::cancel() {
  wanted_ = false;
  if (!job_) return;
  job_->cancel();
  cancelled_ = true;
}

void ComparePanel::run() {
  wanted_ = cancelled_ = false;
  result_.emplace();
  measured_at_step_ = view_.world().step_count();
  const StepStats& stats = view_.world().stats();
  unlike_profiler_ = stats.pairs_kept ? "The Profiler counts kept pairs; this counts a full search." : "";
  if (stats.resting_pairs > 0 || stats.all_pairs == 0)
    unlike_profiler_ = "Counted with all awake; the Profiler leaves sleepers out.";
  progress_ = std::make_shared<Progress>();
  const auto world = std::make_shared<const World>(view_.world());
  compare::Options options{.clock = clock_,
                           .report = [progress = progress_](const compare::Comparison& so_far) {
                             const std::scoped_lock lock(progress->mutex);
                             progress->latest = so_far;
                           }};
  // One search cannot be cut up, and a page stands still for it.
  if (shell_.page) options.time_limit_ms = page_time_limit_ms;
  const auto work = std::make_shared<Sliced<compare::Comparison>>(compare::comparing(*world, options));
  job_.emplace(
      jobs_.start([world, work, progress = progress_, report = options.report](const JobContext& job) {
        const double before = progress->latest.progress;  // only this job writes it
        const bool ended = work->run_for(slice_ms);
        if (ended) report(work->finish());
        if (progress->latest.progress != before) job.notify();
        return ended ? Next::finish() : Next::at_once();
      }));
}

void ComparePanel::collect() {
  const bool finished = job_->finished();  // asked first, so that the last figures are not missed
  if (!cancelled_) {
    const std::scoped_lock lock(progress_->mutex);
    result_ = progress_->latest;
  }
  if (!finished) return;
  try {
    job_->wait();
  } catch (const std::exception& error) {
    notices_.post(fmt::format("The comparison failed: {}", error.what()), Severity::error);
  }
  job_.reset();
}

void ComparePanel::update() {
  if (job_) collect();
  if (!wanted_ || job_) return;
  // A running simulation would spoil the timings, and move on from the frame that is measured.
  if (simulation_.direction() != 0) simulation_.pause();
  if (!simulation_.busy()) run();
}

void ComparePanel::report(StateReport& state) const {
  const compare::Trial* const best = result_ ? result_->best_cell_size() : nullptr;
  state["compare"] = {{"running", running() || wanted_},
                      {"complete", result_ && result_->complete},
                      {"methods", result_ ? result_->methods.size() : 0},
                      {"best_cell_size", best != nullptr ? best->cell_size : 0},
                      {"auto_is_best", best != nullptr && !best->options.cell_size},
                      {"remark", unlike_profiler_}};
  if (!result_) return;
  for (const compare::Trial& trial : result_->methods)
    state["compare"]["rows"].push_back({compare::title_of(trial), trial.tests.candidates, trial.pairs});
}

void ComparePanel::draw_controls() {
  if (running() || wanted_) {
    if (button("Cancel", "Stop, and keep what has been measured")) cancel();
    ImGui::SameLine();
    ImGui::ProgressBar(result_ ? static_cast<float>(result_->progress) : 0.0F, {-1, 0});
  } else {
    if (primary_button("Run comparison", "Pause, and measure every broad phase on copies of this scene")) {
      wanted_ = true;
      view_.redraw();
    }
  }
  if (!result_) return;
  constexpr std::array pages{"Broad phases", "Cell sizes", "Cheap shape tests"};
  for (std::size_t page = 0; page < pages.size(); ++page) {
    if (ImGui::Selectable(pages[page], page_ == static_cast<Page>(page))) page_ = static_cast<Page>(page);
    name_item(pages[page]);
  }
  const bool stopped = !result_->complete && !running();
  note(stopped ? "Cancelled" : fmt::format("Step {}", with_commas(measured_at_step_)));
  tooltip(fmt::format("{} moving and {} static boxes", with_commas(result_->moving_boxes),
                      with_commas(result_->static_boxes)));
}

void ComparePanel::draw() {
  ImGui::BeginChild("controls", {10.5F * ImGui::GetFontSize(), 0});
  draw_controls();
  ImGui::EndChild();
  ImGui::SameLine();
  ImGui::BeginChild("results");
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {ImGui::GetStyle().CellPadding.x, 0.5F});
  if (!result_) {
    note(
        "Times every broad phase on this scene, checks that they find the same pairs, sweeps the grid's cell "
        "size, "
        "and shows what testing by boxes or circles would save. It works on copies, in the background.");
  } else if (page_ == Page::methods) {
    const UseFace face(Face::small);
    draw_methods(document_, *result_, view_.palette());
    if (view_.world().step_count() != measured_at_step_) {
      note(fmt::format("Counted at step {}; the Profiler has moved on.", with_commas(measured_at_step_)));
    } else if (!unlike_profiler_.empty()) {
      note(unlike_profiler_);
    }
  } else if (result_->complete && result_->moving_boxes == 0) {
    note("Nothing in this scene moves, so there is nothing to time.");
  } else if (page_ == Page::cell_sizes) {
    draw_cell_sizes(document_, *result_, view_.palette());
  } else {
    draw_shape_tests(view_.palette(), *result_);
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
}

}  // namespace sat::ui::broad
