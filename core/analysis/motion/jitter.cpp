#include "core/analysis/motion/jitter.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace sat::motion {
namespace {

// Swings are shares of the body's size. A smaller one cannot be seen, and a larger one is motion.
constexpr double least_swing = 1e-3;
constexpr double greatest_swing = 0.3;
// A slower swing is rocking, not trembling.
constexpr int longest_swing_frames = 12;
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
  if (since_turn > longest_swing_frames || width > greatest_swing * size) forget();
  if (gain >= -least_swing * size) return;

  if (frames > 0) widths[turns++ % widths.size()] = static_cast<float>(width);
  if (frames > 0 && turns % widths.size() == 0) judge();
  turned_at = furthest;
  furthest = value;
  direction = -direction;
  last_swing_frames = std::exchange(since_turn, 0);
}

// Even swings are jitter at once. Uneven ones may be the jostling of a pile, and must go on for longer.
void JitterMeter::Tremor::judge() {
  const auto half = static_cast<std::ptrdiff_t>(widths.size() / 2);
  const double early = std::accumulate(widths.begin(), widths.begin() + half, 0.0);
  const double late = std::accumulate(widths.begin() + half, widths.end(), 0.0);
  const double mean = (early + late) / static_cast<double>(widths.size());
  const auto [least, most] = std::minmax_element(widths.begin(), widths.end());
  const bool is_even = *most < 2 * *least && late >= lasting_share * early;
  const bool goes_on = mean_before > 0 && mean >= lasting_share * mean_before && late >= early / 2;
  swing = is_even || goes_on ? mean : 0;
  mean_before = mean;
}

void JitterMeter::Tremor::forget() {
  swing = mean_before = 0;
  turns = 0;
  frames = 0;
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
  if (length(position - home_) > greatest_swing * size) {
    home_ = position;
    for (Tremor* tremor : {&x_, &y_, &rim_}) tremor->forget();
  }
  x_.observe(position.x, size);
  y_.observe(position.y, size);
  rim_.observe(turn_ * size / 2, size);
  if (rocks()) y_.forget();
  return swing() > 0;
}

// A body that rolls to and fro in a hollow dips and rises once in each of its slow swings.
bool JitterMeter::rocks() const {
  const int frames = x_.last_swing_frames;
  return frames > longest_swing_frames && x_.since_turn <= 2 * frames && y_.last_swing_frames * 3 >= frames;
}

const JitterMeter::Tremor& JitterMeter::widest() const {
  const Tremor& straight = x_.swing >= y_.swing ? x_ : y_;
  return straight.swing >= rim_.swing ? straight : rim_;
}

int JitterMeter::frames() const { return widest().frames; }

double JitterMeter::swing() const { return widest().swing; }

}  // namespace sat::motion
