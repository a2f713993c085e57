// Finds the few terms that best reproduce one routine's answers, the right ones as much as the wrong.
// Whether they prove anything is for proof.hpp to say.
#pragma once

#include <optional>
#include <set>

#include "core/faults/replay.hpp"
#include "core/faults/terms.hpp"
#include "core/support/function_ref.hpp"

namespace sat::naming {

using faults::Replay;
using faults::Term;
using Model = std::vector<Term>;

// The fault's name, or the slip's words. A model has at most one term for each.
std::string identity_of(const Term& term);

class ModelSearch {
 public:
  using Filter = FunctionRef<bool(const Term&)>;

  enum class Effort : std::uint8_t {
    at_once,  // one term, or those that are known
    full,
    with_numbers,  // also terms whose numbers take a search
  };

  // Borrows the replays. `known` are terms that have fitted other routines; they need less gain here.
  ModelSearch(std::span<const Replay> replays, Model known = {}, Effort effort = Effort::full);

  // Adds or changes the one term that gains most, again and again.
  Model best_model(Filter allowed);
  // Terms of other faults, or `only` of one, that could take that place in the model and be no worse on any
  // answer.
  std::vector<Term> equals_of(const Model& model, std::size_t place,
                              std::optional<Fault> only = std::nullopt) const;
  // The faults that reproduce most of these answers, and are right more often than wrong where they differ
  // from the truth.
  std::vector<Fault> rough_fits(const Model& model, std::span<const Observation* const> wrong) const;

 private:
  struct Fit {
    Model model;
    std::vector<int> scores;           // for each answer
    std::vector<std::size_t> open;     // the answers that it gets wrong in some part
    std::vector<std::size_t> settled;  // and the rest
    double merit = 0;
  };

  int score(std::size_t index, const faults::Imitation& imitation) const;
  double price_of(const Term& term) const;
  Fit fit_of(Model model) const;
  std::vector<Term> terms_to_try(const Fit& fit) const;
  std::vector<Term> searched_terms() const;
  std::vector<Model> promising_changes(const Fit& fit, const std::vector<Term>& terms, Filter allowed) const;
  bool take_best(Fit& fit, std::vector<Model> changes) const;
  bool improve(Fit& fit, Filter allowed);

  std::span<const Replay> replays_;
  Model known_;
  Effort effort_;
  Fit innocent_;  // of the model with no terms
  std::set<std::string> shared_;
  std::optional<std::vector<Term>> searched_;
};

}  // namespace sat::naming
