// The search behind Attribution, for the answers about one combination of shapes.
#pragma once

#include "core/faults/replay.hpp"
#include "core/faults/tie_breaks.hpp"

namespace sat::check {

using faults::Agreement;
using faults::FaultVariant;
using faults::Prediction;
using faults::Replayer;

struct JudgedAnswer {
  Replayer replayer;
  Claim claim;
  Judgement judgement;

  bool wrong() const { return judgement.mistake != Mistake::none; }
  // How many parts of the claim a program with these overrides would share.
  int score(const PairOverrides& overrides) const {
    return static_cast<int>(replayer.compare(replayer.predict(overrides), claim).count());
  }
};

// A model of the program: the faults that it has, each in one variant.
using Model = std::vector<FaultVariant>;

PairOverrides overrides_of(const Model& model, std::optional<std::size_t> left_out = std::nullopt);
// The first answer that the prediction allows.
Claim claim_in(const Prediction& prediction);

// It adds or changes the one variant that gains most, again and again, and then drops whatever
// could have gained by luck.
class ModelSearch {
 public:
  // Borrows both lists. `known` are faults that the program has shown elsewhere. `hits_blindly` is
  // whether it calls even distant circles a hit.
  ModelSearch(const std::vector<JudgedAnswer>& answers, const std::vector<Fault>& known, bool hits_blindly);

  Model best_model();
  // The fault at that place in the model, then the others that could take its place with no loss.
  std::vector<Fault> equals_of(const Model& model, std::size_t place) const;

 private:
  using Scores = std::vector<int>;

  Scores scores_of(const PairOverrides& overrides) const;
  bool is_known(Fault fault) const;
  std::vector<FaultVariant> variants_to_try(const Scores& scores) const;
  std::vector<Model> promising_changes(const Model& model, const Scores& scores) const;
  double merit(const Model& model) const;
  bool improve(Model& model) const;
  bool is_proven(const Model& model, std::size_t place) const;
  bool loses_direction_at_large(const PairOverrides& overrides) const;
  bool errs_at_large(const PairOverrides& overrides, bool colliding) const;

  std::vector<const JudgedAnswer*> answers_;
  const std::vector<Fault>& known_;
  std::vector<Fault> dismissed_;
  bool hits_blindly_;
  bool has_numbers_ = false;
};

}  // namespace sat::check
