// Stops where no surface is in the way: at a seam between two tiles, or at nothing at all.
#pragma once

#include "core/analysis/diagnose/movement/faces.hpp"
#include "core/analysis/diagnose/movement/symptom.hpp"

namespace sat::diagnose::movement {

class SeamReview {
 public:
  // Give it each stride, and then what became of it on each axis.
  void observe(const Stride& stride);
  void note_stop_at(const Stride& stride, int axis, const Face& buried);
  void note_stop_in_the_open(const Stride& stride, int axis);
  // It went further than it asked to. `behind` is a unit vector.
  void note_overshoot(const Stride& stride, int axis, Vec2 behind);

  void conclude(Findings& findings) const;

 private:
  struct Stop {
    Vec2 at{};
    int axis = 0;
    bool forward = false;
    double tile = 0;  // its length on that axis
  };

  bool are_edges_of_the_screen() const;

  Aabb range_;  // of its positions
  double fine_ = 0;
  Series known_;  // it wanted to go on
  std::vector<Stop> known_stops_;
  Series guessed_;
  std::uint64_t guesses_cut_short_ = 0;  // by the seam, in the middle of a step
  std::uint64_t guesses_in_the_open_ = 0;
  bool fills_a_cell_ = false;  // so a game on a grid would stop it at every seam
  Series in_the_open_;         // though it wanted to go on
};

}  // namespace sat::diagnose::movement
