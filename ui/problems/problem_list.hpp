// What the Problems panel shares with whatever else finds problems.
#pragma once

#include <cstddef>

#include "core/analysis/finding.hpp"
#include "render/palette.hpp"

namespace sat::ui::problems {

// Findings that fill the panel in place of lint's, as a capture's do.
class ProblemSource {
 public:
  virtual bool has_problems_to_list() const = 0;
  virtual std::size_t problem_count() const = 0;  // for the tab's badge
  virtual void draw_problems() = 0;

 protected:
  ~ProblemSource() = default;
};

// The kind as a title, with the frame if there is one, over the message. Returns whether it was clicked.
// Tests find it as "KIND INDEX", such as "gap 0".
bool finding_row(const Finding& finding, std::size_t index, bool selected, render::Color title_color);

}  // namespace sat::ui::problems
