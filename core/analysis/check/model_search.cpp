#include "core/analysis/check/model_search.hpp"

#include <numeric>

namespace sat::check {
namespace {

constexpr int full_score = static_cast<int>(Agreement().size());

// A fault's price, in points of score. One part of one answer is a point, so a new fault must mend at least
// two parts, and one that the program has shown elsewhere at least one.
constexpr double price_of_new_fault = 1.5;
constexpr double price_of_known_fault = 0.5;

// These bound the search's time.
constexpr int most_restarts = 3;
constexpr int most_improvements = 10;
constexpr std::size_t sampled_answers = 80;
constexpr std::size_t changes_scored_in_full = 8;

// Any earlier variant of the same fault gives way.
Model model_with(Model model, const FaultVariant& variant) {
  std::erase_if(model, [&](const FaultVariant& other) { return other.fault == variant.fault; });
  model.push_back(variant);
  return model;
}

Model model_without(Model model, std::size_t place) {
  model.erase(model.begin() + static_cast<std::ptrdiff_t>(place));
  return model;
}

// At most `most` of the items, spread evenly.
std::vector<std::size_t> thinned(const std::vector<std::size_t>& items, std::size_t most) {
  std::vector<std::size_t> kept(std::min(most, items.size()));
  for (std::size_t i = 0; i < kept.size(); ++i) kept[i] = items[i * items.size() / kept.size()];
  return kept;
}

}  // namespace

PairOverrides overrides_of(const Model& model, std::optional<std::size_t> left_out) {
  PairOverrides overrides;
  for (std::size_t i = 0; i < model.size(); ++i)
    if (i != left_out) model[i].variant.apply(overrides);
  return overrides;
}

Claim claim_in(const Prediction& prediction) {
  if (prediction.answers.empty()) return {prediction.colliding};
  return {true, prediction.answers[0].normal, prediction.answers[0].depth};
}

ModelSearch::ModelSearch(const std::vector<JudgedAnswer>& answers, const std::vector<Fault>& known,
                         bool hits_blindly)
    : known_(known), hits_blindly_(hits_blindly) {
  for (const JudgedAnswer& judged : answers) {
    const PairAnswer& truth = judged.judgement.expected;
    // Almost anything may be said of shapes that only touch.
    if (judged.wrong() || truth.depth + truth.distance > judged.replayer.slack()) answers_.push_back(&judged);
    has_numbers_ = has_numbers_ || judged.claim.depth || judged.claim.normal;
  }
}

Model ModelSearch::best_model() {
  Model model;
  if (std::none_of(answers_.begin(), answers_.end(), [](const JudgedAnswer* t) { return t->wrong(); }))
    return model;
  for (int attempt = 0; attempt < most_restarts; ++attempt) {
    for (int round = 0; round < most_improvements && improve(model);) ++round;
    const std::size_t found = model.size();
    // Dropping one variant changes what the others rest on, so start again after each.
    for (std::size_t place = model.size(); place > 0;) {
      if (is_proven(model, --place)) continue;
      dismissed_.push_back(model[place].fault);
      model = model_without(model, place);
      place = model.size();
    }
    // What was dropped may have crowded out the real cause.
    if (model.size() == found) break;
  }
  return model;
}

ModelSearch::Scores ModelSearch::scores_of(const PairOverrides& overrides) const {
  Scores scores;
  scores.reserve(answers_.size());
  for (const JudgedAnswer* judged : answers_) scores.push_back(judged->score(overrides));
  return scores;
}

bool ModelSearch::is_known(Fault fault) const {
  return std::find(known_.begin(), known_.end(), fault) != known_.end();
}

std::vector<FaultVariant> ModelSearch::variants_to_try(const Scores& scores) const {
  std::vector<FaultVariant> list;
  for (const FaultVariant& usual : faults::all_variants())
    if (has_numbers_ || !usual.variant.needs_numbers) list.push_back(usual);

  std::vector<faults::WrongVerdict> unexplained;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    const auto& [mistake, truth] = answers_[i]->judgement;
    if ((mistake == Mistake::phantom || mistake == Mistake::missed) && !truth.concave && scores[i] == 0)
      unexplained.push_back({mistake, truth.distance + truth.depth, answers_[i]->replayer.size()});
  }
  for (const Fault fault : faults::all())
    if (const auto fit = faults::entry(fault).check.fit_variants)
      for (faults::Variant& fitted : fit(unexplained)) list.push_back({fault, std::move(fitted)});

