#include "core/analysis/naming/explanation.hpp"

#include <algorithm>

namespace sat::naming {
namespace {

using faults::Loss;

// With fewer separate events than this, two faults that fit equally are a toss-up, and neither is named.
constexpr std::size_t episodes_to_break_a_tie = 6;
// Some fault will reproduce any one answer.
constexpr std::size_t fewest_for_a_rough_fit = 2;
// Fitting numbers is slow, and the other routines can reuse what these find.
constexpr std::size_t routines_searched_for_numbers = 3;

// The variants of a fault that fall together: those with fitted numbers, or those without.
std::string family_of(const Term& term) {
  return identity_of(term) + (term.variant.freedom >= faults::fitted_number ? "#" : "");
}

// Most programs compare boxes before they test shapes. One that never reports a hit between boxes that are
// apart is taken to, since otherwise every such pair would contradict a fault that makes phantoms. Fat
// boxes leave a band of doubt, which is allowed only where there are numbers to make up for it.
bool infer_broad_phase(std::vector<Replay>& replays) {
  constexpr double fattest = 0.3;  // of the shapes' size
  double reach = 0;
  bool has_numbers = false;
  for (const Replay& replay : replays) {
    const Observation& seen = replay.seen();
    if (seen.query.form != QueryForm::pair) return false;
    has_numbers = has_numbers || seen.claim.depth;
    if (!seen.claim.colliding || replay.box_gap() <= seen.slack) continue;
    if (!seen.recorded || replay.box_gap() > fattest * seen.size) return false;
    reach = std::max(reach, replay.box_gap());
  }
  if (reach > 0 && !has_numbers) return false;
  for (Replay& replay : replays) {
    const double slack = replay.seen().slack;
    if (replay.box_gap() > -slack && !replay.seen().claim.colliding)
      replay.set_broad_phase(replay.box_gap() > reach + slack ? Loss::lost : Loss::either);
  }
  return reach == 0;
}

}  // namespace

Explanation::Explanation(Observations observations, const Explanation* earlier) {
  for (const Observation* seen : observations) studies_[routine_of(*seen)].wrong += seen->wrong() ? 1U : 0U;
  std::erase_if(studies_, [](const auto& entry) { return entry.second.wrong == 0; });
  for (const Observation* seen : observations)
    if (const auto study = studies_.find(routine_of(*seen)); study != studies_.end())
      study->second.replays.emplace_back(*seen);

  Model known;
  std::size_t searched = 0;
  const std::vector<Study*> order = studies_in_order();
  for (Study* study : order) {
    const auto is_inexcusable = [](const Replay& replay) {
      return replay.seen().wrong() && !replay.seen().excusable;
    };
    study->is_excusable =
        static_cast<std::size_t>(std::ranges::count_if(study->replays, is_inexcusable)) * 50 <= study->wrong;
    study->filters_by_box = infer_broad_phase(study->replays);
    Model hints = known;
    // Fitted numbers carry over, to be tried on answers that had no part in the fit. So does what the search
    // could lose among more answers.
    if (const Study* before = earlier != nullptr ? earlier->study_for(study->replays[0].seen()) : nullptr)
      std::copy_if(before->model.begin(), before->model.end(), std::back_inserter(hints),
                   [](const Term& term) {
                     return term.variant.freedom >= faults::fitted_number || term.variant.peculiar;
                   });
    fit(*study, hints, searched++ < routines_searched_for_numbers, nullptr);
    known.insert(known.end(), study->model.begin(), study->model.end());
  }

  const std::set<std::string> proven = proven_identities(fitted_routines());
  const auto is_unproven = [&](const Term& term) { return !proven.contains(identity_of(term)); };
  std::erase_if(known, is_unproven);
  for (Study* study : order) {
    const faults::Imitation imitation = faults::imitation_of(study->model);
    const bool is_settled =
        std::none_of(study->model.begin(), study->model.end(), is_unproven) &&
        std::none_of(study->replays.begin(), study->replays.end(), [&](const Replay& replay) {
          return replay.seen().wrong() && aspect_missed(replay, replay.predict(imitation));
        });
    if (!is_settled) fit(*study, known, false, &proven);
  }
  prefer_shared_faults();
  list_causes();
  allow_other_variants();
}

// Polygons tell faults apart that boxes cannot, and large groups have the most to tell.
std::vector<Explanation::Study*> Explanation::studies_in_order() {
  std::vector<std::pair<double, Study*>> ranked;
  for (auto& [routine, study] : studies_) {
    const int polygons = int{routine.a == ShapeClass::polygon} + int{routine.b == ShapeClass::polygon};
    ranked.emplace_back(static_cast<double>(study.wrong) * (1 + 4 * polygons), &study);
  }
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& p, const auto& q) { return p.first > q.first; });
  std::vector<Study*> order;
  order.reserve(ranked.size());
  for (const auto& entry : ranked) order.push_back(entry.second);
  return order;
}

