// The list of bodies, with search. Only the rows in view are drawn.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/dynamics/body_def.hpp"
#include "core/support/stopwatch.hpp"
#include "ui/frame/feature.hpp"

namespace sat {

class Outliner : public Feature {
 public:
  void contribute(Workbench& bench, Contributions& to) override;
  void scene_opened(Workbench& bench) override;

 private:
  void draw(Workbench& bench);
  void refresh(const Workbench& bench, bool query_changed);
  void draw_row(Workbench& bench, std::size_t row);
  void select_row(Workbench& bench, std::size_t row);

  std::array<char, 128> query_{};
  bool wants_focus_ = false;
  std::vector<BodyId> rows_;
  std::optional<std::uint64_t> listed_serial_;
  std::size_t listed_count_ = 0;
  Stopwatch since_listed_;
  std::size_t anchor_ = 0;  // where a Shift-click's range starts
  BodyId revealed_;         // the selected body that was last scrolled to
};

}  // namespace sat
