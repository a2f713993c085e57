// What fingers mean. One is the mouse, or scrolls a panel; two zoom and pan the canvas, or turn a body.
// No SDL or ImGui.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "core/geometry/vec2.hpp"

namespace sat::ui {

// Places are in ImGui's pixels.
struct Gesture {
  enum class Kind : std::uint8_t { point, press, release, scroll, pinch, begin_twist, twist };
  Kind kind = Kind::point;
  Vec2 at{};          // of a twist: where the first finger came down
  Vec2 other{};       // of a twist: the second finger. Of a scroll or a pinch: how far `at` has moved
  double amount = 0;  // of a pinch, the factor; of a twist, radians clockwise
};

class Touch {
 public:
  enum class Phase : std::uint8_t { down, move, up };

  // `scrolls` tells whether there is something to scroll at a place.
  explicit Touch(std::function<bool(Vec2)> scrolls) : scrolls_(std::move(scrolls)) {}

  void finger(std::int64_t id, Phase phase, Vec2 at, double now_ms);
  // Once a frame, after that frame's fingers.
  std::vector<Gesture> take(double now_ms);
  // Whether take() will have more to give though no finger moves.
  bool waiting() const { return state_ == State::one; }

 private:
  // A first finger presses nothing until it is clear that no second one is coming.
  enum class State : std::uint8_t { none, one, pressed, scrolling, two, pinching, twisting, spent };
  struct Finger {
    std::int64_t id = 0;
    Vec2 start{};
    Vec2 last{};  // as far as gestures have told of it
    Vec2 now{};
  };

  void press();
  void follow_one(double now_ms);
  void follow_two();

  std::function<bool(Vec2)> scrolls_;
  State state_ = State::none;
  std::vector<Finger> fingers_;
  double first_down_ms_ = 0;
  std::vector<Gesture> gestures_;
};

}  // namespace sat::ui