// With `proven`, it tries only those.
void Explanation::fit(Study& study, const Model& known, bool may_search_numbers,
                      const std::set<std::string>* proven) {
  study.model.clear();
  study.proofs.clear();
  if (proven != nullptr && proven->empty()) return;

  using Effort = ModelSearch::Effort;
  ModelSearch search(study.replays, known,
                     study.is_excusable   ? Effort::at_once
                     : may_search_numbers ? Effort::with_numbers
                                          : Effort::full);
  std::set<std::string> dismissed;
  // Where an innocent reading would do, only a model that fits at once is worth having.
  const int most_attempts = study.is_excusable ? 1 : 3;
  for (int attempt = 0; attempt < most_attempts; ++attempt) {
    Model model = search.best_model([&](const Term& term) {
      const std::string identity = identity_of(term);
      return !dismissed.contains(family_of(term)) && !dismissed.contains(identity + term.variant.values) &&
             (proven == nullptr || proven->contains(identity));
    });
    // The search may have reached the rarer of two terms that fit equally.
    for (std::size_t place = 0; place < model.size() && model.size() > 1; ++place)
      for (const Term& equal : search.equals_of(model, place))
        if (equal.variant.freedom < model[place].variant.freedom &&
            (proven == nullptr || proven->contains(identity_of(equal))))
          model[place] = equal;
    const std::size_t found = model.size();
    std::vector<Proof> proofs =
        keep_what_stands(study.replays, model, proven != nullptr, [&](const Term& term, bool narrowly) {
          // After a near miss, another variant of the same fault may yet fit.
          dismissed.insert(narrowly ? identity_of(term) + term.variant.values : family_of(term));
        });
    const bool is_whole = model.size() == found;
    if (!model.empty() && model.size() >= study.model.size()) {
      study.model = std::move(model);
      study.proofs = std::move(proofs);
    }
    // Otherwise, what was dropped may have crowded out the real cause.
    if (is_whole) break;
  }
}

// Two faults may give the same answers for boxes, and differ for polygons. Then one that other routines have
// proven explains both, and the second is not needed.
void Explanation::prefer_shared_faults() {
  std::set<Fault> in_use;
  for (const auto& [routine, study] : studies_)
    for (const Term& term : study.model)
      if (term.fault) in_use.insert(*term.fault);
  for (const Fault fault : std::set(in_use))
    if (std::ranges::any_of(in_use,
                            [&](Fault other) { return other != fault && replace_everywhere(fault, other); }))
      in_use.erase(fault);
}

// Only if the other is no worse on any answer.
bool Explanation::replace_everywhere(Fault fault, Fault other) {
  const auto place_in = [](const Model& model, Fault wanted) {
    return static_cast<std::size_t>(std::ranges::find(model, std::optional(wanted), &Term::fault) -
                                    model.begin());
  };
  std::vector<Study*> users;
  for (auto& [routine, study] : studies_) {
    if (place_in(study.model, fault) == study.model.size()) continue;
    if (place_in(study.model, other) < study.model.size()) return false;
    users.push_back(&study);
  }
  std::vector<Term> replacements;
  for (const Study* study : users) {
    const std::vector<Term> equals =
        ModelSearch(study->replays).equals_of(study->model, place_in(study->model, fault), other);
    if (equals.empty()) return false;
    replacements.push_back(equals[0]);
  }
  for (std::size_t i = 0; i < users.size(); ++i) {
    const std::size_t place = place_in(users[i]->model, fault);
    users[i]->model[place] = replacements[i];
    users[i]->proofs[place] = proof_of(users[i]->replays, users[i]->model, place);
  }
  return true;
}

