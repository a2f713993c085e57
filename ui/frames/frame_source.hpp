// Where the world on the canvas comes from: the simulation, a capture, or the middle of a step. The
// transport, the timeline, breakpoints and watches work on any of them through this.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/analysis/monitor/monitor.hpp"
#include "core/history/timeline.hpp"
#include "render/layers.hpp"

namespace sat::ui {

// Something to flag on the timeline besides breakpoints' hits, such as a finding.
struct FrameFlag {
  std::uint64_t frame = 0;
  std::string text;
};

// For the window's thread only.
class FrameSource {
 public:
  virtual ~FrameSource() = default;

  // The present frame, with its contacts known. Valid until the window's next frame.
  virtual const World& world() const = 0;
  // For the status line and for refusals: "a capture".
  virtual std::string description() const = 0;
  // Whether world() is the open scene's own, which edits change.
  virtual bool editable() const { return false; }
  // Whether another engine made the frames. They then end at the last, and have no edits to undo.
  virtual bool recorded() const { return false; }
  // Layers that would mislead.
  virtual render::Layers hidden_layers() const { return {}; }

  // A recording fills in only the frames, counted from 0.
  virtual TimelineStatus status() const = 0;
  // What the user calls a frame.
  virtual std::string frame_name(std::uint64_t frame) const { return std::to_string(frame); }
  virtual std::vector<FrameFlag> flags() const { return {}; }

  virtual int direction() const = 0;  // 1 playing, -1 playing backward, 0 paused
  virtual void play(int direction) = 0;
  void pause() { play(0); }
  virtual void restart() = 0;
  // These three also pause.
  virtual void seek(std::uint64_t frame) = 0;
  virtual void step() = 0;
  virtual void step_back() = 0;
  // Once a frame, with the real time that has passed. Returns whether that changed world().
  virtual bool advance(double seconds, double time_scale) = 0;

  // These three pass to a Monitor. A hit pauses.
  virtual void set_plan(monitor::Plan plan) = 0;
  virtual void clear_marks() = 0;
  virtual std::shared_ptr<const monitor::Report> report() = 0;  // never null
};

}  // namespace sat::ui
