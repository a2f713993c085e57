#include "core/analysis/naming/model_search.hpp"

#include <numeric>

#include "core/analysis/naming/routine.hpp"
#include "core/support/parallel.hpp"

namespace sat::naming {
namespace {

// An answer scores a point for each of its parts that a model gets right.
constexpr int full_score = static_cast<int>(faults::Agreement().size());

constexpr double price_of_a_second_bug = 3;

// These bound the search's time.
constexpr int most_improvements = 8;
constexpr std::size_t most_terms = 5;

// Trying every term on every answer would take minutes. Each heat tries the last one's best on more answers.
struct Heat {
  std::size_t answers;
  std::size_t winners;
};
constexpr std::array<Heat, 3> heats{{{4, 128}, {12, 24}, {48, 4}}};

// Any earlier variant of the same fault gives way, and so does any slip to another. A program also chooses
// its normal's sign in one way only. And a slip with a fault that reshapes too could mimic almost any typo.
Model model_with(Model model, const Term& term) {
  const faults::Imitation added = model.empty() ? faults::Imitation{} : term.variant.alone();
  std::erase_if(model, [&](const Term& other) {
    if (other.fault == term.fault) return true;
    if (added.sign.empty() && added.misreads.empty()) return false;
    const faults::Imitation there = other.variant.alone();
    return (!added.sign.empty() && !there.sign.empty()) ||
           (!added.misreads.empty() && !there.misreads.empty() && !(term.fault && other.fault));
  });
  model.push_back(term);
  return model;
}

Model model_without(Model model, std::size_t place) {
  model.erase(model.begin() + static_cast<std::ptrdiff_t>(place));
  return model;
}

}  // namespace

std::string identity_of(const Term& term) {
  return term.fault ? std::string(name_of(*term.fault)) : term.variant.values;
}

ModelSearch::ModelSearch(std::span<const Replay> replays, Model known, Effort effort)
    : replays_(replays), known_(std::move(known)), effort_(effort), innocent_(fit_of({})) {
  std::erase_if(known_, [&](const Term& term) {
    return term.fault && !faults::acts_on(faults::entry(*term.fault), replays[0].seen().query);
  });
}

int ModelSearch::score(std::size_t index, const faults::Imitation& imitation) const {
  const Replay& replay = replays_[index];
  const faults::Prediction prediction = replay.predict(imitation);
  const int parts = static_cast<int>(replay.agreement(prediction).count());
  // A model that allows either verdict has not predicted the wrong one.
  const Observation& seen = replay.seen();
  if (!seen.wrong()) return parts;
  if (prediction.abstains) return full_score / 2;
  return prediction.verdict_is_moot && seen.claim.colliding != seen.truth.colliding ? 0 : parts;
}

ModelSearch::Fit ModelSearch::fit_of(Model model) const {
  const faults::Imitation imitation = faults::imitation_of(model);
  Fit fit{std::move(model), std::vector<int>(replays_.size())};
  for (std::size_t i = 0; i < replays_.size(); ++i) {
    fit.scores[i] = score(i, imitation);
    fit.merit += fit.scores[i];
    (fit.scores[i] < full_score ? fit.open : fit.settled).push_back(i);
  }
  for (const Term& term : fit.model)
    fit.merit -= price_of(term) + (&term == fit.model.data() ? 0 : price_of_a_second_bug);
  return fit;
}

// In points, so that the less free of two models wins unless the other is clearly better.
double ModelSearch::price_of(const Term& term) const {
  double price = 1.5 + term.variant.freedom;
  for (const Term& other : known_) {
    if (identity_of(other) != identity_of(term)) continue;
    price = std::min(price, other.variant.values == term.variant.values ? 0.5 : 0.75 + term.variant.freedom);
  }
  return term.variant.self_evident ? std::min(price, 0.9) : price;
}

std::vector<Term> ModelSearch::terms_to_try(const Fit& fit) const {
  std::vector<const Observation*> all;
  std::vector<const Observation*> unexplained;
  for (std::size_t i = 0; i < replays_.size(); ++i) {
    const Observation& seen = replays_[i].seen();
    if (fit.scores[i] < full_score) unexplained.push_back(&seen);
    // What another term explains would only mislead a fit.
    if (!seen.held_out && (!seen.wrong() || fit.scores[i] < full_score)) all.push_back(&seen);
  }
  std::vector<Term> terms = faults::terms_for({unexplained, all});
  if (searched_) terms.insert(terms.end(), searched_->begin(), searched_->end());
  return terms;
}

std::vector<Term> ModelSearch::searched_terms() const {
  constexpr std::size_t fewest_to_fit = 3;
  std::vector<const Observation*> all;
  std::vector<const Observation*> wrong;
  for (const Replay& replay : replays_) {
    if (replay.seen().held_out) continue;
    all.push_back(&replay.seen());
    if (replay.seen().wrong()) wrong.push_back(&replay.seen());
  }
  return wrong.size() >= fewest_to_fit ? faults::searched_terms_for({wrong, all}) : std::vector<Term>{};
}

std::vector<Model> ModelSearch::promising_changes(const Fit& fit, const std::vector<Term>& terms,
                                                  Filter allowed) const {
  struct Runner {
    const Term* term;
    double gain = 0;
  };
  std::vector<Runner> field;
  for (const Term& term : terms)
    if (!fit.open.empty() && allowed(term)) field.push_back({&term});

  // What strikes so seldom would not show in a few answers.
  const std::vector<std::size_t> many_open = thinned(fit.open, heats.back().answers);
  for (const Heat& heat : heats) {
    const std::vector<std::size_t> some_open = thinned(fit.open, heat.answers);
    const std::vector<std::size_t> settled = thinned(fit.settled, heat.answers);
    parallel_for(0, field.size(), [&](std::size_t i) {
      const faults::Imitation imitation = faults::imitation_of(model_with(fit.model, *field[i].term));
      const auto gain_on = [&](const std::vector<std::size_t>& sample, std::size_t whole) {
        double gain = 0;
        for (const std::size_t index : sample) gain += score(index, imitation) - fit.scores[index];
        return gain == 0 ? 0 : gain * static_cast<double>(whole) / static_cast<double>(sample.size());
      };
      const double gain =
          gain_on(field[i].term->variant.peculiar && !replays_[0].seen().recorded ? many_open : some_open,
                  fit.open.size());
      field[i].gain =
          gain > 0 ? gain + gain_on(settled, fit.settled.size()) - price_of(*field[i].term) : -HUGE_VAL;
    });
    std::erase_if(field, [](const Runner& runner) { return runner.gain == -HUGE_VAL; });
    std::ranges::stable_sort(field, std::greater{}, &Runner::gain);
    field.resize(std::min(field.size(), heat.winners));
  }
  // Only those that may win are tried on every answer. Ties go to the likelier term, which is the earlier.
  const double best = field.empty() ? 0 : field[0].gain;
  std::erase_if(field, [best](const Runner& runner) { return runner.gain < best - 0.3 * std::abs(best); });
  std::ranges::sort(field, {}, &Runner::term);
  std::vector<Model> changes;
  changes.reserve(field.size());
  for (const Runner& runner : field) changes.push_back(model_with(fit.model, *runner.term));
  return changes;
}

bool ModelSearch::take_best(Fit& fit, std::vector<Model> changes) const {
  std::erase_if(changes, [](const Model& changed) { return changed.size() > most_terms; });
  std::vector<Fit> fits(changes.size());
  parallel_for(0, changes.size(), [&](std::size_t i) { fits[i] = fit_of(std::move(changes[i])); });
  const auto best = std::ranges::max_element(fits, {}, &Fit::merit);
  if (best == fits.end() || best->merit <= fit.merit) return false;
  fit = std::move(*best);
  return true;
}

bool ModelSearch::improve(Fit& fit, Filter allowed) {
  if (!fit.open.empty()) {
    if (take_best(fit, promising_changes(fit, known_, allowed))) return true;
    if (take_best(fit, promising_changes(fit, terms_to_try(fit), allowed))) return true;
    if (effort_ == Effort::with_numbers && !searched_) {
      searched_ = searched_terms();
      if (take_best(fit, promising_changes(innocent_, *searched_, allowed))) return true;
      if (!fit.model.empty() && take_best(fit, promising_changes(fit, *searched_, allowed))) return true;
    }
  }
  // An early pick may only have resembled the truth, and would hide it.
  std::vector<Model> changes;
  for (std::size_t place = 0; place < fit.model.size() && fit.model.size() > 1; ++place) {
    if (shared_.contains(identity_of(fit.model[place]))) continue;
    changes.push_back(model_without(fit.model, place));
    if (fit.open.size() * 50 < innocent_.open.size()) continue;
    const Fit rest = fit_of(changes.back());
    std::ranges::move(promising_changes(rest, terms_to_try(rest), allowed), std::back_inserter(changes));
  }
  return take_best(fit, std::move(changes));
}

Model ModelSearch::best_model(Filter allowed) {
  Fit fit = innocent_;
  const auto leaves_at_most = [&](double share) {
    return static_cast<double>(fit.open.size()) <= share * static_cast<double>(innocent_.open.size());
  };
  // One program tends to share its code. What fits its other routines, and nearly all of this one, stands.
  for (int round = 0; round < most_improvements && take_best(fit, promising_changes(fit, known_, allowed));)
    ++round;
  shared_.clear();
  if (leaves_at_most(0.1))
    for (const Term& term : fit.model) shared_.insert(identity_of(term));
  Model shared = fit.model;

  if (effort_ == Effort::at_once) {
    if (!leaves_at_most(0.1)) take_best(fit, promising_changes(innocent_, terms_to_try(innocent_), allowed));
    return fit.model;
  }
  for (int round = 0; round < most_improvements && improve(fit, allowed);) ++round;
  // A newcomer that makes one of those needless only resembles it.
  for (std::size_t place = 0; place < fit.model.size() && fit.model.size() > shared.size(); ++place)
    if (shared_.contains(identity_of(fit.model[place])) &&
        fit_of(model_without(fit.model, place)).open.size() <= fit.open.size())
      return shared;
  return fit.model;
}

std::vector<Term> ModelSearch::equals_of(const Model& model, std::size_t place,
                                         std::optional<Fault> only) const {
  const Model rest = model_without(model, place);
  const std::vector<int> scores = fit_of(model).scores;
  const Fit without = rest.empty() ? innocent_ : fit_of(rest);
  // Most rivals fail at once on an answer that needs the term.
  std::vector<std::size_t> order(scores.size());
  std::iota(order.begin(), order.end(), 0U);
  std::stable_partition(order.begin(), order.end(),
                        [&](std::size_t i) { return without.scores[i] < scores[i]; });
  std::vector<Term> equals;
  for (const Term& term : terms_to_try(without)) {
    const auto same_fault = [&](const Term& other) { return other.fault == term.fault; };
    if (!term.fault || (only && term.fault != only) || std::any_of(model.begin(), model.end(), same_fault) ||
        std::any_of(equals.begin(), equals.end(), same_fault))
      continue;
    const faults::Imitation imitation = faults::imitation_of(model_with(rest, term));
    if (std::all_of(order.begin(), order.end(),
                    [&](std::size_t i) { return score(i, imitation) >= scores[i]; }))
      equals.push_back(term);
  }
  return equals;
}

std::vector<Fault> ModelSearch::rough_fits(const Model& model,
                                           std::span<const Observation* const> wrong) const {
  const Fit fit = model.empty() ? innocent_ : fit_of(model);
  const std::vector<std::size_t>& settled = fit.settled;
  std::vector<std::size_t> targets;
  for (std::size_t i = 0; i < replays_.size(); ++i)
    if (std::find(wrong.begin(), wrong.end(), &replays_[i].seen()) != wrong.end()) targets.push_back(i);
  const std::array samples{thinned(targets, 10), thinned(settled, 100)};
  constexpr std::size_t most_fits = 3;
  std::vector<Fault> fits;
  for (const Term& term : terms_to_try(fit)) {
    const auto is_named = [&](const Term& other) { return other.fault == term.fault; };
    if (!term.fault || fits.size() == most_fits || std::count(fits.begin(), fits.end(), *term.fault) > 0 ||
        std::any_of(model.begin(), model.end(), is_named))
      continue;
    const faults::Imitation imitation = faults::imitation_of(model_with(model, term));
    std::size_t failures = 0;
    const auto fails_too_often = [&](std::size_t i) {
      return score(i, imitation) < full_score && ++failures * 5 > samples[0].size();
    };
    if (samples[0].empty() || std::any_of(samples[0].begin(), samples[0].end(), fails_too_often)) continue;
    const auto spoiled = std::count_if(samples[1].begin(), samples[1].end(),
                                       [&](std::size_t i) { return score(i, imitation) < full_score; });
    if (4 * static_cast<std::size_t>(spoiled) * settled.size() <= targets.size() * samples[1].size())
      fits.push_back(*term.fault);
  }
  return fits;
}

}  // namespace sat::naming
