// Runs breakpoints and watches over frames as they pass, and keeps what they found.
#pragma once

#include <memory>
#include <vector>

#include "core/analysis/monitor/breakpoint.hpp"
#include "core/analysis/monitor/frame_view.hpp"

namespace sat::monitor {

// `b` may name no body: then `a` is watched against whatever it touches.
struct WatchedPair {
  BodyId a;
  BodyId b;
  bool operator==(const WatchedPair&) const = default;
};

struct WatchSample {
  std::uint64_t frame = 0;
  bool touching = false;
  double depth = 0;         // of the deepest contact; 0 unless touching
  double normal_angle = 0;  // of the one that pushes hardest: from A to B, in radians
  double impulse = 0;       // along the normals, over the step that led to this frame
  std::optional<Vec2> center_a;
  std::optional<Vec2> center_b;
};

struct Watch {
  WatchedPair pair;
  std::vector<WatchSample> samples;  // by frame, with gaps where none were played
};

struct Plan {
  std::vector<Breakpoint> breakpoints;
  std::vector<WatchedPair> watches;
  bool operator==(const Plan&) const = default;
};

struct Report {
  std::vector<BreakHit> marks;  // by frame
  std::vector<Watch> watches;
  std::optional<BreakHit> last_hit;
  std::uint64_t stops = 0;  // counts the frames with a hit, so that a reader can tell a new one
};

class Monitor {
 public:
  static constexpr std::size_t max_marks = 500;
  static constexpr std::size_t max_samples = 3600;  // a watch

  Monitor();
  Monitor(Monitor&& other) noexcept;
  Monitor& operator=(Monitor&& other) noexcept;
  ~Monitor();

  void set_plan(Plan plan);

  // Call when the world has changed by anything but a step, before the next step.
  void interrupt();
  // Call before each step. Notes the frame to compare the next with, unless that is known.
  void before_step(const FrameView& view);
  // Call after each step. Returns what it hit, at most once a breakpoint.
  std::vector<BreakHit> after_step(const FrameView& view);

  // Drops what was noted after this frame.
  void forget_after(std::uint64_t frame);
  void clear_marks();

  // Never changes once returned, so another thread may keep it.
  std::shared_ptr<const Report> report();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace sat::monitor
