// What surfaces do to a body's speed: bounces that gain it, reverse it once too often, or never take it away.
#pragma once

#include <deque>

#include "core/analysis/diagnose/movement/symptom.hpp"

namespace sat::diagnose::movement {

class BounceReview {
 public:
  void observe(const Stride& stride);
  void conclude(Findings& findings) const;

 private:
  struct Flight {
    Vec2 step{};
    Vec2 middle{};  // of the step
    std::uint64_t frame = 0;
  };

  struct Bounce {
    Sighting sighting;
    Vec2 normal{};
    Flight in;
    Vec2 at{};
  };

  void note_reversals(const Stride& stride);
  void note_bounce(const Stride& stride);
  void measure_bounce(const Stride& stride, const Bounce& bounce);

  std::optional<Vec2> velocity_before_;
  std::optional<Vec2> move_before_;

  std::array<int, 2> reversals_{};  // in a row, on each axis, while overlapping
  std::optional<Sighting> first_reversal_;
  Series repeated_;
  std::uint64_t clean_exits_ = 0;  // it was leaving, still overlapped, and kept its way

  std::deque<Flight> flights_;
  std::optional<Bounce> bounce_;
  Series run_;  // of bounces in a row that gain
  std::vector<double> run_gains_;
  double last_speed_out_ = 0;
  Series gains_;
  double gain_ = 0;

  struct Press {
    std::optional<Sighting> sighting;
    double first = 0;
    double last = 0;
    int growths = 0;
  };
  void note_pressing(const Stride& stride, const Neighbour* surface, Vec2 heading, Press& press);

  std::array<Press, 2> presses_;  // on a floor, and on a wall
  Series kept_;
  bool kept_at_walls_ = false;
  double kept_from_ = 0;
  double kept_to_ = 0;
  std::uint64_t cleared_ = 0;
};

}  // namespace sat::diagnose::movement
