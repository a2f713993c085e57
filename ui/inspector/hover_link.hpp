// Ties a panel to the canvas: whatever the pointer is over, in either, lights up in both.
#pragma once

#include <utility>

#include "render/inspector/figure.hpp"

namespace sat::ui::inspector {

class HoverLink {
 public:
  const walk::Spot& lit() const { return lit_; }

  void point_at(walk::Spot spot) { pointed_ = spot; }                                       // from a panel
  void painted(std::vector<render::Hotspot> hotspots) { hotspots_ = std::move(hotspots); }  // from the canvas

  // Once a frame, with the pointer's place if it is idle over the canvas. Returns whether lit() changed.
  bool settle(std::optional<Vec2> cursor, const render::Camera& camera) {
    const walk::Spot from_panel = std::exchange(pointed_, {});
    const walk::Spot now = cursor ? render::spot_at(hotspots_, *cursor, camera) : from_panel;
    return std::exchange(lit_, now) != now;
  }

 private:
  walk::Spot lit_;
  walk::Spot pointed_;
  std::vector<render::Hotspot> hotspots_;
};

}  // namespace sat::ui::inspector
