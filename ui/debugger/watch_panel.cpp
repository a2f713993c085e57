#include "ui/debugger/watch_panel.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <limits>

#include "ui/frame/workbench.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/plot.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat {
namespace {

constexpr double no_watch_value = std::numeric_limits<double>::quiet_NaN();

std::string watch_name(const Workbench& bench, const monitor::WatchedPair& pair) {
  const auto name = [&](BodyId id) { return bench.world().contains(id) ? bench.label_of(id) : "(gone)"; };
  return fmt::format("{} + {}", name(pair.a), pair.b == BodyId{} ? "any" : name(pair.b));
}

// From -180 to 180, or a little beyond, so that a normal that wavers about 180 plots as a flat line.
double watch_degrees(double radians, double before) {
  const double degrees = radians * 180 / pi;
  return std::abs(degrees) > 170 && degrees * before < 0 && std::abs(before) > 170
             ? degrees - std::copysign(360, degrees)
             : degrees;
}

void draw_watch_plots(const Workbench& bench, Playback& playback, const monitor::Watch& watch) {
  const render::Palette& palette = bench.palette();
  std::vector<double> frames;
  std::array<PlotSeries, 3> series{{{"Depth", palette.overlap, {}},
                                    {"Normal angle, degrees", palette.normal, {}},
                                    {"Impulse", palette.velocity, {}}}};
  const auto add = [&](double frame, double depth, double angle, double impulse) {
    frames.push_back(frame);
    series[0].ys.push_back(depth);
    series[1].ys.push_back(angle);
    series[2].ys.push_back(impulse);
  };
  for (const monitor::WatchSample& sample : watch.samples) {
    const auto frame = static_cast<double>(sample.frame);
    if (!frames.empty() && frame > frames.back() + 1)
      add(frame - 1, no_watch_value, no_watch_value, no_watch_value);
    const double before = frames.empty() ? 0 : series[1].ys.back();
    add(frame, sample.depth, sample.touching ? watch_degrees(sample.normal_angle, before) : no_watch_value,
        sample.impulse);
  }
  const float width = (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
  const PlotOptions options{
      .width = width, .x_name = "frame", .x_mark = static_cast<double>(playback.status().frame)};
  for (const PlotSeries& one : series) {
    if (&one != series.data()) ImGui::SameLine();
    const PlotResponse response = plot(one.name.c_str(), frames, {&one, 1}, options);
    if (response.clicked && response.hovered)
      playback.seek(static_cast<std::uint64_t>(frames[*response.hovered]));
  }
}

}  // namespace

std::optional<monitor::WatchedPair> WatchPanel::candidate(const Workbench& bench) const {
  const std::vector<BodyId>& selection = bench.selection;
  std::optional<monitor::WatchedPair> pair;
  if (selection.size() == 1) {
    pair = {selection[0], {}};
  } else if (bench.pair) {
    pair = {bench.pair->a, bench.pair->b};
  } else if (selection.size() == 2) {
    pair = {selection[0], selection[1]};
  }
  return pair && std::find(pairs_.begin(), pairs_.end(), *pair) == pairs_.end() ? pair : std::nullopt;
}

void WatchPanel::add(monitor::WatchedPair pair) {
  if (pairs_.size() == max_watches) pairs_.erase(pairs_.begin());
  pairs_.push_back(pair);
  plotted_ = pairs_.size() - 1;
}

void WatchPanel::draw_list(Workbench& bench) {
  const std::optional<monitor::WatchedPair> pair = candidate(bench);
  if (button("Watch the selection", "Select a pair, or one body to watch against whatever it touches",
             pair.has_value()))
    add(*pair);
  for (std::size_t i = 0; i < pairs_.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    const bool removed = icon_button("Stop watching", Icon::close, "Stop watching");
    ImGui::SameLine();
    const float left = ImGui::GetCursorPosX();
    if (ImGui::Selectable("##watch", i == plotted_)) plotted_ = i;
    ImGui::SameLine(left);
    ImGui::TextUnformatted(watch_name(bench, pairs_[i]).c_str());
    ImGui::PopID();
    if (removed) pairs_.erase(pairs_.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

void WatchPanel::draw(Workbench& bench, Playback& playback) {
  ImGui::BeginChild("##watches", {scaled(200), 0});
  draw_list(bench);
  ImGui::EndChild();
  ImGui::SameLine();
  if (pairs_.empty())
    return note(
        "Watch a pair to plot its depth, normal angle and impulse over time, and to draw its trails. "
        "Frames are sampled as they are played, so rewind and play to fill in the past. Click a plot to go "
        "to that frame.");
  plotted_ = std::min(plotted_, pairs_.size() - 1);
  const std::shared_ptr<const monitor::Report> report = playback.report();
  const auto watch = std::find_if(report->watches.begin(), report->watches.end(),
                                  [&](const monitor::Watch& one) { return one.pair == pairs_[plotted_]; });
  if (watch == report->watches.end() || watch->samples.empty())
    return note("Play or step to fill the plots.");
  draw_watch_plots(bench, playback, *watch);
}

}  // namespace sat