std::vector<FittedRoutine> Explanation::fitted_routines() const {
  std::vector<FittedRoutine> routines;
  routines.reserve(studies_.size());
  for (const auto& [routine, study] : studies_)
    routines.push_back({study.replays, study.model, study.proofs});
  return routines;
}

void Explanation::list_causes() {
  struct Use {
    Routine routine;
    std::size_t place;
    const Proof* proof;
  };
  std::map<std::string, std::vector<Use>> uses;
  for (const auto& [routine, study] : studies_)
    for (std::size_t i = 0; i < study.model.size(); ++i)
      uses[identity_of(study.model[i])].push_back({routine, i, &study.proofs[i]});

  for (auto& [identity, list] : uses) {
    std::stable_sort(list.begin(), list.end(),
                     [](const Use& p, const Use& q) { return p.proof->bits > q.proof->bits; });
    const Term& term = studies_.at(list[0].routine).model[list[0].place];
    Cause cause{.fault = term.fault, .fitted = term.variant.values};
    std::size_t episodes = 0;
    std::vector<Term> equals;
    for (const Use& use : list) {
      const Study& study = studies_.at(use.routine);
      cause.evidence.explained += use.proof->evidence.explained;
      cause.evidence.contradicted += use.proof->evidence.contradicted;
      episodes += use.proof->episodes;
      if (!term.fault || (&use != list.data() && equals.empty())) continue;
      const std::vector<Term> here = ModelSearch(study.replays).equals_of(study.model, use.place);
      if (&use == list.data()) equals = here;
      std::erase_if(equals, [&](const Term& equal) {
        return std::none_of(here.begin(), here.end(), [&](const Term& t) { return t.fault == equal.fault; });
      });
    }
    if (term.fault) cause.candidates = {*term.fault};
    for (const Term& equal : equals) {
      cause.candidates.push_back(*equal.fault);
      rivals_.emplace(list[0].routine, studies_.at(list[0].routine).model)->second[list[0].place] = equal;
      if (episodes < episodes_to_break_a_tie && !term.variant.self_evident &&
          equal.variant.freedom <= term.variant.freedom + 2)
        cause.fault.reset();
    }
    if (term.fault && !cause.fault) cause.fitted.clear();
    places_[identity] = causes_.size();
    causes_.push_back(std::move(cause));
  }
}

const Explanation::Study* Explanation::study_for(const Observation& seen) const {
  const auto found = studies_.find(routine_of(seen));
  return found == studies_.end() || found->second.model.empty() ? nullptr : &found->second;
}

Replay Explanation::replay_in(const Study& study, const Observation& seen) const {
  Replay replay(seen);
  if (study.filters_by_box && replay.box_gap() > seen.slack) replay.set_broad_phase(Loss::lost);
  return replay;
}

std::optional<std::size_t> Explanation::place_of(Fault fault) const {
  const auto found = places_.find(std::string(name_of(fault)));
  return found != places_.end() && causes_[found->second].fault ? std::optional(found->second) : std::nullopt;
}

std::set<Routine> Explanation::routines_showing(std::size_t cause) const {
  std::set<Routine> showing;
  for (const auto& [routine, study] : studies_)
    for (const Term& term : study.model)
      if (places_.at(identity_of(term)) == cause) showing.insert(routine);
  return showing;
}

// A tie, or a routine with too few answers to prove anything, leaves the odd one over. If there are many,
// they are a bug of their own.
void Explanation::allow_other_variants() {
  std::size_t wrong = 0;
  std::size_t left_over = 0;
  for (const auto& [routine, study] : studies_) {
    const faults::Imitation imitation = faults::imitation_of(study.model);
    wrong += study.wrong;
    for (const Replay& replay : study.replays)
      left_over += replay.seen().wrong() && aspect_missed(replay, replay.predict(imitation)) ? 1U : 0U;
  }
  if (left_over * 6 > wrong) return;
  for (const auto& [routine, study] : studies_)
    std::ranges::copy_if(study.model, std::back_inserter(other_variants_),
                         [](const Term& term) { return term.fault.has_value(); });
  for (const Cause& cause : causes_)
    for (std::size_t i = 0; cause.fault && i < faults::entry(*cause.fault).variants.size(); ++i)
      other_variants_.push_back({cause.fault, faults::entry(*cause.fault).variants[i]});
}

