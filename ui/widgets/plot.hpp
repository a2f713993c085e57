#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "render/palette.hpp"

namespace sat::ui {

struct PlotSeries {
  std::string name;
  render::Color color;
  std::vector<double> ys;  // one for each x; a NaN breaks the line
};

// Something that happened at an x, which the tooltip tells.
struct PlotMark {
  double x = 0;
  std::string text;
};

struct PlotOptions {
  float width = 0;   // 0: all that is left
  float height = 0;  // likewise
  std::string x_name;
  std::string y_unit;
  bool log_x = false;
  bool from_zero = true;
  bool stacked = false;  // filled areas, each on the last
  bool dots = false;
  bool key = true;               // names the series along the top
  std::optional<double> x_mark;  // a vertical line: the present frame, the best value
  std::optional<double> y_mark;  // a dashed level, shown if it is in range
  std::span<const PlotMark> marks;
};

struct PlotResponse {
  std::optional<std::size_t> hovered;  // the nearest sample, whose values the tooltip shows
  bool clicked = false;
};

// `xs` ascend.
PlotResponse plot(const char* id, std::span<const double> xs, std::span<const PlotSeries> series,
                  const PlotOptions& options = {});

}  // namespace sat::ui
