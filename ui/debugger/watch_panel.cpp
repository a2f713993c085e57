#include "ui/debugger/watch_panel.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <limits>

#include "ui/debugger/timeline_row.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/plot.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::debugger {
namespace {

constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

std::string watch_name(const View& view, const monitor::WatchedPair& pair) {
  const auto name = [&](BodyId id) { return view.world().contains(id) ? view.label_of(id) : "(gone)"; };
  return fmt::format("{} + {}", name(pair.a), pair.b == BodyId{} ? "any" : name(pair.b));
}

// From -180 to 180, or a little beyond, so that a normal that wavers about 180 plots as a flat line.
double plotted_degrees(double radians, double before) {
  constexpr double near_half_turn = 170;  // a jump from beyond this to beyond its negative is a waver
  const double degrees = radians * 180 / pi;
  return std::abs(degrees) > near_half_turn && degrees * before < 0 && std::abs(before) > near_half_turn
             ? degrees - std::copysign(360, degrees)
             : degrees;
}

void draw_plots(FrameSource& source, const monitor::Watch& watch, const render::Palette& palette) {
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
    if (!frames.empty() && frame > frames.back() + 1) add(frame - 1, no_value, no_value, no_value);
    const double before = frames.empty() ? 0 : series[1].ys.back();
    add(frame, sample.depth, sample.touching ? plotted_degrees(sample.normal_angle, before) : no_value,
        sample.impulse);
  }
  const float width = (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
  const std::vector<PlotMark> marks = plot_marks_of(source);
  const PlotOptions options{.width = width,
                            .x_name = "frame",
                            .x_mark = static_cast<double>(source.status().frame),
                            .marks = marks};
  for (const PlotSeries& one : series) {
    if (&one != series.data()) ImGui::SameLine();
    const PlotResponse response = plot(one.name.c_str(), frames, {&one, 1}, options);
    if (response.clicked && response.hovered)
      source.seek(static_cast<std::uint64_t>(frames[*response.hovered]));
  }
}

}  // namespace

std::optional<monitor::WatchedPair> WatchPanel::candidate() const {
  const std::vector<BodyId>& selection = view_.selection;
  std::optional<monitor::WatchedPair> pair;
  if (selection.size() == 1) {
    pair = {selection[0], {}};
  } else if (view_.pair) {
    pair = {view_.pair->a, view_.pair->b};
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

void WatchPanel::draw_list() {
  const std::optional<monitor::WatchedPair> pair = candidate();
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
    ImGui::TextUnformatted(watch_name(view_, pairs_[i]).c_str());
    ImGui::PopID();
    if (removed) pairs_.erase(pairs_.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

void WatchPanel::draw(FrameSource& source) {
  ImGui::BeginChild("##watches", {scaled(200), 0});
  draw_list();
  ImGui::EndChild();
  ImGui::SameLine();
  if (pairs_.empty())
    return note(
        "Watch a pair to plot its depth, normal angle and impulse over time, and to draw its trails. "
        "Its past is filled in from the history. Click a plot to go to that frame.");
  plotted_ = std::min(plotted_, pairs_.size() - 1);
  const std::shared_ptr<const monitor::Report> report = source.report();
  const auto watch = std::find_if(report->watches.begin(), report->watches.end(),
                                  [&](const monitor::Watch& one) { return one.pair == pairs_[plotted_]; });
  if (watch == report->watches.end() || watch->samples.empty())
    return note("Play or step to fill the plots.");
  draw_plots(source, *watch, view_.palette());
}

}  // namespace sat::ui::debugger
