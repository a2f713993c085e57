// A timeline, and a monitor that is kept in step with it.
#pragma once

#include <memory>
#include <optional>

#include "core/analysis/monitor/monitor.hpp"
#include "core/history/timeline.hpp"

namespace sat {

class MonitoredRun {
 public:
  explicit MonitoredRun(Timeline timeline);

  Timeline& timeline() { return timeline_; }
  const Timeline& timeline() const { return timeline_; }
  monitor::Monitor& monitor() { return monitor_; }

  // One step forward, with breakpoints and watches. Returns whether one was hit, which should pause.
  bool step();
  // The monitor's report, less what edits, undo and redo have made untrue.
  std::shared_ptr<const monitor::Report> report();

  // Whether the monitor lacks samples of frames that have been played. fill_in replays those on a copy, for
  // about this long at a call.
  bool has_gaps();
  void fill_in(double milliseconds);

 private:
  struct Replay {
    Timeline timeline;
    std::uint64_t until = 0;
    monitor::QualityMeter meter;
  };

  void catch_up();
  monitor::FrameRange frames_to_sample() const;

  Timeline timeline_;
  monitor::Monitor monitor_;
  std::optional<Replay> replay_;
};

}  // namespace sat
