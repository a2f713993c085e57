#pragma once

#include <chrono>
#include <string>

namespace sat::app {

// One line on standard error, rewritten in place and erased at the end. It shows only on a terminal,
// and only once the work has taken a moment. In a browser it goes to the page.
class Progress {
 public:
  explicit Progress(std::string label);
  ~Progress() { clear(); }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  // From 0 to 1. Cheap enough to call for every item.
  void update(double share);
  // Call it before printing anything else.
  void clear();

 private:
  static constexpr std::chrono::milliseconds draw_interval{100};  // as often as the eye can follow

  std::string label_;
  std::chrono::steady_clock::time_point next_draw_;
  [[maybe_unused]] bool on_terminal_ = false;
  [[maybe_unused]] bool drawn_ = false;
};

}  // namespace sat::app