  std::erase_if(list, [&](const FaultVariant& variant) {
    return std::find(dismissed_.begin(), dismissed_.end(), variant.fault) != dismissed_.end();
  });
  return list;
}

// Trying every variant on every answer would take seconds, so a sample picks the few worth that.
std::vector<Model> ModelSearch::promising_changes(const Model& model, const Scores& scores) const {
  std::vector<std::size_t> open;
  std::vector<std::size_t> settled;
  for (std::size_t i = 0; i < scores.size(); ++i) (scores[i] < full_score ? open : settled).push_back(i);
  const auto gain_on = [&](const std::vector<std::size_t>& group, const PairOverrides& overrides) {
    const std::vector<std::size_t> sample = thinned(group, sampled_answers);
    double gain = 0;
    for (const std::size_t i : sample) gain += answers_[i]->score(overrides) - scores[i];
    return sample.empty() ? 0 : gain * static_cast<double>(group.size()) / static_cast<double>(sample.size());
  };

  std::vector<std::pair<double, Model>> ranked;
  if (open.empty()) return {};
  for (const FaultVariant& variant : variants_to_try(scores)) {
    Model changed = model_with(model, variant);
    const PairOverrides overrides = overrides_of(changed);
    if (const double gain = gain_on(open, overrides); gain > 0)
      ranked.emplace_back(gain + gain_on(settled, overrides) + (is_known(variant.fault) ? 1 : 0),
                          std::move(changed));
  }
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& p, const auto& q) { return p.first > q.first; });
  std::vector<Model> best;
  for (std::size_t i = 0; i < std::min<std::size_t>(ranked.size(), changes_scored_in_full); ++i)
    best.push_back(std::move(ranked[i].second));
  return best;
}

// Each fault has a price, so that the simpler of two models wins.
double ModelSearch::merit(const Model& model) const {
  const Scores scores = scores_of(overrides_of(model));
  double total = std::accumulate(scores.begin(), scores.end(), 0.0);
  for (const FaultVariant& variant : model)
    total -= is_known(variant.fault) ? price_of_known_fault : price_of_new_fault;
  return total;
}

bool ModelSearch::improve(Model& model) const {
  std::vector<Model> changes = promising_changes(model, scores_of(overrides_of(model)));
  for (std::size_t place = 0; model.size() > 1 && place < model.size(); ++place) {
    changes.push_back(model_without(model, place));
    // An early pick may only have resembled the truth, and would hide it.
    for (Model& other : promising_changes(changes.back(), scores_of(overrides_of(changes.back()))))
      changes.push_back(std::move(other));
  }
  double best = merit(model);
  bool improved = false;
  for (Model& changed : changes) {
    const double found = merit(changed);
    if (found <= best) continue;
    best = found;
    model = std::move(changed);
    improved = true;
  }
  return improved;
}

// Whether the program denies this verdict over a fifth of the time where the model gives it no cause to.
// Predicting a wrong verdict of such a program, and nothing else about it, proves nothing.
bool ModelSearch::errs_at_large(const PairOverrides& overrides, bool colliding) const {
  int chances = 0;
  int errors = 0;
  for (const JudgedAnswer* judged : answers_) {
    const PairAnswer& truth = judged->judgement.expected;
    if (truth.colliding != colliding || truth.concave) continue;
    const Prediction prediction = judged->replayer.predict(overrides);
    if (prediction.colliding != colliding || prediction.verdict_is_moot) continue;
    ++chances;
    errors += int{judged->claim.colliding != colliding};
  }
  return errors * 5 > chances || (!colliding && chances == 0 && hits_blindly_);
}

