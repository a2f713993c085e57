// Replays the boxes of a few steps through one broad phase, and measures it.
#pragma once

#include <functional>
#include <vector>

#include "core/broad/broad_phase.hpp"
#include "core/support/sliced.hpp"

namespace sat {
class World;
}

namespace sat::compare {

struct BoxList {
  std::vector<Aabb> boxes;
  std::vector<std::uint32_t> ids;
};

// What a world gives its broad phases.
struct BoxRecording {
  BoxList fixed;
  std::vector<BoxList> frames;  // the moving boxes of consecutive steps: two at least

  std::size_t box_count() const { return fixed.boxes.size() + frames.front().boxes.size(); }
};

// Steps a copy of the world with every body awake, since a sleeping one gives a broad phase no work.
Sliced<BoxRecording> record_boxes(const World& world);

struct Trial {
  BroadPhaseOptions options;
  double cell_size = 0;  // of a grid, for the moving boxes
  double build_ms = 0;   // the first step, which files every box
  double step_ms = 0;    // the median of the others, on one thread
  // Of the second step: among the moving boxes, and between those and the static ones.
  BoxTests tests;
  std::uint64_t overlaps = 0;
  std::uint64_t pairs = 0;  // in a comparison: the first frame's overlaps whose layers meet
  std::size_t memory_bytes = 0;
  bool agrees = true;  // its pairs were the reference's at every step

  // If so, it would have passed the time limit. Everything above is then of a sample of the boxes.
  bool cut_short = false;
  std::size_t boxes_measured = 0;
  double estimated_step_ms = 0;  // for all the boxes, going by how the time grew with the sample
};

// Milliseconds since any fixed moment.
using TrialClock = double (*)();
double wall_clock_ms();

struct TrialRules {
  double time_limit_ms = 2000;       // for the first two steps
  TrialClock clock = wall_clock_ms;  // the thread's own processor time is steadier, where it can be had
  std::function<std::unique_ptr<BroadPhase>(const BroadPhaseOptions&)> make = make_broad_phase;
};

// The reference is the default grid.
Sliced<Trial> run_trial(const BoxRecording& recording, const BroadPhaseOptions& options,
                        const TrialRules& rules);

}  // namespace sat::compare
