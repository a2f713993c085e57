#include "core/analysis/check/attribution.hpp"

namespace sat::check {
namespace {

// Shadows that all start at 0 make every pair of polygons a hit. No fault does that to circles.
bool hits_all_circles(const std::map<ShapeKinds, std::vector<JudgedAnswer>>& groups) {
  const auto circles = groups.find(kinds_of(Circle{}, Circle{}));
  return circles != groups.end() && std::all_of(circles->second.begin(), circles->second.end(),
                                                [](const JudgedAnswer& t) { return t.claim.colliding; });
}

}  // namespace

ShapeKinds kinds_of(const Shape& a, const Shape& b) { return {kind_of(a), kind_of(b)}; }

Attribution::Attribution(std::span<const AnsweredPair> answers, Tolerance tolerance) : tolerance_(tolerance) {
  std::map<ShapeKinds, std::vector<JudgedAnswer>> groups;
  std::vector<Mistake> mistakes;
  for (const AnsweredPair& answer : answers) {
    Judgement judgement = judge_claim(answer.a, answer.b, answer.claim, tolerance);
    mistakes.push_back(judgement.mistake);
    groups[kinds_of(answer.a.shape, answer.b.shape)].push_back(
        {Replayer(answer.a, answer.b, tolerance), answer.claim, std::move(judgement)});
  }

  // The largest groups have the most to tell. What they show needs less proof among the rest.
  std::vector<ShapeKinds> order;
  order.reserve(groups.size());
  for (const auto& group : groups) order.push_back(group.first);
  std::stable_sort(order.begin(), order.end(),
                   [&](ShapeKinds p, ShapeKinds q) { return groups[p].size() > groups[q].size(); });
  std::vector<Fault> known;
  const bool hits_blindly = hits_all_circles(groups);
  for (const ShapeKinds& kinds : order) {
    ModelSearch search(groups[kinds], known, hits_blindly);
    const Model& model = models_[kinds] = search.best_model();
    for (std::size_t i = 0; i < model.size(); ++i) {
      if (names(model[i].fault)) continue;
      known.push_back(model[i].fault);
      candidates_[model[i].fault] = search.equals_of(model, i);
    }
  }
  drop_coincidences(answers, mistakes);
}

// Among many mistakes of unknown cause, some will happen to fit a known fault.
void Attribution::drop_coincidences(std::span<const AnsweredPair> answers,
                                    std::span<const Mistake> mistakes) {
  std::map<Mistake, std::size_t> unexplained;
  std::map<Fault, std::map<Mistake, std::size_t>> explained;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    if (mistakes[i] == Mistake::none) continue;
    const Blame found = blame(answers[i]);
    if (found.faults.empty()) ++unexplained[mistakes[i]];
    for (const Fault fault : found.faults) ++explained[fault][mistakes[i]];
  }
  for (const auto& entry : explained) {
    const auto stands_out = [&](const auto& kind) { return kind.second * 2 > unexplained[kind.first]; };
    if (std::any_of(entry.second.begin(), entry.second.end(), stands_out)) continue;
    candidates_.erase(entry.first);
    for (auto& [kinds, model] : models_)
      std::erase_if(model, [&](const FaultVariant& variant) { return variant.fault == entry.first; });
  }
}

std::set<ShapeKinds> Attribution::kinds_showing(Fault fault) const {
  std::set<ShapeKinds> showing;
  for (const auto& [kinds, model] : models_)
    for (const FaultVariant& variant : model)
      if (variant.fault == fault) showing.insert(kinds);
  return showing;
}

Attribution::Blame Attribution::blame(const AnsweredPair& answer) const {
  const auto found = models_.find(kinds_of(answer.a.shape, answer.b.shape));
  if (found == models_.end() || found->second.empty()) return {};
  const Model& model = found->second;
  const Replayer replayer(answer.a, answer.b, tolerance_);
  const auto agreement = [&](const PairOverrides& overrides) {
    return replayer.compare(replayer.predict(overrides), answer.claim);
  };

  const Agreement whole = agreement(overrides_of(model));
  const Agreement innocent = agreement({});
  Blame blame;
  if (whole.count() <= innocent.count()) return blame;
  for (std::size_t i = 0; i < model.size(); ++i)
    if (agreement(overrides_of(model, i)).count() < whole.count()) blame.faults.push_back(model[i].fault);
  // None is needed when each of two would be enough.
  for (const FaultVariant& variant : model)
    if (blame.faults.empty() && agreement(variant.variant.alone()).count() > innocent.count())
      blame.faults.push_back(variant.fault);
  blame.complete = whole.all() && !blame.faults.empty();
  return blame;
}

bool Attribution::would_fail(const PlacedShape& a, const PlacedShape& b) const {
  const auto found = models_.find(kinds_of(a.shape, b.shape));
  if (found == models_.end()) return false;
  const PairOverrides overrides = overrides_of(found->second);
  const Prediction prediction = Replayer(a, b, tolerance_).predict(overrides);
  // A verdict or a sign that a tie decides shows nothing, unless ties are what the fault is about.
  if (prediction.verdict_is_moot)
    return std::any_of(found->second.begin(), found->second.end(), [](const FaultVariant& variant) {
      return faults::entry(variant.fault).check.shows_at_touching;
    });
  const Claim claim = claim_in(prediction);
  if (claim.normal && prediction.answers[0].sign_is_moot && !overrides.sign.empty()) return false;
  return judge_claim(a, b, claim, tolerance_).mistake != Mistake::none;
}

std::vector<Fault> Attribution::candidates(Fault fault) const {
  return names(fault) ? candidates_.at(fault) : std::vector{fault};
}

}  // namespace sat::check
