#include "app/platform/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

namespace sat::app {

// Work that ends within 300 ms feels instant, and shows no progress at all.
Progress::Progress(std::string label)
    : label_(std::move(label)),
      next_draw_(std::chrono::steady_clock::now() + std::chrono::milliseconds(300)),
      on_terminal_(isatty(STDERR_FILENO) != 0) {}

void Progress::update(double share) {
  if (!on_terminal_) return;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + draw_interval;
  fmt::print(stderr, "\r{}: {:.0f}%\x1b[K", label_, 100 * std::clamp(share, 0.0, 1.0));
  drawn_ = true;
}

void Progress::clear() {
  if (drawn_) std::fputs("\r\x1b[K", stderr);
  drawn_ = false;
}

}  // namespace sat::app
