#include "ui/sandbox/limit_search.hpp"

#include <algorithm>
#include <cmath>

namespace sat::ui::sandbox {

LimitSearch::LimitSearch(int least, int most) : least_(least), most_(most) {}

void LimitSearch::record(Trial trial) { (trial.step_ms <= frame_budget_ms ? fits_ : too_slow_) = trial; }

std::optional<int> LimitSearch::next() const {
  constexpr int first_count = 1000;      // quick to run on any machine
  constexpr double close_enough = 1.06;  // a step's time varies by about this much from run to run
  if (!fits_ && !too_slow_) return std::clamp(first_count, least_, most_);
  if (!fits_) {
    if (too_slow_->count <= least_) return std::nullopt;
    return std::max(least_, too_slow_->count / 3);  // in long strides, since slow trials take the longest
  }
  const double low = fits_->count;
  if (!too_slow_) {
    if (fits_->count >= most_) return std::nullopt;
    // Aim 5% past the budget, to bracket it. Grow by 15% at least, to get on, and fourfold at most, since
    // under brute force the time grows with the square.
    const double growth = std::clamp(1.05 * frame_budget_ms / fits_->step_ms, 1.15, 4.0);
    return static_cast<int>(std::min<double>(std::ceil(low * growth), most_));
  }
  const double high = too_slow_->count;
  if (high <= low * close_enough || high <= low + 1) return std::nullopt;
  // Time goes as some power of the count, so interpolate the logarithms; but always narrow the bracket.
  const double share = std::log(frame_budget_ms / std::max(fits_->step_ms, 1e-6)) /
                       std::log(too_slow_->step_ms / std::max(fits_->step_ms, 1e-6));
  const double count = low * std::pow(high / low, std::clamp(share, 0.2, 0.8));
  return std::clamp(static_cast<int>(count), fits_->count + 1, too_slow_->count - 1);
}

}  // namespace sat::ui::sandbox
