// The list of bodies, with search. Only the rows in view are drawn.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/dynamics/body_def.hpp"
#include "core/support/stopwatch.hpp"
#include "ui/parts/feature.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::debugger {

class Outliner : public Feature {
 public:
  Outliner(View& view, Shell& shell) : view_(view), shell_(shell) {}

  void contribute(Contributions& to) override;
  void scene_opened() override;
  void report(StateReport& state) const override;

 private:
  void draw();
  void refresh(bool query_changed);
  void draw_row(std::size_t row);
  void select_row(std::size_t row);

  View& view_;
  Shell& shell_;

  std::array<char, 128> query_{};
  bool wants_focus_ = false;
  std::vector<BodyId> rows_;
  std::optional<std::uint64_t> listed_serial_;
  std::size_t listed_count_ = 0;
  Stopwatch since_listed_;
  std::size_t anchor_ = 0;  // where a Shift-click's range starts
  BodyId revealed_;         // the selected body that was last scrolled to
};

}  // namespace sat::ui::debugger
