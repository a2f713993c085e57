// What the Problems panel shares with whatever else finds problems.
#pragma once

#include <cstddef>

#include "core/analysis/finding.hpp"
#include "render/palette.hpp"
#include "ui/frame/feature.hpp"

namespace sat {

// While it is active, it fills the panel in place of lint's findings.
struct ProblemSource {
  Condition active;
  Callback draw;
  std::function<std::size_t(const Workbench&)> count;  // for the tab's badge
};

// Call it from Feature::contribute. There is one: a second call replaces the first.
void set_problem_source(ProblemSource source);
// Null unless it is active.
const ProblemSource* active_problem_source(const Workbench& bench);

// The kind as a title, with the frame if there is one, over the message. Returns whether it was clicked.
// Tests find it as "KIND INDEX", such as "gap 0".
bool finding_row(const Finding& finding, std::size_t index, bool selected, render::Color title_color);

}  // namespace sat
