#pragma once

#include "ui/parts/view.hpp"

namespace sat::ui::debugger {

// The watched pairs, and plots of one of them over time.
class WatchPanel {
 public:
  static constexpr std::size_t max_watches = 8;  // each is sampled at every step, and draws two trails

  explicit WatchPanel(const View& view) : view_(view) {}

  void draw(FrameSource& source);

  // The inspected pair, or else the selected body or two. None if that is watched already.
  std::optional<monitor::WatchedPair> candidate() const;
  void add(monitor::WatchedPair pair);
  void clear() { pairs_.clear(); }
  const std::vector<monitor::WatchedPair>& pairs() const { return pairs_; }

 private:
  void draw_list();

  const View& view_;
  std::vector<monitor::WatchedPair> pairs_;
  std::size_t plotted_ = 0;
};

}  // namespace sat::ui::debugger
