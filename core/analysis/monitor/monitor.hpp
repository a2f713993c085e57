// Runs breakpoints and watches over frames as they pass, and keeps what they found.
#pragma once

#include <memory>
#include <vector>

#include "core/analysis/monitor/breakpoint.hpp"
#include "core/analysis/monitor/frame_view.hpp"
#include "core/analysis/monitor/quality.hpp"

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
  std::vector<WatchSample> samples;  // by frame, with gaps until they are filled in
};

struct Plan {
  std::vector<Breakpoint> breakpoints;
  std::vector<WatchedPair> watches;
  bool operator==(const Plan&) const = default;
};

struct Report {
  std::vector<BreakHit> marks;  // by frame
  std::vector<Watch> watches;
  std::vector<QualitySample> quality;  // likewise
  std::optional<BreakHit> last_hit;
  std::uint64_t stops = 0;  // counts the frames with a hit, so that a reader can tell a new one
};

// Both ends included.
struct FrameRange {
  std::uint64_t first = 0;
  std::uint64_t last = 0;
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
  // It costs a pass over the bodies and the contacts at each step. The samples stay when it is off.
  void measure_quality(bool wanted);
  void take_quality_from(const Report& of_the_same_run);

  // Call when the world has changed by anything but a step, before the next step.
  void interrupt();
  // Call before each step. Notes the frame to compare the next with, unless that is known.
  void before_step(const FrameView& view);
  // Call after each step. Returns what it hit, at most once a breakpoint.
  std::vector<BreakHit> after_step(const FrameView& view);

  // For filling in the past. Of the frames that there are, those about the present one that the samples can
  // hold.
  static FrameRange frames_kept(FrameRange all, std::uint64_t present);
  // From the first of these frames that lacks a sample, to the end of that gap.
  std::optional<FrameRange> first_gap(FrameRange within) const;
  void keep_samples_within(FrameRange range);
  // Takes a frame's samples, and tries no breakpoint. `meter` has seen the frames before it.
  void sample(const FrameView& view, QualityMeter& meter);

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
