#include "core/analysis/moves/proof.hpp"

#include <algorithm>

#include "core/analysis/naming/routine.hpp"
#include "core/support/parallel.hpp"

namespace sat::moves {
namespace {

// As docs/naming.md has them for pairs.
constexpr double least_precision = 0.92;
constexpr double most_refuted = 0.03;
constexpr double least_complete = 0.9;
constexpr double fewest_explained = 6;
// A model that cannot say what happens in most of the wrong cases proves little.
constexpr double least_known = 0.2;

struct Score {
  double explained = 0;
  double missed = 0;     // the program is wrong, and the model does not say how
  double imprecise = 0;  // of those, the ones where the model is wrong in another way
  double refuted = 0;    // the model is wrong, and the program right
  double unknown = 0;
  // A collider that is small enough explains most moves of a program that never hits anything. It is proven
  // only by where it does stop.
  double stops_explained = 0;
  double stops_missed = 0;

  double merit() const { return explained + unknown / 2 - missed - refuted; }
  bool is_precise() const {
    return stops_explained >= 4 * stops_missed && explained >= fewest_explained &&
           explained >= least_precision * (explained + imprecise + refuted);
  }
  bool proves() const {
    return is_precise() && refuted <= most_refuted * (explained + refuted) &&
           explained >= least_complete * (explained + missed) &&
           explained >= least_known * (explained + unknown);
  }
  bool comes_near() const { return is_precise() && explained >= missed; }
};

// Most models fail on the first few wrong answers, and the rest is then spared.
Score score_of(const Model& model, Trials wrong, Trials right, const Allowance& allowance) {
  constexpr double patience = 6;
  Score score;
  for (const Trial* trial : wrong) {
    const Forecast forecast = model.forecast(*trial, allowance);
    ++(!forecast.known ? score.unknown : forecast.matches ? score.explained : score.missed);
    if (forecast.meets) ++(forecast.matches ? score.stops_explained : score.stops_missed);
    score.imprecise += forecast.errs ? 1 : 0;
    if (score.missed > 2 * score.explained + patience) return {};
  }
  if (!score.comes_near()) return {};
  for (const Trial* trial : right) {
    score.refuted += model.forecast(*trial, allowance).errs ? 1 : 0;
    if (!score.is_precise()) return {};
  }
  return score;
}

Proof best_of(const std::vector<Model>& models, Trials wrong, Trials right, const Allowance& allowance) {
  std::vector<Score> scores(models.size());
  parallel_for(0, models.size(),
               [&](std::size_t i) { scores[i] = score_of(models[i], wrong, right, allowance); });
  std::optional<std::size_t> best;
  for (std::size_t i = 0; i < models.size(); ++i) {
    if (!scores[i].proves()) continue;
    // A slip that does as well takes the name away.
    if (!best || scores[i].merit() > scores[*best].merit() ||
        (scores[i].merit() == scores[*best].merit() && !models[i].fault && models[*best].fault))
      best = i;
  }
  Proof proof;
  naming::Cause& cause = proof.cause;
  if (best) {
    const Score& score = scores[*best];
    proof.model = models[*best];
    cause = {.fault = proof.model->fault,
             .evidence = {static_cast<std::size_t>(score.explained),
                          static_cast<std::size_t>(score.imprecise + score.refuted)},
             .fitted = proof.model->values};
    if (!cause.fault) return proof;
    cause.candidates.push_back(*cause.fault);
  }
  for (std::size_t i = 0; i < models.size(); ++i) {
    const bool fits =
        best ? scores[i].proves() && scores[i].merit() == scores[*best].merit() : scores[i].comes_near();
    if (fits && models[i].fault && std::ranges::count(cause.candidates, *models[i].fault) == 0)
      cause.candidates.push_back(*models[i].fault);
  }
  return proof;
}

}  // namespace

Proof prove(const std::vector<Model>& models, Trials trials, const Allowance& allowance) {
  constexpr std::size_t most_of_each = 1000;  // more would only slow the search
  std::vector<const Trial*> wrong;
  std::vector<const Trial*> right;
  for (const Trial* trial : naming::thinned(std::vector(trials.begin(), trials.end()), 2 * most_of_each))
    (trial->wrong() ? wrong : right).push_back(trial);
  // The first answers are to the simplest moves, and would not tell the models apart.
  std::ranges::reverse(wrong);
  Proof proof = best_of(models, wrong, right, allowance);
  if (proof.model) return proof;
  Proof stepped = best_of(in_steps(models), wrong, right, allowance);
  return stepped.model ? stepped : proof;
}

}  // namespace sat::moves
