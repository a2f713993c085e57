#include "core/analysis/check/suspects.hpp"

namespace sat {

ShapeKinds kinds_of(const Shape& a, const Shape& b) { return {a.index(), b.index()}; }

Suspects::Suspects(std::span<const AnsweredPair> answers, Tolerance tolerance) : tolerance_(tolerance) {
  std::map<ShapeKinds, std::vector<Testimony>> groups;
  for (const AnsweredPair& answer : answers)
    groups[kinds_of(answer.a.shape, answer.b.shape)].push_back(
        {Replayer(answer.a, answer.b, tolerance), answer.claim,
         judge_claim(answer.a, answer.b, answer.claim, tolerance)});

  // Polygons come first and have the most to tell. What they show needs less proof among the rest.
  std::vector<Fault> known;
  for (const auto& [kinds, testimonies] : groups) {
    const HabitSearch search(testimonies, known);
    const Theory& theory = theories_[kinds] = search.best_theory();
    for (std::size_t i = 0; i < theory.size(); ++i) {
      if (names(theory[i].fault)) continue;
      known.push_back(theory[i].fault);
      candidates_[theory[i].fault] = search.equals_of(theory, i);
    }
  }
}

Suspects::Blame Suspects::blame(const AnsweredPair& answer) const {
  const auto found = theories_.find(kinds_of(answer.a.shape, answer.b.shape));
  if (found == theories_.end() || found->second.empty()) return {};
  const Theory& theory = found->second;
  const Replayer replayer(answer.a, answer.b, tolerance_);
  const auto agreement = [&](const Habits& habits) {
    return replayer.compare(replayer.predict(habits), answer.claim);
  };

  const Agreement whole = agreement(habits_in(theory));
  const Agreement innocent = agreement({});
  Blame blame;
  if (whole.count() <= innocent.count()) return blame;
  for (std::size_t i = 0; i < theory.size(); ++i)
    if (agreement(habits_in(theory, i)).count() < whole.count()) blame.faults.push_back(theory[i].fault);
  // None is needed when each of two would be enough.
  for (const Spelling& spelling : theory)
    if (blame.faults.empty() && agreement(spelling.alone()).count() > innocent.count())
      blame.faults.push_back(spelling.fault);
  blame.complete = whole.all() && !blame.faults.empty();
  return blame;
}

bool Suspects::would_fail(const PlacedShape& a, const PlacedShape& b) const {
  const auto found = theories_.find(kinds_of(a.shape, b.shape));
  if (found == theories_.end()) return false;
  const Prediction prediction = Replayer(a, b, tolerance_).predict(habits_in(found->second));
  return prediction.verdict_is_moot ||
         judge_claim(a, b, claim_in(prediction), tolerance_).mistake != Mistake::none;
}

std::vector<Fault> Suspects::candidates(Fault fault) const {
  return names(fault) ? candidates_.at(fault) : std::vector{fault};
}

}  // namespace sat