// The same for a program that gives a zero or NaN normal for all sorts of pairs.
bool ModelSearch::loses_direction_at_large(const PairOverrides& overrides) const {
  int normals = 0;
  int lost = 0;
  for (const JudgedAnswer* judged : answers_) {
    if (!judged->claim.normal) continue;
    ++normals;
    lost += int{faults::has_no_direction(*judged->claim.normal) && judged->score(overrides) < full_score};
  }
  return lost * 5 > normals;
}

bool ModelSearch::is_proven(const Model& model, std::size_t place) const {
  const faults::CheckClues& clues = faults::entry(model[place].fault).check;
  const bool known = is_known(model[place].fault);
  const auto reverses = [&](const FaultVariant& other) {
    return &other != &model[place] && faults::entry(other.fault).check.reverses_normals;
  };
  const bool reversed_anyway = std::any_of(model.begin(), model.end(), reverses);
  const PairOverrides with = overrides_of(model);
  const PairOverrides without = overrides_of(model, place);
  const std::array<bool, 2> careless{errs_at_large(with, false), errs_at_large(with, true)};
  const bool aimless = loses_direction_at_large(with);
  int explained = 0;
  int contradicted = 0;
  int exposed = 0;  // answers that the variant says it changes
  for (const JudgedAnswer* judged : answers_) {
    const Replayer& replayer = judged->replayer;
    const Claim& claim = judged->claim;
    const Prediction first = replayer.predict(with);
    const Prediction second = replayer.predict(without);
    const std::size_t gained = replayer.compare(first, claim).count();
    const std::size_t before = replayer.compare(second, claim).count();
    const PairAnswer& truth = judged->judgement.expected;
    const bool numbers_fit = gained == full_score && !first.answers.empty() && (claim.depth || claim.normal);
    const bool luck =
        (claim.colliding != truth.colliding && careless[truth.colliding ? 1 : 0] && !numbers_fit) ||
        (aimless && claim.normal && faults::has_no_direction(*claim.normal));
    const bool telling = !clues.proven_by_verdicts || known || claim.colliding != truth.colliding;
    // Where normals are flipped throughout, a second wrong sign makes a right answer.
    const bool shows = judged->wrong() || reversed_anyway;
    explained += int{gained > before && shows && telling && !luck};
    contradicted += int{gained < before};

    Claim predicted = claim_in(first);
    if (!claim.normal) predicted.normal.reset();
    if (!claim.depth) predicted.depth.reset();
    exposed += int{!replayer.compare(second, predicted).all()};
  }
  // Ties and a second fault spoil some predictions, so it may be contradicted once for eight that it
  // explains, and need only explain two in five of the answers that it says it changes.
  return explained >= (known ? 1 : clues.answers_needed) && contradicted * 8 <= explained &&
         explained * 5 >= exposed * 2;
}

std::vector<Fault> ModelSearch::equals_of(const Model& model, std::size_t place) const {
  std::vector<Fault> equals{model[place].fault};
  const Scores scores = scores_of(overrides_of(model));
  const Model rest = model_without(model, place);
  for (const FaultVariant& variant : faults::all_variants()) {
    if (std::find(equals.begin(), equals.end(), variant.fault) != equals.end()) continue;
    const PairOverrides overrides = overrides_of(model_with(rest, variant));
    std::size_t matched = 0;
    while (matched < scores.size() && answers_[matched]->score(overrides) >= scores[matched]) ++matched;
    if (matched == scores.size()) equals.push_back(variant.fault);
  }
  return equals;
}

}  // namespace sat::check
