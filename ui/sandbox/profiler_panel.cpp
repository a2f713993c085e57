// Each phase's time, the funnel from all pairs to contacts, and "find my limit".
#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "scenes/builtin/builtin_scenes.hpp"
#include "ui/parts/document.hpp"
#include "ui/parts/notices.hpp"
#include "ui/parts/scene_files.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/simulation.hpp"
#include "ui/parts/view.hpp"
#include "ui/sandbox/limit_search.hpp"
#include "ui/sandbox/sandbox.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/plot.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::sandbox {
namespace {

// A trial's first few steps build the broad phase and fill the caches, so they are not timed.
constexpr std::size_t steps_a_trial = 24;
constexpr std::size_t warm_up_steps = 4;

double median_step_ms(const std::deque<StepSample>& steps, std::size_t latest) {
  std::vector<double> times;
  for (auto sample = steps.rbegin(); sample != steps.rend() && times.size() < latest; ++sample)
    times.push_back(sample->stats.step_ms());
  std::sort(times.begin(), times.end());
  return times.empty() ? 0 : times[times.size() / 2];
}

void draw_phase_plot(const Simulation& simulation, const View& view, float width) {
  const render::Palette& palette = view.palette();
  std::vector<double> frames;
  std::array<PlotSeries, 4> phases{{{"Broad", palette.body_a},
                                    {"Narrow", palette.body_b},
                                    {"Solve", palette.good},
                                    {"CCD", palette.sweep}}};
  for (const StepSample& sample : simulation.steps()) {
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

struct FunnelStage {
  const char* name;
  std::uint64_t count;
  const char* help;
};

// What the step tested. Pairs that are asleep are in none of these.
std::array<FunnelStage, 4> funnel_of(const StepStats& stats) {
  return {{
      {"All pairs", stats.all_pairs,
       "What brute force would test: static and sleeping bodies need no test among themselves. The bars are "
       "on a logarithmic scale."},
      {stats.pairs_kept ? "Kept pairs" : "Candidates", stats.candidates,
       stats.pairs_kept ? "Little is moving, so the step tested the pairs that an earlier search found with "
                          "fatter boxes. Compare times full searches."
                        : "Pairs whose boxes the broad phase had to test."},
      {"Box overlaps", stats.box_overlaps - stats.resting_pairs,
       "Pairs whose boxes overlap and whose layers meet: these go to the narrow phase."},
      {"Contacts", stats.contacts - stats.resting_contacts,
       "Those that really collide. Speculative contacts are not counted, nor those that are asleep."},
  }};
}

void draw_funnel(const View& view, float width) {
  const std::array<FunnelStage, 4> stages = funnel_of(view.world().stats());
  const double longest =
      std::log1p(static_cast<double>(std::max({stages[0].count, stages[1].count, std::uint64_t{1}})));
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
    list.AddText({at.x, text_y}, to_packed(view.palette().muted), stage.name);
    list.AddRectFilled({at.x + label, at.y}, {at.x + width, at.y + height},
                       to_packed(view.palette().background), scaled(3));
    if (share > 0)
      list.AddRectFilled({at.x + label, at.y}, {at.x + label + (width - label) * share, at.y + height},
                         to_packed(view.palette().accent.faded(0.35)), scaled(3));
    list.AddText({at.x + label + scaled(6), text_y}, to_packed(view.palette().text),
                 with_commas(stage.count).c_str());
  }
  ImGui::EndGroup();
}

class ProfilerPanel : public Feature {
 public:
  ProfilerPanel(const Document& document, const Simulation& simulation, const View& view, Shell& shell,
                SceneFiles& files, Notices& notices)
      : document_(document),
        simulation_(simulation),
        view_(view),
        shell_(shell),
        files_(files),
        notices_(notices) {}

 private:
  void contribute(Contributions& to) override {
    to.tabs.push_back({TabId::profiler, [this] { draw(); }});
    to.actions.push_back({Menu::simulate, "Find my limit", "", [this] { start_search(); }});
  }

  void scene_opened() override {
    search_.reset();  // a trial's own scene brings these back
    limit_ = 0;
  }

  // It holds only under the settings with which it was found.
  int shown_limit() const { return document_.settings() == document_.scene().opened_with ? limit_ : 0; }

  void report(StateReport& state) const override {
    state["limit"] = shown_limit();
    for (const FunnelStage& stage : funnel_of(view_.world().stats())) state["funnel"].push_back(stage.count);
  }

  void update() override {
    if (!search_ || trial_ == 0) return;
    if (simulation_.direction() <= 0) {
      search_.reset();
    } else if (simulation_.steps().size() >= steps_a_trial) {
      search_->record(
          {std::exchange(trial_, 0), median_step_ms(simulation_.steps(), steps_a_trial - warm_up_steps)});
      go_on(*search_);
    }
  }

  // On the stress scene that is open, else on the swarm; with the algorithms and threads that are chosen.
  void start_search() {
    const BuiltinScene* open = find_builtin_scene(document_.scene().source);
    scene_ = open != nullptr && open->group == "Stress" ? open : find_builtin_scene("swarm");
    settings_ = document_.settings();
    own_settings_ = scene_ == open;
    limit_ = 0;
    stopped_ = false;
    shell_.show_tab(TabId::profiler);
    go_on(LimitSearch(scene_->count->least, scene_->count->most));
  }

  void go_on(const LimitSearch& search) {
    const std::optional<int> next = search.next();
    if (!next) conclude(search);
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
    const Callback resume = [this, search, count] {
      if (!stopped_ && search.next()) search_ = search;
      if (!search.next() && search.best()) limit_ = count;
      trial_ = count;
    };
    files_.open_made(make,
                     {.source = std::string(scene_->name), .count = count, .play = true, .then = resume});
  }

  void conclude(const LimitSearch& search) {
    if (!search.best()) {
      notices_.post("Even the smallest scene takes more than 16.7 ms a step with these settings.",
                    Severity::warning);
      return;
    }
    const int limit = search.best()->count;
    notices_.post(fmt::format("Your limit in “{}” is {}{} bodies, at {:.1f} ms a step.", scene_->title,
                              limit == scene_->count->most ? "beyond " : "",
                              with_commas(static_cast<std::uint64_t>(limit)), search.best()->step_ms));
  }

  void draw() {
    const float width = ImGui::GetContentRegionAvail().x;
    const float gap = scaled(16);
    const float summary = scaled(165);
    const float funnel = std::clamp(width * 0.28F, scaled(200), scaled(320));
    draw_phase_plot(simulation_, view_, std::max(width - funnel - summary - 2 * gap, scaled(100)));
    ImGui::SameLine(0, gap);
    draw_funnel(view_, funnel);
    ImGui::SameLine(0, gap);
    ImGui::BeginGroup();
    draw_summary();
    ImGui::EndGroup();
  }

  void draw_summary() {
    const std::deque<StepSample>& steps = simulation_.steps();
    {
      const UseFace face(Face::bold);
      ImGui::TextUnformatted(steps.empty()
                                 ? "No steps yet"
                                 : fmt::format("{:.3g} ms a step", median_step_ms(steps, 30)).c_str());
    }
    tooltip("The median of the last 30 steps. A frame at 60 Hz has 16.7 ms.");
    ImGui::TextDisabled("%.2f ms to paint", view_.paint_ms);
    tooltip("Preparing the canvas's picture, the OpenGL driver aside.");
    ImGui::TextDisabled("%s awake", with_commas(view_.world().awake_count()).c_str());
    if (const std::uint64_t resting = view_.world().stats().resting_contacts; resting > 0) {
      ImGui::TextDisabled("%s %s asleep", with_commas(resting).c_str(),
                          resting == 1 ? "contact" : "contacts");
      tooltip("They are kept as they were, with no test, so the funnel leaves them out.");
    }
    if (!search_) {
      if (shown_limit() > 0)
        ImGui::TextColored(to_imgui(view_.palette().good), "Limit: %s bodies",
                           with_commas(static_cast<std::uint64_t>(limit_)).c_str());
      if (button("Find my limit",
                 "Adds bodies until a step fills 16.7 ms, and tells the count. It uses the stress scene that "
                 "is open, or else the swarm."))
        start_search();
      return;
    }
    if (button("Stop searching")) {
      stopped_ = true;
      search_.reset();
    }
    ImGui::TextDisabled("Trying %s", with_commas(view_.world().body_count()).c_str());
  }

  const Document& document_;
  const Simulation& simulation_;
  const View& view_;
  Shell& shell_;
  SceneFiles& files_;
  Notices& notices_;

  const BuiltinScene* scene_ = nullptr;
  Settings settings_;
  bool own_settings_ = false;
  bool stopped_ = false;
  std::optional<LimitSearch> search_;
  int trial_ = 0;  // the count that is running; 0 while the next is being made
  int limit_ = 0;
};

}  // namespace

std::unique_ptr<Feature> make_profiler_panel(const Document& document, const Simulation& simulation,
                                             const View& view, Shell& shell, SceneFiles& files,
                                             Notices& notices) {
  return std::make_unique<ProfilerPanel>(document, simulation, view, shell, files, notices);
}

}  // namespace sat::ui::sandbox
