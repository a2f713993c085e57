#include "core/analysis/motion/jitter.hpp"

#include <algorithm>
#include <cmath>

namespace sat {
namespace {

// Swings are shares of the body's size. A smaller one cannot be seen, and a larger one is motion.
constexpr double least_swing = 1e-3;
constexpr double greatest_swing = 0.3;
constexpr int longest_swing_frames = 12;
constexpr int turns_to_judge = 12;
// Of the earlier swings, what the later ones must keep to count as lasting.
constexpr double lasting_share = 0.8;

}  // namespace

void JitterMeter::Tremor::observe(double value, double size) {
  ++since_turn;
  ++frames;
  if (direction == 0) {
    if (std::abs(value - turned_at) > least_swing * size) direction = value > turned_at ? 1 : -1;
    furthest = value;
    since_turn = frames = 0;
    return;
  }
  const double gain = (value - furthest) * direction;
  if (gain > 0) furthest = value;
  const double width = std::abs(furthest - turned_at);
  if (since_turn > longest_swing_frames || width > greatest_swing * size) {
    early_swing = late_swing = swing = 0;
    turns = frames = 0;
  }
  if (gain >= -least_swing * size) return;

  if (frames > 0) {
    (turns % turns_to_judge < turns_to_judge / 2 ? early_swing : late_swing) += width;
    if (++turns % turns_to_judge == 0) {
      swing = late_swing >= lasting_share * early_swing ? (early_swing + late_swing) / turns_to_judge : 0;
      early_swing = late_swing = 0;
    }
  }
  turned_at = furthest;
  furthest = value;
  direction = -direction;
  since_turn = 0;
}

bool JitterMeter::observe(Vec2 position, double angle, double size) {
  if (!started_) {
    x_.turned_at = position.x;
    y_.turned_at = position.y;
    angle_ = angle;
    started_ = true;
  }
  // Engines wrap their angles, so the turn is summed from its steps.
  turn_ += std::remainder(angle - angle_, 2 * pi);
  angle_ = angle;
  x_.observe(position.x, size);
  y_.observe(position.y, size);
  rim_.observe(turn_ * size / 2, size);
  return swing() > 0;
}

const JitterMeter::Tremor& JitterMeter::widest() const {
  const Tremor& straight = x_.swing >= y_.swing ? x_ : y_;
  return straight.swing >= rim_.swing ? straight : rim_;
}

int JitterMeter::frames() const { return widest().frames; }

double JitterMeter::swing() const { return widest().swing; }

}  // namespace sat
