// Ties a panel to the canvas: whatever the pointer is over, in either, lights up in both.
#pragma once

#include <utility>

#include "render/inspector/figure.hpp"

namespace sat::ui::inspector {

class HoverLink {
 public:
  const Spot& lit() const { return lit_; }

  void point_at(Spot spot) { pointed_ = spot; }                                     // from a panel
  void painted(std::vector<Hotspot> hotspots) { hotspots_ = std::move(hotspots); }  // from the canvas

  // Once a frame, with the pointer's place if it is idle over the canvas. Returns whether lit() changed.
  bool settle(std::optional<Vec2> cursor, const Camera& camera) {
    const Spot from_panel = std::exchange(pointed_, {});
    const Spot now = cursor ? spot_at(hotspots_, *cursor, camera) : from_panel;
    return std::exchange(lit_, now) != now;
  }

 private:
  Spot lit_;
  Spot pointed_;
  std::vector<Hotspot> hotspots_;
};

}  // namespace sat::ui::inspector
