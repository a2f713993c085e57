// The search behind Suspects, for the answers about one combination of shapes.
#pragma once

#include "core/analysis/check/replay.hpp"
#include "core/analysis/check/spellings.hpp"

namespace sat {

struct Testimony {
  Replayer replayer;
  Claim claim;
  Judgement judgement;

  bool wrong() const { return judgement.mistake != Mistake::none; }
  // How many parts of the claim a program with these habits would share.
  int score(const Habits& habits) const {
    return static_cast<int>(replayer.compare(replayer.predict(habits), claim).count());
  }
};

// Spellings of different faults.
using Theory = std::vector<Spelling>;

Habits habits_in(const Theory& theory, std::optional<std::size_t> left_out = std::nullopt);
// The first answer that the prediction allows.
Claim claim_in(const Prediction& prediction);

// It adds or changes the one spelling that gains most, again and again, and then drops whatever
// could have gained by luck.
class HabitSearch {
 public:
  // Borrows both lists. `known` are faults that the program has shown elsewhere. `hits_blindly` is
  // whether it calls even distant circles a hit.
  HabitSearch(const std::vector<Testimony>& testimonies, const std::vector<Fault>& known, bool hits_blindly);

  Theory best_theory();
  // The fault at that place in the theory, then the others that could take its place with no loss.
  std::vector<Fault> equals_of(const Theory& theory, std::size_t place) const;

 private:
  using Scores = std::vector<int>;

  Scores scores_of(const Habits& habits) const;
  bool is_known(Fault fault) const;
  std::vector<Spelling> spellings_to_try(const Theory& theory, const Scores& scores) const;
  std::vector<Theory> promising_changes(const Theory& theory, const Scores& scores) const;
  double merit(const Theory& theory) const;
  bool improve(Theory& theory) const;
  bool is_proven(const Theory& theory, std::size_t place) const;
  bool loses_direction_at_large(const Habits& habits) const;
  bool errs_at_large(const Habits& habits, bool colliding) const;

  std::vector<const Testimony*> testimonies_;
  const std::vector<Fault>& known_;
  std::vector<Fault> dismissed_;
  bool hits_blindly_;
  bool has_numbers_ = false;
};

}  // namespace sat