Explanation::Blame Explanation::blame(const Observation& seen) const {
  Blame blame = blame_by_model(seen);
  if (blame.complete || other_variants_.empty()) return blame;
  const Replay replay(seen);
  for (const Term& term : other_variants_) {
    if (!faults::acts_on(faults::entry(*term.fault), seen.query.form)) continue;
    const faults::Prediction prediction = replay.predict(term.variant.alone());
    if (replay.agreement(prediction).all() && replay.predicts_a_mistake(prediction))
      return {{places_.at(identity_of(term))}, true};
  }
  return blame;
}

Explanation::Blame Explanation::blame_by_model(const Observation& seen) const {
  const Study* study = study_for(seen);
  if (study == nullptr) return {};
  const Model& model = study->model;
  const Replay replay = replay_in(*study, seen);
  const auto parts_right = [&](const faults::Imitation& imitation) {
    return replay.agreement(replay.predict(imitation)).count();
  };
  const std::size_t whole = parts_right(faults::imitation_of(model));
  const std::size_t innocent = parts_right({});
  Blame blame;
  if (whole <= innocent) return blame;
  for (std::size_t i = 0; i < model.size(); ++i)
    if (parts_right(faults::imitation_of(model, i)) < whole)
      blame.causes.push_back(places_.at(identity_of(model[i])));
  // None is needed when each of two would be enough.
  for (const Term& term : model)
    if (blame.causes.empty() && parts_right(term.variant.alone()) > innocent)
      blame.causes.push_back(places_.at(identity_of(term)));
  blame.complete = whole == faults::Agreement().size() && !blame.causes.empty();
  return blame;
}

bool Explanation::would_fail(const Observation& seen) const {
  const Study* study = study_for(seen);
  if (study == nullptr) return false;
  const Replay replay = replay_in(*study, seen);
  const faults::Imitation imitation = faults::imitation_of(study->model);
  const faults::Prediction prediction = replay.predict(imitation);
  // A verdict or a sign that a tie decides shows nothing, unless ties are what the fault is about.
  if (prediction.verdict_is_moot)
    return std::any_of(study->model.begin(), study->model.end(), [](const Term& term) {
      return term.fault && faults::entry(*term.fault).shows_at_touching;
    });
  if (!prediction.answers.empty() && prediction.answers[0].sign_is_moot && !imitation.sign.empty())
    return false;
  return replay.predicts_a_mistake(prediction);
}

bool Explanation::parts_rivals(const Observation& seen) const {
  const auto [first, last] = rivals_.equal_range(routine_of(seen));
  if (first == last) return false;
  const Study& study = studies_.at(first->first);
  const Replay replay = replay_in(study, seen);
  const faults::Prediction ours = replay.predict(faults::imitation_of(study.model));
  return std::any_of(first, last, [&](const auto& rival) {
    const faults::Prediction theirs = replay.predict(faults::imitation_of(rival.second));
    return !ours.verdict_is_moot && !replay.compare(theirs, replay.claim_in(ours)).all();
  });
}

bool Explanation::has_fitted_numbers() const {
  return std::ranges::any_of(studies_, [](const auto& entry) {
    return std::ranges::any_of(
        entry.second.model, [](const Term& term) { return term.variant.freedom >= faults::fitted_number; });
  });
}

bool Explanation::reshapes() const {
  return std::ranges::any_of(
      studies_, [](const auto& entry) { return std::ranges::any_of(entry.second.proofs, &Proof::reshapes); });
}

std::vector<Fault> Explanation::rough_fits(Observations wrong) const {
  if (wrong.size() < fewest_for_a_rough_fit) return {};
  std::map<Routine, std::size_t> counts;
  for (const Observation* seen : wrong) ++counts[routine_of(*seen)];
  const auto commonest = std::max_element(counts.begin(), counts.end(),
                                          [](const auto& p, const auto& q) { return p.second < q.second; });
  const auto study = commonest == counts.end() ? studies_.end() : studies_.find(commonest->first);
  if (study == studies_.end()) return {};
  return ModelSearch(study->second.replays).rough_fits(study->second.model, wrong);
}

}  // namespace sat::naming
