// Names the faults behind a program's answers, or none. For each routine it finds the model that fits best,
// and then keeps only the terms that the evidence proves.
#pragma once

#include <map>
#include <set>

#include "core/analysis/naming/routine.hpp"
#include "core/analysis/naming/standard_of_proof.hpp"

namespace sat::naming {

class Explanation {
 public:
  struct Blame {
    std::vector<std::size_t> causes;  // places in causes(): those without which the answer would be better
    bool complete = false;            // together they reproduce the whole answer
    bool operator==(const Blame&) const = default;
  };

  // Give it right answers too. It borrows them all. The terms of an `earlier` one are tried first.
  explicit Explanation(Observations observations, const Explanation* earlier = nullptr);

  // The faults that are proven, and the slips, which have no fault and their words in `fitted`.
  const std::vector<Cause>& causes() const { return causes_; }
  std::optional<std::size_t> place_of(Fault fault) const;
  std::set<Routine> routines_showing(std::size_t cause) const;

  // For any wrong answer of the same program.
  Blame blame(const Observation& seen) const;
  // Whether the program's model would plainly answer this wrongly. Only the query and the truth are used.
  bool would_fail(const Observation& seen) const;
  // Whether two faults fit equally, and whether this query would part two such.
  bool has_rivals() const { return !rivals_.empty(); }
  bool parts_rivals(const Observation& seen) const;
  bool has_fitted_numbers() const;
  // Whether it takes a shape to be tested in another place, or at another size.
  bool reshapes() const;
  // The faults that come near to explaining these wrong answers, which are among those that it was given.
  std::vector<Fault> rough_fits(Observations wrong) const;

 private:
  struct Study {
    std::vector<Replay> replays;
    bool filters_by_box = false;
    bool is_excusable = false;  // in nearly all of its wrong answers
    std::size_t wrong = 0;
    Model model;
    std::vector<Proof> proofs;  // one for each term
  };

  std::vector<Study*> studies_in_order();
  void fit(Study& study, const Model& known, bool may_search_numbers, const std::set<std::string>* proven);
  void prefer_shared_faults();
  bool replace_everywhere(Fault fault, Fault other);
  std::vector<FittedRoutine> fitted_routines() const;
  void list_causes();
  void allow_other_variants();
  Blame blame_by_model(const Observation& seen) const;
  const Study* study_for(const Observation& seen) const;
  Replay replay_in(const Study& study, const Observation& seen) const;

  std::map<Routine, Study> studies_;
  std::vector<Cause> causes_;
  std::map<std::string, std::size_t> places_;  // by identity
  std::multimap<Routine, Model> rivals_;
  Model other_variants_;  // of the proven faults, for the odd answer that their models miss
};

}  // namespace sat::naming
