// Jumps that nothing asked for, made where a body met the scenery.
#pragma once

#include "core/analysis/diagnose/movement/replay_tally.hpp"

namespace sat::diagnose::movement {

class PopReview {
 public:
  void observe(const Stride& stride, const Matches& matches);
  void conclude(const ReplayTally& tally, Findings& findings) const;

 private:
  struct Pop {
    Sighting sighting;
    Matches matches;
    Vec2 excess{};
    bool certain = false;
    bool must_fall = false;  // or it may be a game that moves a cell at a time
  };

  void file(const Pop& pop);
  void note_climb(const Stride& stride);

  std::optional<Pop> waiting_;  // the next step tells it from a jump or a knock
  Series pops_;
  Votes votes_;
  Vec2 up_{};
  Vec2 first_excess_{};
  bool all_alike_ = true;  // in the direction of their excess
  std::uint64_t last_kick_ = 0;
  double climbed_ = 0;  // up a wall, against what it asked for
  int kicks_ = 0;       // upward, in the air and against a wall, in quick succession
};

}  // namespace sat::diagnose::movement
