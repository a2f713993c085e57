// The broad phase's cells or nodes on the canvas.
#pragma once

#include "ui/parts/feature.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::broad {

class BroadOverlay : public Feature {
 public:
  explicit BroadOverlay(View& view) : view_(view) {}

  void paint(render::DrawList& list) override;
  void legend(std::vector<render::LegendEntry>& entries) override;

 private:
  View& view_;

  std::vector<render::LegendEntry> key_;  // to the last picture
};

}  // namespace sat::ui::broad
