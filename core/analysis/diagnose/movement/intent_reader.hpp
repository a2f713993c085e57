// Works out what a game wanted of a body, from the best that the recording gives: `move`, a velocity, or the
// step before.
#pragma once

#include "core/analysis/diagnose/movement/stride.hpp"

namespace sat::diagnose::movement {

class IntentReader {
 public:
  // The stride lacks only its intent. Give it each in turn.
  Intent read(const Stride& stride);
  void interrupt(const RecordedBody& body) { velocity_before_ = body.velocity; }

  // Whether the body does as this source says, where nothing is in its way.
  bool trusts(Intent::Source source) const;

 private:
  struct Trust {
    std::uint64_t kept = 0;
    std::uint64_t broken = 0;

    bool holds() const { return broken < 6 || broken * 3 < kept; }
  };

  std::optional<double> frame_time(const Stride& stride, Vec2 velocity);
  std::optional<Intent> from_velocity(const Stride& stride);
  static void weigh(const Stride& stride, const Intent& intent, Trust& trust);

  std::optional<Vec2> velocity_before_;
  // Of a step to a velocity: seconds, or 1 for a game that counts in frames. A few of the latest.
  std::vector<double> ratios_;
  Trust move_;
  Trust velocity_;
};

}  // namespace sat::diagnose::movement
