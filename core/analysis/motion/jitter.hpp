// Tells trembling from motion, by poses alone.
#pragma once

#include <array>
#include <cstddef>

#include "core/geometry/vec2.hpp"

namespace sat::motion {

// Watches one body. It jitters when it keeps turning back within a few frames, by a visible amount
// that does not die away. A bounce turns back once, and a settling body ever more gently. Up is along y.
class JitterMeter {
 public:
  // Call once a frame; `size` is the body's width. True while the body jitters.
  bool observe(Vec2 position, double angle, double size);

  // While it jitters: for how many frames it has been trembling, and how far it swings.
  int frames() const;
  double swing() const;

 private:
  // One coordinate's run of quick reversals.
  struct Tremor {
    double furthest = 0;  // since it last turned
    double turned_at = 0;
    std::array<float, 12> widths{};  // of the newest swings
    double mean_before = 0;
    double swing = 0;  // 0 unless it jitters
    int direction = 0;
    int since_turn = 0;
    int last_swing_frames = 0;
    std::size_t turns = 0;
    int frames = 0;

    void observe(double value, double size);
    void judge();
    void forget();
  };

  bool rocks() const;
  const Tremor& widest() const;

  Tremor x_;
  Tremor y_;
  Tremor rim_;
  Vec2 home_{};  // a body that leaves it is on its way somewhere
  double angle_ = 0;
  double turn_ = 0;
  bool started_ = false;
};

}  // namespace sat::motion
