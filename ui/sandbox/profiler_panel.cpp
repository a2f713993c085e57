// Each phase's time, the funnel from all pairs to contacts, and "find my limit".
#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <utility>

#include "scenes/builtin/builtin_scenes.hpp"
#include "ui/frame/frame_state.hpp"
#include "ui/sandbox/limit_search.hpp"
#include "ui/sandbox/sandbox.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/plot.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat {
namespace {

constexpr std::size_t steps_a_trial = 24;

double median_step_ms(const std::deque<StepSample>& steps, std::size_t latest) {
  std::vector<double> times;
  for (auto sample = steps.rbegin(); sample != steps.rend() && times.size() < latest; ++sample)
    times.push_back(sample->stats.step_ms());
  std::sort(times.begin(), times.end());
  return times.empty() ? 0 : times[times.size() / 2];
}

void draw_phase_plot(const Workbench& bench, float width) {
  const render::Palette& palette = bench.palette();
  std::vector<double> frames;
  std::array<PlotSeries, 4> phases{{{"Broad", palette.body_a},
                                    {"Narrow", palette.body_b},
                                    {"Solve", palette.good},
                                    {"CCD", palette.sweep}}};
  for (const StepSample& sample : bench.frame_state().steps) {
    frames.push_back(static_cast<double>(sample.frame));
    phases[0].ys.push_back(sample.stats.broad_ms);
    phases[1].ys.push_back(sample.stats.narrow_ms);
    phases[2].ys.push_back(sample.stats.solve_ms);
    phases[3].ys.push_back(sample.stats.continuous_ms);
  }
  plot("Phase times", frames, phases,
       {.width = width, .x_name = "step", .y_unit = "ms", .stacked = true, .y_mark = frame_budget_ms});
  if (frames.size() >= 2) return;
  const char* text = "Play to see where each step's time goes";
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 size = ImGui::GetItemRectSize();
  ImGui::GetWindowDrawList()->AddText(
      {std::round(low.x + (size.x - ImGui::CalcTextSize(text).x) / 2 + scaled(12)),
       std::round(low.y + size.y * 0.3F)},
      to_packed(palette.muted), text);
}

void draw_funnel(const Workbench& bench, float width) {
  struct FunnelStage {
    const char* name;
    std::uint64_t count;
    const char* help;
  };
  const StepStats& stats = bench.world().stats();
  const std::array<FunnelStage, 4> stages{{
      {"All pairs", stats.all_pairs,
       "What brute force would test: static and sleeping bodies need no test among themselves. The bars are "
       "on a logarithmic scale."},
      {"Candidates", stats.candidates, "Pairs whose boxes the broad phase had to test."},
      {"Box overlaps", stats.box_overlaps,
       "Pairs whose boxes overlap and whose layers meet: these go to the narrow phase."},
      {"Contacts", stats.contacts,
       "Pairs that really collide, sleeping ones included. Speculative contacts are not counted."},
  }};
  const double longest = std::log1p(
      static_cast<double>(std::max({stats.all_pairs, stats.candidates, stats.contacts, std::uint64_t{1}})));
  const float height = ImGui::GetFrameHeight();
  const float label = ImGui::CalcTextSize("Box overlaps").x + scaled(8);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  ImGui::BeginGroup();
  for (const FunnelStage& stage : stages) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::Dummy({width, height});
    tooltip(stage.help);
    const auto share = static_cast<float>(std::log1p(static_cast<double>(stage.count)) / longest);
    const float text_y = at.y + ImGui::GetStyle().FramePadding.y;
    list.AddText({at.x, text_y}, to_packed(bench.palette().muted), stage.name);
    list.AddRectFilled({at.x + label, at.y}, {at.x + width, at.y + height},
                       to_packed(bench.palette().background), scaled(3));
    if (share > 0)
      list.AddRectFilled({at.x + label, at.y}, {at.x + label + (width - label) * share, at.y + height},
                         to_packed(bench.palette().accent.faded(0.35)), scaled(3));
    list.AddText({at.x + label + scaled(6), text_y}, to_packed(bench.palette().text),
                 with_commas(stage.count).c_str());
  }
  ImGui::EndGroup();
}

class ProfilerPanel : public Feature {
  void contribute(Workbench& /*bench*/, Contributions& to) override {
    to.tabs.push_back({"Profiler", Area::bottom, 10, [this](Workbench& bench) { draw(bench); }});
    to.actions.push_back(
        {"Simulate", "Find my limit", "", [this](Workbench& bench) { start_search(bench); }});
  }

  void scene_opened(Workbench& /*bench*/) override {
    search_.reset();  // a trial's own scene brings it back
  }

