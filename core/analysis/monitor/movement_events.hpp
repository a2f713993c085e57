// The symptoms that `diagnose` finds in how bodies move, as they come up in our own world.
#pragma once

#include <memory>

#include "core/analysis/monitor/contact_events.hpp"

namespace sat::monitor {

class MovementHistory {
 public:
  MovementHistory();
  MovementHistory(const MovementHistory&) = delete;
  MovementHistory& operator=(const MovementHistory&) = delete;
  ~MovementHistory();

  // If the frame `follows` the last one seen, with only edits between, what is known of each body is kept.
  void restart(const FrameView& view, bool follows);
  void advance(const FrameView& view);
  // What the latest frame has shown. In our own world most symptoms take some frames to tell, and so began
  // earlier. A recording has been diagnosed ahead.
  void find(BreakKind kind, const FrameView& view, EventSink sink) const;

 private:
  struct Review;

  void observe(const World& world, bool stepped);

  std::unique_ptr<Review> review_;
  std::vector<diagnose::movement::Episode> fresh_;
};

// A kinematic body may be meant to run through things, so it takes the diagnosis to say that one has
// tunneled.
void find_recorded_tunneling(const FrameView& view, EventSink sink);

}  // namespace sat::monitor
