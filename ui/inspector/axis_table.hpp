// The table of a trace's axes.
#pragma once

#include "ui/inspector/hover_link.hpp"

namespace sat::ui::inspector {

struct AxisTableWords {
  const char* axis = "Axis";
  const char* shadow_a = "A's shadow";
  const char* shadow_b = "B's shadow";
  const char* overlap = "Overlap";
  const char* winner = "MTV";
  const char* contact = "used";  // these two are for a concave pair
  const char* passed_over = "skip";
  const char* tie = "tie";
  const char* first_gap = "stop";
  const char* widest_gap = "widest";
  bool tooltips = true;  // they are in English
};

struct AxisTableView {
  std::optional<std::size_t> current;
  std::optional<std::size_t> known;  // only so many rows are filled in, and no verdict, during a walk
  int most_rows = 10;                // beyond which it scrolls
  AxisTableWords words;
};

// Returns the row that was clicked.
std::optional<std::size_t> draw_axis_table(const Trace& trace, const AxisTableView& view, HoverLink& hover,
                                           const render::Palette& palette);

}  // namespace sat::ui::inspector
