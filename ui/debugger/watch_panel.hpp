#pragma once

#include "ui/debugger/playback.hpp"

namespace sat {

class Workbench;

// The watched pairs, and plots of one of them over time.
class WatchPanel {
 public:
  static constexpr std::size_t max_watches = 8;

  void draw(Workbench& bench, Playback& playback);

  // The inspected pair, or else the selected body or two. None if that is watched already.
  std::optional<monitor::WatchedPair> candidate(const Workbench& bench) const;
  void add(monitor::WatchedPair pair);
  void clear() { pairs_.clear(); }
  const std::vector<monitor::WatchedPair>& pairs() const { return pairs_; }

 private:
  void draw_list(Workbench& bench);

  std::vector<monitor::WatchedPair> pairs_;
  std::size_t plotted_ = 0;
};

}  // namespace sat