  void update(Workbench& bench) override {
    bench.report("limit", std::to_string(limit_));
    if (!search_ || trial_ == 0) return;
    if (bench.direction() <= 0) {
      search_.reset();
    } else if (bench.frame_state().steps.size() >= steps_a_trial) {
      search_->record(
          {std::exchange(trial_, 0), median_step_ms(bench.frame_state().steps, steps_a_trial - 4)});
      go_on(bench, *search_);
    }
  }

  // On the stress scene that is open, else on the swarm; with the algorithms and threads that are chosen.
  void start_search(Workbench& bench) {
    const BuiltinScene* open = find_builtin_scene(bench.scene().source);
    scene_ = open != nullptr && open->group == "Stress" ? open : find_builtin_scene("swarm");
    settings_ = bench.settings();
    own_settings_ = scene_ == open;
    limit_ = 0;
    stopped_ = false;
    bench.show_tab("Profiler");
    go_on(bench, LimitSearch(scene_->count->least, scene_->count->most));
  }

  void go_on(Workbench& bench, const LimitSearch& search) {
    const std::optional<int> next = search.next();
    if (!next) conclude(bench, search);
    const int count = next ? *next : search.best().value_or(LimitSearch::Trial{scene_->count->least}).count;
    const auto make = [name = scene_->name, count, chosen = settings_, own = own_settings_](OpenOptions&,
                                                                                            Warnings&) {
      Scene scene = make_builtin_scene(name, count);
      if (own) scene.settings = chosen;
      scene.settings.broad_phase.kind = chosen.broad_phase.kind;
      scene.settings.narrow_phase = chosen.narrow_phase;
      scene.settings.threads = chosen.threads;
      return scene;
    };
    const Callback resume = [this, search, count](Workbench& opened) {
      opened.frame_state().scene_count = count;
      if (!stopped_ && search.next()) search_ = search;
      trial_ = count;
    };
    bench.open_made(make, {.source = std::string(scene_->name), .play = true, .then = resume});
  }

  void conclude(Workbench& bench, const LimitSearch& search) {
    if (!search.best()) {
      bench.message("Even the smallest scene takes more than 16.7 ms a step with these settings.",
                    Severity::warning);
      return;
    }
    limit_ = search.best()->count;
    bench.message(fmt::format("Your limit in “{}” is {}{} bodies, at {:.1f} ms a step.", scene_->title,
                              limit_ == scene_->count->most ? "beyond " : "",
                              with_commas(static_cast<std::uint64_t>(limit_)), search.best()->step_ms));
  }

  void draw(Workbench& bench) {
    const float width = ImGui::GetContentRegionAvail().x;
    const float gap = scaled(16);
    const float summary = scaled(150);
    const float funnel = std::clamp(width * 0.28F, scaled(200), scaled(320));
    draw_phase_plot(bench, std::max(width - funnel - summary - 2 * gap, scaled(100)));
    ImGui::SameLine(0, gap);
    draw_funnel(bench, funnel);
    ImGui::SameLine(0, gap);
    ImGui::BeginGroup();
    draw_summary(bench);
    ImGui::EndGroup();
  }

  void draw_summary(Workbench& bench) {
    const FrameState& state = bench.frame_state();
    {
      const UseFace face(Face::bold);
      ImGui::TextUnformatted(state.steps.empty()
                                 ? "No steps yet"
                                 : fmt::format("{:.3g} ms a step", median_step_ms(state.steps, 30)).c_str());
    }
    tooltip("The median of the last 30 steps. A frame at 60 Hz has 16.7 ms.");
    ImGui::TextDisabled("%.2f ms to paint", state.paint_ms);
    tooltip("Preparing the canvas's picture, the OpenGL driver aside.");
    ImGui::TextDisabled("%s awake", with_commas(bench.world().awake_count()).c_str());
    if (!search_) {
      if (button("Find my limit",
                 "Adds bodies until a step fills 16.7 ms, and tells the count. It uses the stress scene that "
                 "is open, or else the swarm."))
        start_search(bench);
      if (limit_ > 0)
        ImGui::TextColored(to_imgui(bench.palette().good), "%s bodies",
                           with_commas(static_cast<std::uint64_t>(limit_)).c_str());
      return;
    }
    if (button("Stop searching")) {
      stopped_ = true;
      search_.reset();
    }
    ImGui::TextDisabled("Trying %s", with_commas(bench.world().body_count()).c_str());
  }

  const BuiltinScene* scene_ = nullptr;
  Settings settings_;
  bool own_settings_ = false;
  bool stopped_ = false;
  std::optional<LimitSearch> search_;
  int trial_ = 0;  // the count that is running; 0 while the next is being made
  int limit_ = 0;
};

}  // namespace

std::unique_ptr<Feature> make_profiler_panel() { return std::make_unique<ProfilerPanel>(); }

}  // namespace sat
