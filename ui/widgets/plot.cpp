#include "ui/widgets/plot.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>

#include "render/round_step.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widget_frame.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui {
namespace {

std::string tick_text(double value) {
  const bool whole = std::abs(value) >= 1000 && std::abs(value) < 1e9;
  return whole ? fmt::format("{:.0f}", value) : fmt::format("{:.4g}", value + 0.0);
}

double sample_of(const PlotSeries& series, std::size_t i) {
  return i < series.ys.size() ? series.ys[i] : std::nan("");
}

class Plotter {
 public:
  Plotter(std::span<const double> xs, std::span<const PlotSeries> series, const PlotOptions& options)
      : xs_(xs), series_(series), options_(options), list_(*ImGui::GetWindowDrawList()) {
    find_range();
    const float line = ImGui::GetTextLineHeight();
    const float gutter = std::max(ImGui::CalcTextSize(tick_text(range_.max.y).c_str()).x,
                                  ImGui::CalcTextSize(tick_text(range_.min.y + y_step_).c_str()).x);
    outer_ = ImGui::GetItemRectMin();
    low_ = {outer_.x + std::max(gutter, scaled(22)) + scaled(6),
            outer_.y + (options.key ? line * 1.45F : line / 2)};
    high_ = {ImGui::GetItemRectMax().x - 1, ImGui::GetItemRectMax().y - line - scaled(2)};
  }

  void draw() const {
    if (options_.key) draw_key();
    list_.AddRectFilled(low_, high_, to_packed(widget_palette().background), scaled(3));
    draw_ticks();
    list_.PushClipRect({low_.x - 4, low_.y - 4}, {high_.x + 4, high_.y + 4}, true);
    std::vector<double> floor(xs_.size(), 0);
    for (const PlotSeries& series : series_) {
      if (options_.stacked) {
        draw_area(series, floor);
      } else {
        draw_line(series);
      }
    }
    if (options_.x_mark) draw_vertical(*options_.x_mark, widget_palette().text.faded(0.8));
    for (const PlotMark& mark : options_.marks) {
      const float x = x_pixel(mark.x);
      draw_vertical(mark.x, widget_palette().warning.faded(0.7));
      list_.AddTriangleFilled({x - scaled(4), low_.y - 1}, {x + scaled(4), low_.y - 1},
                              {x, low_.y + scaled(5)}, to_packed(widget_palette().warning));
    }
    if (options_.y_mark && *options_.y_mark <= range_.max.y && *options_.y_mark >= range_.min.y) {
      const float y = y_pixel(*options_.y_mark);
      for (int x = static_cast<int>(low_.x); x < static_cast<int>(high_.x) - 4; x += 8)
        list_.AddLine({static_cast<float>(x), y}, {static_cast<float>(x + 4), y},
                      to_packed(widget_palette().warning));
    }
    list_.PopClipRect();
  }

  std::size_t show_nearest(float mouse_x) const {
    const auto nearest = std::min_element(xs_.begin(), xs_.end(), [&](double a, double b) {
      return std::abs(x_pixel(a) - mouse_x) < std::abs(x_pixel(b) - mouse_x);
    });
    const auto index = static_cast<std::size_t>(nearest - xs_.begin());
    draw_vertical(*nearest, widget_palette().muted);
    ImGui::BeginTooltip();
    ImGui::Text("%s %s", options_.x_name.c_str(), tick_text(*nearest).c_str());
    for (const PlotSeries& series : series_) {
      if (std::isfinite(sample_of(series, index)))
        ImGui::TextColored(to_imgui(series.color), "%s  %.4g %s", series.name.c_str(), series.ys[index],
                           options_.y_unit.c_str());
    }
    for (const PlotMark& mark : options_.marks)
      if (std::abs(x_pixel(mark.x) - mouse_x) < scaled(6))
        ImGui::TextColored(to_imgui(widget_palette().warning), "%s", mark.text.c_str());
    ImGui::EndTooltip();
    return index;
  }

 private:
  double along(double x) const { return options_.log_x ? std::log10(std::max(x, 1e-300)) : x; }
  float x_pixel(double x) const {
    return low_.x + static_cast<float>((along(x) - range_.min.x) / range_.size().x) * (high_.x - low_.x);
  }
  float y_pixel(double y) const {
    return high_.y - static_cast<float>((y - range_.min.y) / range_.size().y) * (high_.y - low_.y);
  }

  void find_range() {
    for (std::size_t i = 0; i < xs_.size(); ++i) {
      double sum = 0;
      for (const PlotSeries& series : series_) {
        const double y = sample_of(series, i);
        if (std::isfinite(y)) range_.include(Vec2{0, options_.stacked ? sum += y : y});
      }
    }
    if (options_.from_zero || range_.empty()) range_.include(Vec2{0, 0});
    if (range_.size().y <= 1e-9 * std::abs(range_.max.y))
      range_.max.y += std::max(std::abs(range_.max.y) * 0.1, range_.max.y == 0 ? 1.0 : 0.0);
    const double rows = std::clamp(ImGui::GetItemRectSize().y / ImGui::GetTextLineHeight() / 2.2, 1.5, 6.0);
    y_step_ = render::round_step(range_.size().y / rows);
    range_.min = {xs_.empty() ? 0 : along(xs_.front()), std::floor(range_.min.y / y_step_) * y_step_};
    range_.max = {xs_.empty() ? 0 : along(xs_.back()), std::ceil(range_.max.y / y_step_) * y_step_};
    if (range_.size().x <= 0) range_.max.x = range_.min.x + 1;
  }

