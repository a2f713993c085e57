#include "core/analysis/check/habit_search.hpp"

#include <numeric>

namespace sat {
namespace {

constexpr int full_score = static_cast<int>(Agreement().size());

// Any earlier spelling of the same fault gives way.
Theory theory_with(Theory theory, const Spelling& spelling) {
  std::erase_if(theory, [&](const Spelling& other) { return other.fault == spelling.fault; });
  theory.push_back(spelling);
  return theory;
}

Theory theory_without(Theory theory, std::size_t place) {
  theory.erase(theory.begin() + static_cast<std::ptrdiff_t>(place));
  return theory;
}

// At most `most` of the items, spread evenly.
std::vector<std::size_t> thinned(const std::vector<std::size_t>& items, std::size_t most) {
  std::vector<std::size_t> kept(std::min(most, items.size()));
  for (std::size_t i = 0; i < kept.size(); ++i) kept[i] = items[i * items.size() / kept.size()];
  return kept;
}

// EPSILONs that would cover most, or all, of these gaps.
void add_fitted_epsilons(std::vector<Spelling>& list, std::vector<double> gaps, double sign, bool relative) {
  if (gaps.empty()) return;
  std::sort(gaps.begin(), gaps.end());
  for (const double gap : {gaps.back(), gaps[gaps.size() * 9 / 10], gaps[gaps.size() / 2]})
    if (!relative || gap < 0.5) list.push_back(epsilon_spelling(sign * 1.2 * gap, relative));
}

}  // namespace

Habits habits_in(const Theory& theory, std::optional<std::size_t> left_out) {
  Habits habits;
  for (std::size_t i = 0; i < theory.size(); ++i)
    if (i != left_out) theory[i].apply(habits);
  return habits;
}

Claim claim_in(const Prediction& prediction) {
  if (prediction.answers.empty()) return {prediction.colliding};
  return {true, prediction.answers[0].normal, prediction.answers[0].depth};
}

HabitSearch::HabitSearch(const std::vector<Testimony>& testimonies, const std::vector<Fault>& known,
                         bool hits_blindly)
    : known_(known), hits_blindly_(hits_blindly) {
  for (const Testimony& testimony : testimonies) {
    const PairAnswer& truth = testimony.judgement.expected;
    // Almost anything may be said of shapes that only touch.
    if (testimony.wrong() || truth.depth + truth.distance > testimony.replayer.slack())
      testimonies_.push_back(&testimony);
    has_numbers_ = has_numbers_ || testimony.claim.depth || testimony.claim.normal;
  }
}

Theory HabitSearch::best_theory() {
  Theory theory;
  if (std::none_of(testimonies_.begin(), testimonies_.end(), [](const Testimony* t) { return t->wrong(); }))
    return theory;
  for (int attempt = 0; attempt < 3; ++attempt) {
    for (int round = 0; round < 10 && improve(theory);) ++round;
    const std::size_t found = theory.size();
    // Dropping one spelling changes what the others rest on, so start again after each.
    for (std::size_t place = theory.size(); place > 0;) {
      if (is_proven(theory, --place)) continue;
      dismissed_.push_back(theory[place].fault);
      theory = theory_without(theory, place);
      place = theory.size();
    }
    // What was dropped may have crowded out the real cause.
    if (theory.size() == found) break;
  }
  return theory;
}

HabitSearch::Scores HabitSearch::scores_of(const Habits& habits) const {
  Scores scores;
  scores.reserve(testimonies_.size());
  for (const Testimony* testimony : testimonies_) scores.push_back(testimony->score(habits));
  return scores;
}

bool HabitSearch::is_known(Fault fault) const {
  return std::find(known_.begin(), known_.end(), fault) != known_.end();
}

std::vector<Spelling> HabitSearch::spellings_to_try(const Theory& theory, const Scores& scores) const {
  std::vector<Spelling> list;
  for (const Spelling& spelling : usual_spellings())
    if (has_numbers_ || !spelling.needs_numbers) list.push_back(spelling);

  // An EPSILON has a size, which the unexplained verdicts suggest.
  for (const Mistake mistake : {Mistake::phantom, Mistake::missed}) {
    std::vector<double> lengths;
    std::vector<double> shares;
    for (std::size_t i = 0; i < scores.size(); ++i) {
      const Judgement& judgement = testimonies_[i]->judgement;
      if (judgement.mistake != mistake || judgement.expected.concave || scores[i] > 0) continue;
      lengths.push_back(judgement.expected.distance + judgement.expected.depth);
      shares.push_back(lengths.back() / testimonies_[i]->replayer.size());
    }
    add_fitted_epsilons(list, lengths, mistake == Mistake::phantom ? 1 : -1, false);
    add_fitted_epsilons(list, shares, mistake == Mistake::phantom ? 1 : -1, true);
  }
  const Habits habits = habits_in(theory);
  std::erase_if(list, [&](const Spelling& spelling) {
    return habits_in(theory_with(theory, spelling)) == habits ||
           std::find(dismissed_.begin(), dismissed_.end(), spelling.fault) != dismissed_.end();
  });
  return list;
}

// Trying every spelling on every answer would take seconds, so a sample picks the few worth that.
std::vector<Theory> HabitSearch::promising_changes(const Theory& theory, const Scores& scores) const {
  std::vector<std::size_t> open;
  std::vector<std::size_t> settled;
  for (std::size_t i = 0; i < scores.size(); ++i) (scores[i] < full_score ? open : settled).push_back(i);
  const auto gain_on = [&](const std::vector<std::size_t>& group, const Habits& habits) {
    const std::vector<std::size_t> sample = thinned(group, 80);
    double gain = 0;
    for (const std::size_t i : sample) gain += testimonies_[i]->score(habits) - scores[i];
    return sample.empty() ? 0 : gain * static_cast<double>(group.size()) / static_cast<double>(sample.size());
  };

  std::vector<std::pair<double, Theory>> ranked;
  if (open.empty()) return {};
  for (const Spelling& spelling : spellings_to_try(theory, scores)) {
    Theory changed = theory_with(theory, spelling);
    const Habits habits = habits_in(changed);
    if (const double gain = gain_on(open, habits); gain > 0)
      ranked.emplace_back(gain + gain_on(settled, habits) + (is_known(spelling.fault) ? 1 : 0),
                          std::move(changed));
  }
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& p, const auto& q) { return p.first > q.first; });
  std::vector<Theory> best;
  for (std::size_t i = 0; i < std::min<std::size_t>(ranked.size(), 8); ++i)
    best.push_back(std::move(ranked[i].second));
  return best;
}

