// A body that stands idle should keep its place on what it stands on. Each frame's slip is too small to
// judge, so it is added up.
#pragma once

#include "core/analysis/diagnose/movement/symptom.hpp"

namespace sat::diagnose::movement {

class DriftReview {
 public:
  void observe(const Stride& stride);
  void conclude(Findings& findings) const;

 private:
  // Frames in a row on one kind of floor. The sums are level distances.
  struct Stand {
    std::optional<Sighting> sighting;
    int frames = 0;
    double own = 0;        // that the body went, beyond what it asked for
    double platform = 0;   // that the platform went
    double predicted = 0;  // that a push along the slope's normal would give
    double fastest = 0;
    double slowest = HUGE_VAL;
    bool certain = true;
    bool turned = false;  // the platform did, and the body with it
    double slope = 0;     // its sine
    bool is_counted = false;
  };

  void stand_on_platform(const Stride& stride, const Neighbour& floor);
  void stand_on_scenery(const Stride& stride, const Neighbour& floor);

  Stand ride_;
  Stand rest_;
  Vec2 platform_motion_{};
  Series left_behind_;
  Series miscarried_;
  double carry_ratio_ = 0;
  std::uint64_t carried_ = 0;
  Series creeps_;  // downhill, as a push along the normal predicts
  std::uint64_t still_on_slopes_ = 0;
  Series slips_;  // any other way
  double slip_rate_ = 0;
  bool slips_downhill_ = false;
  Series pushed_;
};

}  // namespace sat::diagnose::movement
