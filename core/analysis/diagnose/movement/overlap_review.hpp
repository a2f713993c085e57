// A body inside the scenery: stuck there, squeezed there, sinking, or only passing through.
#pragma once

#include <deque>

#include "core/analysis/diagnose/movement/symptom.hpp"

namespace sat::diagnose::movement {

class OverlapReview {
 public:
  void observe(const Stride& stride);
  void conclude(const Character& character, Findings& findings) const;

 private:
  // One stay inside.
  struct Stay {
    std::optional<Sighting> sighting;
    std::deque<Vec2> path;  // its latest places
    std::string presser;    // the name of the moving body that was behind it
    int frames = 0;
    bool ran_in = false;     // without a pause at the surface
    int frames_wading = 0;   // going deeper at full speed
    int frames_sinking = 0;  // or slowly
    double sunk_from = 0;
    bool is_reported = false;
  };

  void judge(const Stride& stride, const Neighbour& holder);

  Stay stay_;
  int frames_since_a_pause_ = 0;
  Series stuck_;
  Series squeezed_;
  Series sinking_;

  double stuck_depth_ = 0;
  int longest_stay_ = 0;
  std::string presser_;
  double sinking_rate_ = 0;
};

}  // namespace sat::diagnose::movement
