// Replays a body's moves under the right movers and each faulty one, and keeps the score of each.
#pragma once

#include <bitset>

#include "core/analysis/diagnose/movement/symptom.hpp"

namespace sat::diagnose::movement {

// A bit for each model of a faulty mover: those that predict a move where no right one does.
using Matches = std::bitset<128>;

// Of a series of wrong moves, how many each model predicts. A long episode counts as a few.
struct Votes {
  std::vector<std::uint64_t> by_model;
  std::uint64_t cases = 0;
  std::uint64_t episodes = 0;
  std::uint64_t certain = 0;  // episodes whose move was known, and not guessed
  int in_episode = 0;

  void add(const Matches& matches, bool begins_episode, bool is_certain);
};

class ReplayTally {
 public:
  // Give it each stride in turn, before anything asks for its matches.
  void observe(const Stride& stride);
  // Of the latest stride.
  const Matches& matches() const { return matches_; }

  // Names one of `faults` if a mover with it predicts the series and is not refuted by the other moves.
  naming::Cause cause_of(const Votes& votes, std::initializer_list<std::string_view> faults,
                         std::string pattern) const;

 private:
  struct Score {
    struct Count {
      std::uint64_t cases = 0;
      std::uint64_t last = 0;
      int run = 0;

      void add(std::uint64_t frame);
    };
    Count explained;
    Count contradicted;
  };

  bool is_worth_replaying(const Stride& stride);

  std::vector<Score> scores_;
  Matches matches_;
  std::uint64_t plain_strides_ = 0;
  std::uint64_t repeats_ = 0;
  Vec2 last_move_{};
};

}  // namespace sat::diagnose::movement