// Each fault has a price, so that the simpler of two theories wins.
double HabitSearch::merit(const Theory& theory) const {
  const Scores scores = scores_of(habits_in(theory));
  double total = std::accumulate(scores.begin(), scores.end(), 0.0);
  for (const Spelling& spelling : theory) total -= is_known(spelling.fault) ? 0.5 : 1.5;
  return total;
}

bool HabitSearch::improve(Theory& theory) const {
  std::vector<Theory> changes = promising_changes(theory, scores_of(habits_in(theory)));
  for (std::size_t place = 0; theory.size() > 1 && place < theory.size(); ++place) {
    changes.push_back(theory_without(theory, place));
    // An early pick may only have resembled the truth, and would hide it.
    for (Theory& other : promising_changes(changes.back(), scores_of(habits_in(changes.back()))))
      changes.push_back(std::move(other));
  }
  double best = merit(theory);
  bool improved = false;
  for (Theory& changed : changes) {
    const double found = merit(changed);
    if (found <= best) continue;
    best = found;
    theory = std::move(changed);
    improved = true;
  }
  return improved;
}

// Whether the program often denies this verdict where the habits give it no cause to. Predicting a
// wrong verdict of such a program, and nothing else about it, proves nothing.
bool HabitSearch::errs_at_large(const Habits& habits, bool colliding) const {
  int chances = 0;
  int errors = 0;
  for (const Testimony* testimony : testimonies_) {
    const PairAnswer& truth = testimony->judgement.expected;
    if (truth.colliding != colliding || truth.concave) continue;
    const Prediction prediction = testimony->replayer.predict(habits);
    if (prediction.colliding != colliding || prediction.verdict_is_moot) continue;
    ++chances;
    errors += int{testimony->claim.colliding != colliding};
  }
  return errors * 5 > chances || (!colliding && chances == 0 && hits_blindly_);
}

