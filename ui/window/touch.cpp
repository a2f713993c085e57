#include "ui/window/touch.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sat::ui {
namespace {

constexpr double finger_slop_pixels = 8;  // a finger that means to stay still moves this much
constexpr double long_press_ms = 300;
// Whichever of these two fingers reach first decides what they are doing.
constexpr double least_twist = 0.2;      // radians
constexpr double least_pinch = 0.18;     // a share of their distance
constexpr double least_pan_pixels = 16;  // of each finger, the same way

}  // namespace

void Touch::press() {
  gestures_.push_back({Gesture::Kind::press, fingers_[0].start});
  state_ = State::pressed;
}

void Touch::finger(std::int64_t id, Phase phase, Vec2 at, double now_ms) {
  if (phase == Phase::down) {
    if (state_ == State::pressed) gestures_.push_back({Gesture::Kind::release, fingers_[0].last});
    fingers_.push_back({id, at, at, at});
    for (Finger& one : fingers_) one.start = one.last = one.now;
    state_ = fingers_.size() == 1 ? State::one : (fingers_.size() == 2 ? State::two : State::spent);
    if (state_ == State::one) gestures_.push_back({Gesture::Kind::point, at});
    first_down_ms_ = now_ms;
    return;
  }
  const auto found = std::ranges::find(fingers_, id, &Finger::id);
  if (found == fingers_.end()) return;
  found->now = at;
  if (phase == Phase::move) return;
  fingers_.size() == 1 ? follow_one(now_ms) : follow_two();
  if (state_ == State::one) press();
  if (state_ == State::pressed) gestures_.push_back({Gesture::Kind::release, fingers_[0].last});
  fingers_.erase(found);
  state_ = fingers_.empty() ? State::none : State::spent;
}

void Touch::follow_one(double now_ms) {
  Finger& one = fingers_[0];
  const Vec2 travel = one.now - one.start;
  if (state_ == State::one && length(travel) > finger_slop_pixels) {
    if (std::abs(travel.y) > std::abs(travel.x) && scrolls_(one.start)) {
      state_ = State::scrolling;
    } else {
      press();
    }
  }
  if (state_ == State::one && now_ms - first_down_ms_ > long_press_ms) press();
  if (one.now == one.last || (state_ != State::pressed && state_ != State::scrolling)) return;
  gestures_.push_back(state_ == State::pressed
                          ? Gesture{Gesture::Kind::point, one.now}
                          : Gesture{Gesture::Kind::scroll, one.start, one.now - one.last});
  one.last = one.now;
}

void Touch::follow_two() {
  Finger& first = fingers_[0];
  Finger& second = fingers_[1];
  const Vec2 before = second.last - first.last;
  const Vec2 now = second.now - first.now;
  if (length(before) == 0 || length(now) == 0 || (first.now == first.last && second.now == second.last))
    return;
  const double factor = length(now) / length(before);
  const double turn = std::atan2(cross(before, now), dot(before, now));
  const Vec2 first_moved = first.now - first.last;
  const Vec2 second_moved = second.now - second.last;
  if (state_ == State::two) {
    const double pan =
        dot(first_moved, second_moved) > 0 ? std::min(length(first_moved), length(second_moved)) : 0;
    const double pinching = std::max(std::abs(std::log(factor)) / least_pinch, pan / least_pan_pixels);
    const double twisting = std::abs(turn) / least_twist;
    if (std::max(pinching, twisting) < 1) return;
    state_ = twisting > pinching ? State::twisting : State::pinching;
    if (state_ == State::twisting)
      gestures_.push_back({Gesture::Kind::begin_twist, first.start, second.start});
  }
  if (state_ == State::twisting) gestures_.push_back({Gesture::Kind::twist, first.start, second.start, turn});
  if (state_ == State::pinching)
    gestures_.push_back(
        {Gesture::Kind::pinch, (first.now + second.now) / 2.0, (first_moved + second_moved) / 2.0, factor});
  first.last = first.now;
  second.last = second.now;
}

std::vector<Gesture> Touch::take(double now_ms) {
  if (fingers_.size() == 1) follow_one(now_ms);
  if (fingers_.size() == 2) follow_two();
  return std::exchange(gestures_, {});
}

}  // namespace sat::ui
