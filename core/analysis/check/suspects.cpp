#include "core/analysis/check/suspects.hpp"

namespace sat {
namespace {

// Shadows that all start at 0 make every pair of polygons a hit. No fault does that to circles.
bool hits_all_circles(const std::map<ShapeKinds, std::vector<Testimony>>& groups) {
  const auto circles = groups.find(kinds_of(Circle{}, Circle{}));
  return circles != groups.end() && std::all_of(circles->second.begin(), circles->second.end(),
                                                [](const Testimony& t) { return t.claim.colliding; });
}

}  // namespace

ShapeKinds kinds_of(const Shape& a, const Shape& b) { return {a.index(), b.index()}; }

Suspects::Suspects(std::span<const AnsweredPair> answers, Tolerance tolerance) : tolerance_(tolerance) {
  std::map<ShapeKinds, std::vector<Testimony>> groups;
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
    HabitSearch search(groups[kinds], known, hits_blindly);
    const Theory& theory = theories_[kinds] = search.best_theory();
    for (std::size_t i = 0; i < theory.size(); ++i) {
      if (names(theory[i].fault)) continue;
      known.push_back(theory[i].fault);
      candidates_[theory[i].fault] = search.equals_of(theory, i);
    }
  }
  drop_coincidences(answers, mistakes);
}

// Among many mistakes of unknown cause, some will happen to fit a known fault.
void Suspects::drop_coincidences(std::span<const AnsweredPair> answers, std::span<const Mistake> mistakes) {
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
    for (auto& [kinds, theory] : theories_)
      std::erase_if(theory, [&](const Spelling& spelling) { return spelling.fault == entry.first; });
  }
}

std::set<ShapeKinds> Suspects::kinds_showing(Fault fault) const {
  std::set<ShapeKinds> showing;
  for (const auto& [kinds, theory] : theories_)
    for (const Spelling& spelling : theory)
      if (spelling.fault == fault) showing.insert(kinds);
  return showing;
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
  const Habits habits = habits_in(found->second);
  const Prediction prediction = Replayer(a, b, tolerance_).predict(habits);
  // A verdict or a sign that a tie decides shows nothing, unless ties are what the fault is about.
  if (prediction.verdict_is_moot)
    return habits.skips_segment_axis || habits.epsilon_length + habits.epsilon_share != 0;
  const Claim claim = claim_in(prediction);
  if (claim.normal && prediction.answers[0].sign_is_moot && habits.sign != Habits::Sign::by_overlap)
    return false;
  return judge_claim(a, b, claim, tolerance_).mistake != Mistake::none;
}

std::vector<Fault> Suspects::candidates(Fault fault) const {
  return names(fault) ? candidates_.at(fault) : std::vector{fault};
}

}  // namespace sat