  void put(ImVec2 corner, const std::string& text, render::Color color) const {
    list_.AddText({std::round(corner.x), std::round(corner.y)}, to_packed(color), text.c_str());
  }

  void draw_key() const {
    put(outer_, options_.y_unit, widget_palette().muted);
    float x = std::max(low_.x, outer_.x + ImGui::CalcTextSize(options_.y_unit.c_str()).x + scaled(8));
    const float line = ImGui::GetTextLineHeight();
    for (const PlotSeries& series : series_) {
      const float width = line + ImGui::CalcTextSize(series.name.c_str()).x;
      if (x + width > high_.x) break;
      list_.AddRectFilled({x, outer_.y + line * 0.2F}, {x + line * 0.65F, outer_.y + line * 0.85F},
                          to_packed(series.color), 2);
      put({x + line, outer_.y}, series.name, widget_palette().text);
      x += width + scaled(10);
    }
  }

  void draw_ticks() const {
    const render::Palette& palette = widget_palette();
    for (int i = 0; i <= static_cast<int>(std::lround(std::min(range_.size().y / y_step_, 20.0))); ++i) {
      const double value = (std::round(range_.min.y / y_step_) + i) * y_step_;
      const std::string text = tick_text(value);
      const ImVec2 size = ImGui::CalcTextSize(text.c_str());
      const float y = std::round(y_pixel(value));
      list_.AddLine({low_.x, y}, {high_.x, y}, to_packed(palette.grid));
      put({low_.x - size.x - scaled(5), y - size.y / 2}, text, palette.muted);
    }
    const float name_left = high_.x - ImGui::CalcTextSize(options_.x_name.c_str()).x;
    put({name_left, high_.y + 2}, options_.x_name, palette.muted);
    if (xs_.size() < 2) return;
    float free_from = low_.x - scaled(4);
    const double step = render::round_step(range_.size().x * scaled(70) / std::max(high_.x - low_.x, 1.0F));
    double value = options_.log_x ? render::round_step(std::max(xs_.front(), 1e-300))
                                  : std::ceil(range_.min.x / step) * step;
    for (int i = 0; i < 100 && value <= xs_.back(); ++i) {
      const std::string text = tick_text(value);
      const float half = ImGui::CalcTextSize(text.c_str()).x / 2;
      const float x = x_pixel(value);
      if (x - half >= free_from && x + half + scaled(8) < name_left) {
        put({x - half, high_.y + 2}, text, palette.muted);
        free_from = x + half + scaled(12);
      }
      value = options_.log_x ? render::round_step(value * 1.5) : value + step;
    }
  }

  void draw_vertical(double x, render::Color color) const {
    list_.AddLine({x_pixel(x), low_.y}, {x_pixel(x), high_.y}, to_packed(color));
  }

  void draw_line(const PlotSeries& series) const {
    for (std::size_t i = 0; i < xs_.size(); ++i) {
      if (!std::isfinite(sample_of(series, i))) continue;
      const ImVec2 point{x_pixel(xs_[i]), y_pixel(series.ys[i])};
      const bool joined = i > 0 && std::isfinite(series.ys[i - 1]);
      if (joined)
        list_.AddLine({x_pixel(xs_[i - 1]), y_pixel(series.ys[i - 1])}, point, to_packed(series.color),
                      scaled(1.5));
      if (options_.dots || (!joined && !std::isfinite(sample_of(series, i + 1))))
        list_.AddCircleFilled(point, scaled(2.5), to_packed(series.color));
    }
  }

  void draw_area(const PlotSeries& series, std::vector<double>& floor) const {
    const ImDrawListFlags flags = list_.Flags;
    list_.Flags &= ~ImDrawListFlags_AntiAliasedFill;  // which would leave seams between the strips
    double below_before = 0;
    for (std::size_t i = 0; i < xs_.size(); ++i) {
      const double below = floor[i];
      if (std::isfinite(sample_of(series, i))) floor[i] += series.ys[i];
      if (i > 0) {
        const float left = x_pixel(xs_[i - 1]);
        const float right = x_pixel(xs_[i]);
        list_.AddQuadFilled({left, y_pixel(floor[i - 1])}, {right, y_pixel(floor[i])},
                            {right, y_pixel(below)}, {left, y_pixel(below_before)},
                            to_packed(series.color.faded(0.85)));
      }
      below_before = below;
    }
    list_.Flags = flags;
  }

  std::span<const double> xs_;
  std::span<const PlotSeries> series_;
  const PlotOptions& options_;
  ImDrawList& list_;
  Aabb range_;
  double y_step_ = 1;
  ImVec2 outer_;
  ImVec2 low_;  // the corners of the area within the axes
  ImVec2 high_;
};

}  // namespace

PlotResponse plot(const char* id, std::span<const double> xs, std::span<const PlotSeries> series,
                  const PlotOptions& options) {
  const UseFace face(Face::small);
  const ImVec2 room = ImGui::GetContentRegionAvail();
  PlotResponse response;
  response.clicked =
      ImGui::InvisibleButton(id, {std::max(options.width > 0 ? options.width : room.x, scaled(60)),
                                  std::max(options.height > 0 ? options.height : room.y, scaled(56))});
  name_item(id);
  const Plotter plotter(xs, series, options);
  plotter.draw();
  if (ImGui::IsItemHovered() && !xs.empty()) response.hovered = plotter.show_nearest(ImGui::GetMousePos().x);
  return response;
}

}  // namespace sat::ui