// The same for a program that gives a zero or NaN normal for all sorts of pairs.
bool HabitSearch::loses_direction_at_large(const Habits& habits) const {
  int normals = 0;
  int lost = 0;
  for (const Testimony* testimony : testimonies_) {
    if (!testimony->claim.normal) continue;
    ++normals;
    lost += int{has_no_direction(*testimony->claim.normal) && testimony->score(habits) < full_score};
  }
  return lost * 5 > normals;
}

bool HabitSearch::is_proven(const Theory& theory, std::size_t place) const {
  const Habits with = habits_in(theory);
  const Habits without = habits_in(theory, place);
  const std::array<bool, 2> careless{errs_at_large(with, false), errs_at_large(with, true)};
  const bool aimless = loses_direction_at_large(with);
  int explained = 0;
  int contradicted = 0;
  int exposed = 0;  // answers that the spelling says it changes
  for (const Testimony* testimony : testimonies_) {
    const Replayer& replayer = testimony->replayer;
    const Claim& claim = testimony->claim;
    const Prediction first = replayer.predict(with);
    const Prediction second = replayer.predict(without);
    const std::size_t gained = replayer.compare(first, claim).count();
    const std::size_t before = replayer.compare(second, claim).count();
    const PairAnswer& truth = testimony->judgement.expected;
    const bool numbers_fit = gained == full_score && !first.answers.empty() && (claim.depth || claim.normal);
    const bool luck =
        (claim.colliding != truth.colliding && careless[truth.colliding ? 1 : 0] && !numbers_fit) ||
        (aimless && claim.normal && has_no_direction(*claim.normal));
    // A wide EPSILON excuses small errors of depth, but only verdicts can prove it.
    const bool telling = theory[place].fault != Fault::epsilon_too_large ||
                         is_known(Fault::epsilon_too_large) || claim.colliding != truth.colliding;
    // Where normals are flipped throughout, a second wrong sign makes a right answer.
    const bool shows = testimony->wrong() || (with.flips_normal && without.flips_normal);
    explained += int{gained > before && shows && telling && !luck};
    contradicted += int{gained < before};

    Claim predicted = claim_in(first);
    if (!claim.normal) predicted.normal.reset();
    if (!claim.depth) predicted.depth.reset();
    exposed += int{!replayer.compare(second, predicted).all()};
  }
  // A swapped interval has so many spellings that one of them will fit any few answers.
  const int needed_if_new = theory[place].fault == Fault::swapped_interval ? 8 : 2;
  const int needed = is_known(theory[place].fault) ? 1 : needed_if_new;
  return explained >= needed && contradicted * 8 <= explained && explained * 5 >= exposed * 2;
}

std::vector<Fault> HabitSearch::equals_of(const Theory& theory, std::size_t place) const {
  std::vector<Fault> equals{theory[place].fault};
  const Scores scores = scores_of(habits_in(theory));
  const Theory rest = theory_without(theory, place);
  for (const Spelling& spelling : usual_spellings()) {
    if (std::find(equals.begin(), equals.end(), spelling.fault) != equals.end()) continue;
    const Habits habits = habits_in(theory_with(rest, spelling));
    std::size_t matched = 0;
    while (matched < scores.size() && testimonies_[matched]->score(habits) >= scores[matched]) ++matched;
    if (matched == scores.size()) equals.push_back(spelling.fault);
  }
  return equals;
}

}  // namespace sat
