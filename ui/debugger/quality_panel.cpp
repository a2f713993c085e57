#include "ui/debugger/quality_panel.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "render/painters/outline_painter.hpp"
#include "ui/debugger/timeline_row.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/plot.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::debugger {
namespace {

using monitor::QualitySample;

struct Measure {
  const char* name;
  double (*of)(const QualitySample&);
  bool from_the_start = false;  // plotted as the change since the first frame shown
};

constexpr std::array<Measure, 4> quality_measures{{
    {"Deepest overlap", [](const QualitySample& sample) { return sample.deepest; }},
    {"Energy gained", [](const QualitySample& sample) { return sample.energy; }, true},
    {"Jitter", [](const QualitySample& sample) { return sample.jitter; }},
    {"Awake", [](const QualitySample& sample) { return static_cast<double>(sample.awake); }},
}};

// Every frame that either run has, and one in each gap, to break the line.
std::vector<double> frames_of(std::span<const QualitySample> one, std::span<const QualitySample> other) {
  std::vector<double> frames;
  for (const auto samples : {one, other}) {
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const auto frame = static_cast<double>(samples[i].frame);
      if (i > 0 && samples[i - 1].frame + 1 < samples[i].frame) frames.push_back(frame - 1);
      frames.push_back(frame);
    }
  }
  std::ranges::sort(frames);
  frames.erase(std::unique(frames.begin(), frames.end()), frames.end());
  return frames;
}

std::vector<double> values_at(std::span<const double> frames, std::span<const QualitySample> samples,
                              const Measure& measure) {
  std::vector<double> values(frames.size(), std::nan(""));
  const double zero = measure.from_the_start && !samples.empty() ? measure.of(samples.front()) : 0;
  auto next = samples.begin();
  for (std::size_t i = 0; i < frames.size() && next != samples.end(); ++i)
    if (static_cast<double>(next->frame) == frames[i]) values[i] = measure.of(*next++) - zero;
  return values;
}

StateReport report_of(const std::vector<QualitySample>& samples, std::uint64_t frame) {
  StateReport out{{"samples", samples.size()}};
  if (const auto now = std::ranges::find(samples, frame, &QualitySample::frame); now != samples.end())
    for (const Measure& measure : quality_measures) out[measure.name] = measure.of(*now);
  return out;
}

}  // namespace

void QualityPanel::contribute(Contributions& to) {
  to.tabs.push_back({TabId::quality, [this] { draw(); }});
  to.actions.push_back({.menu = Menu::simulate,
                        .label = "Pin this run",
                        .run =
                            [this] {
                              simulation_.set_pinned(!simulation_.pinned());
                              shell_.show_tab(TabId::quality);
                            },
                        .enabled = [this] { return view_.source().editable(); },
                        .checked = [this] { return simulation_.pinned() != nullptr; }});
}

void QualityPanel::update() {
  const bool wanted = shell_.tab_showing(TabId::quality) || simulation_.pinned();
  if (std::exchange(measuring_, wanted) != wanted) simulation_.measure_quality(wanted);
}

void QualityPanel::paint(render::DrawList& list) {
  if (shows_pinned()) render::paint_moving_outlines(list, simulation_.pinned()->world, list.palette().sweep);
}

void QualityPanel::legend(std::vector<render::LegendEntry>& entries) {
  if (shows_pinned())
    entries.push_back(
        {render::LegendEntry::Symbol::line, view_.palette().sweep, "The pinned run, at this frame"});
}

void QualityPanel::report(StateReport& state) const {
  const TimelineStatus status = simulation_.status();
  StateReport& out = state["quality"] = report_of(simulation_.report()->quality, status.frame);
  out["filling"] = simulation_.filling_in();
  out["marks"] = StateReport::array();
  for (const FrameFlag& flag : simulation_.flags()) out["marks"].push_back({flag.frame, flag.text});
  if (const auto& pinned = simulation_.pinned()) {
    out["pinned"] = report_of(pinned->report->quality, status.frame);
    out["pinned"]["frame"] = pinned->world.step_count();
  }
}

void QualityPanel::run_again() {
  simulation_.restart();
  simulation_.play(1);
}

void QualityPanel::draw_controls() {
  const std::shared_ptr<const PinnedFrame> pinned = simulation_.pinned();
  if (pinned
          ? button("Unpin", "Forgets the pinned run")
          : primary_button("Pin run",
                           "Keeps this run and its settings, to lay its curves and outlines over the next"))
    simulation_.set_pinned(!pinned);
  ImGui::SameLine();
  const std::string difference =
      pinned ? describe_difference(pinned->world.settings(), simulation_.world().settings()) : "";
  if ((difference.empty() ? button : primary_button)(
          "Rerun", "Plays from the first frame, with the settings as they are now", true))
    run_again();
  const UseFace face(Face::small);
  if (!difference.empty()) {
    paragraph("Pinned → now: " + difference);
  } else {
    note(pinned ? "Now change a setting, and rerun."
                : "To see what a setting does: pin, change it, and rerun.");
  }
  if (simulation_.filling_in()) note("Filling in the past…");
}

void QualityPanel::draw_plots(const monitor::Report& report) {
  const std::shared_ptr<const PinnedFrame> pinned = simulation_.pinned();
  std::span<const QualitySample> pinned_samples;
  if (pinned) pinned_samples = pinned->report->quality;
  const std::vector<double> frames = frames_of(report.quality, pinned_samples);
  const std::vector<PlotMark> marks = plot_marks_of(simulation_);

  const float gaps = (quality_measures.size() - 1) * ImGui::GetStyle().ItemSpacing.x;
  const PlotOptions options{.width = (ImGui::GetContentRegionAvail().x - gaps) / quality_measures.size(),
                            .x_name = "frame",
                            .x_mark = static_cast<double>(simulation_.status().frame),
                            .marks = marks};
  for (const Measure& measure : quality_measures) {
    if (&measure != quality_measures.data()) ImGui::SameLine();
    std::vector<PlotSeries> series{
        {measure.name, view_.palette().accent, values_at(frames, report.quality, measure)}};
    if (pinned)
      series.push_back({"pinned", view_.palette().sweep, values_at(frames, pinned_samples, measure)});
    const PlotResponse response = plot(measure.name, frames, series, options);
    if (response.clicked && response.hovered)
      simulation_.seek(static_cast<std::uint64_t>(frames[*response.hovered]));
  }
}

void QualityPanel::draw() {
  if (view_.source().recorded())
    return note("These plots measure satscope's own solver. For a capture, see Problems and Watch.");
  ImGui::BeginChild("controls", {scaled(140), 0});
  draw_controls();
  ImGui::EndChild();
  ImGui::SameLine();
  const std::shared_ptr<const monitor::Report> report = simulation_.report();
  if (report->quality.size() < 2 && !simulation_.pinned())
    return note(
        "Play to plot the deepest overlap, the energy gained, the bodies awake, and the jitter: the mean "
        "distance by which a body undoes its last step. Each change of a setting is marked.");
  draw_plots(*report);
}

}  // namespace sat::ui::debugger
