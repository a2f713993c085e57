// Frames that can be scrubbed and watched: the simulation's timeline, or a recording's.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/analysis/monitor/monitor.hpp"
#include "core/history/timeline.hpp"

namespace sat {

// Something to flag on the timeline besides breakpoints' hits, such as a finding.
struct FrameFlag {
  std::uint64_t frame = 0;
  std::string text;
};

// Put one in a Substitute, and the timeline, breakpoints, watches and trails work on it. Called on
// the window's thread.
class Playback {
 public:
  virtual ~Playback() = default;

  // A recording fills in only the frames, counted from 0.
  virtual TimelineStatus status() const = 0;
  // What the user calls a frame.
  virtual std::string frame_name(std::uint64_t frame) const { return std::to_string(frame); }
  virtual std::vector<FrameFlag> flags() const { return {}; }

  virtual int direction() const = 0;  // 1 playing, -1 playing backward, 0 paused
  virtual void play(int direction) = 0;
  virtual void seek(std::uint64_t frame) = 0;  // and pause
  virtual void step_back() {
    const TimelineStatus now = status();
    const std::uint64_t from = now.seeking.value_or(now.frame);
    seek(from > now.first_frame ? from - 1 : from);
  }

  // These three pass to a Monitor. A hit must pause; selecting and showing it is done for you.
  virtual void set_plan(monitor::Plan plan) = 0;
  virtual void clear_marks() = 0;
  virtual std::shared_ptr<const monitor::Report> report() = 0;  // never null
};

}  // namespace sat
