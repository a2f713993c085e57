// Turns real time into frames, for all that plays: the simulation, a capture and a lesson.
#pragma once

#include <algorithm>
#include <cstdint>

namespace sat::ui {

// All times are in real seconds. A `period` is the time for which one frame should show.
class PlaybackClock {
 public:
  // For a player that is ticked by the window: it keeps full speed down to ten ticks a second.
  static constexpr double usual_arrears = 0.1;

  // Lateness beyond `most_arrears` is not made up, so playback slows after a stall instead of leaping.
  explicit PlaybackClock(double most_arrears = usual_arrears) : most_arrears_(most_arrears) {}

  void restart(double head_start = 0) { owed_ = head_start; }

  // Lets time pass, and takes the frames that have come due. Any beyond `most` stay due.
  std::uint64_t tick(double elapsed, double period, std::uint64_t most = UINT64_MAX) {
    owed_ = std::min(owed_ + elapsed, period + most_arrears_);
    const std::uint64_t frames = std::min(static_cast<std::uint64_t>(owed_ / period), most);
    owed_ = std::max(owed_ - static_cast<double>(frames) * period, 0.0);
    return frames;
  }

  // From the last tick.
  double until_next(double period) const { return std::max(period - owed_, 0.0); }

 private:
  double most_arrears_;
  double owed_ = 0;
};

}  // namespace sat::ui
