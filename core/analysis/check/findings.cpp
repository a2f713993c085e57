// From judged and explained cases to a short, ordered list with an example for each.
#include <fmt/format.h>

#include "core/analysis/check/check_run.hpp"
#include "core/analysis/check/shrink.hpp"
#include "core/analysis/naming/pattern.hpp"

namespace sat::check {
namespace {

// A few stray errors matter less than a named bug, and so does what is often a choice.
void sort_by_importance(std::vector<Finding>& findings) {
  std::size_t named = 0;
  for (const Finding& finding : findings) named += finding.fault ? finding.count : 0;
  const auto rank = [named](const Finding& finding) {
    if (!finding.fault) return finding.count > named ? 0 : 3;
    return faults::entry(*finding.fault).often_deliberate ? 2 : 1;
  };
  std::stable_sort(findings.begin(), findings.end(), [&](const Finding& p, const Finding& q) {
    return rank(p) != rank(q) ? rank(p) < rank(q) : p.count > q.count;
  });
}

}  // namespace

std::vector<Finding> Run::gather_findings() {
  std::vector<naming::Cause> causes = explanation_->causes();
  const auto place_for = [&](Fault fault) {
    const auto found = std::ranges::find(causes, std::optional(fault), &naming::Cause::fault);
    const auto place = static_cast<std::size_t>(found - causes.begin());
    if (found == causes.end()) causes.push_back({.fault = fault, .candidates = {fault}});
    return place;
  };
  for (const auto& [cure, uncured] : uncured_) {
    naming::Cause& cause = causes[place_for(cure->fault)];
    if (cause.fitted.empty() && !explanation_->place_of(cure->fault))
      cause.fitted = fmt::format("its answers come right when {}", cure->retest.change);
    cause.evidence.contradicted += uncured;
  }
  const auto is_ignored = [&](std::size_t place) {
    return causes[place].fault && options_.ignored.contains(*causes[place].fault);
  };

  std::map<std::size_t, Cases> by_cause;
  std::map<std::pair<QueryForm, Trouble>, Cases> unexplained;
  for (Case& item : cases_) {
    if (item.trouble == Trouble::none || item.excused) continue;
    if (item.cure != nullptr) {
      const std::size_t place = place_for(item.cure->fault);
      by_cause[place].push_back(&item);
      ++causes[place].evidence.explained;
      continue;
    }
    for (const std::size_t place : item.blame.causes) by_cause[place].push_back(&item);
    if (item.open() && std::ranges::none_of(item.blame.causes, is_ignored))
      unexplained[{item.question.form, item.trouble}].push_back(&item);
  }

  std::size_t named = 0;
  for (const auto& [place, cases] : by_cause)
    named += causes[place].fault && !is_ignored(place) ? cases.size() : 0;
  std::size_t strays = 0;
  std::erase_if(unexplained, [&](const auto& entry) {
    const Cases& cases = entry.second;
    if (!cases[0]->answered() || cases[0]->trouble == Trouble::not_a_number ||
        !naming::are_strays(cases.size(), named))
      return false;
    strays += cases.size();
    return true;
  });
  if (strays > 0) report_.conventions.push_back(naming::strays_note(strays));

  std::vector<Finding> findings;
  findings.reserve(by_cause.size() + unexplained.size());
  for (const auto& [place, cases] : by_cause) findings.push_back(finding_from(causes[place], cases));
  for (const auto& entry : unexplained) {
    std::vector<const Observation*> wrong;
    wrong.reserve(entry.second.size());
    for (const Case* item : entry.second) wrong.push_back(&item->seen);
    findings.push_back(finding_from({.candidates = explanation_->rough_fits(wrong)}, entry.second));
  }
  sort_by_importance(findings);
  return findings;
}

std::string Run::pattern_in(const Cases& cases) {
  // Far out, only the distance may be special.
  std::vector<const Observation*> wrong;
  for (const Case* item : cases)
    if (!is_beyond_range(item->question)) wrong.push_back(&item->seen);
  if (wrong.empty()) return "only far from the origin";
  const auto is_comparable = [this](const Case& item) {
    return item.replied() && !is_beyond_range(item.question);
  };
  const std::string pattern = naming::pattern_of(wrong, observations(is_comparable));
  const std::string_view clue = cases[0]->open() ? clue_for(cases) : "";
  return clue.empty() ? pattern : fmt::format("{}; most come right when {}", pattern, clue);
}

Finding Run::finding_from(naming::Cause cause, const Cases& cases) {
  if (!cause.fault) naming::describe(cause, pattern_in(cases));
  Finding finding{std::move(cause), cases.size()};

  // The best example shows this cause and no other. Shrinking can get stuck, so start from a few.
  const auto unfitness = [](const Case& item) {
    const bool alone = item.cure != nullptr || item.blame.causes.size() == (item.blame.complete ? 1 : 0);
    const bool vivid = item.trouble == Trouble::missed || item.trouble == Trouble::phantom;
    // In clutter_of's units: a second fault outweighs any shape, and a wrong verdict is worth four vertices.
    return clutter_of(item.question) + (alone ? 0 : 1e4) + (vivid ? 0 : 450);
  };
  std::vector<std::pair<double, std::size_t>> order;
  order.reserve(cases.size());
  for (std::size_t i = 0; i < cases.size(); ++i) order.emplace_back(unfitness(*cases[i]), i);
  std::sort(order.begin(), order.end());
  Case best = shrunk(*cases[order[0].second]);
  for (std::size_t i = 1; i < std::min<std::size_t>(order.size(), 3) && !best.reply.failed(); ++i)
    if (Case other = shrunk(*cases[order[i].second]); unfitness(other) < unfitness(best))
      best = std::move(other);
  finding.example = {best.question, best.reply, best.seen.truth, best.trouble};
  finding.example.reply.claim.normal = best.seen.claim.normal;
  return finding;
}

Run::Case Run::shrunk(Case example) {
  if (example.trouble == Trouble::hang) return example;
  // Each crash costs a restart.
  int questions_left = example.trouble == Trouble::crash ? 150 : 400;
  for (bool moved = true; moved && questions_left > 0;) {
    progress_(0.95);
    std::vector<Question> simpler = simpler_questions(example.question);
    std::erase_if(simpler, [&](const Question& question) {
      if (example.cure != nullptr)
        return !retested(question, example.cure->retest) || is_beyond_range(question);
      if (!example.blame.complete) return false;
      Observation seen =
          observe(question.query(), example.seen.claim, options_.tolerance, example.seen.inside_rule);
      seen.mistake = Mistake::none;
      return !explanation_->would_fail(seen);
    });
    moved = false;
    runner_.ask(simpler, [&](std::size_t i, const Reply& reply) {
      Case next = examine(simpler[i], reply);
      moved = shows_the_same(next, example);
      if (moved) example = std::move(next);
      return --questions_left > 0 && !moved;
    });
  }
  return example;
}

bool Run::shows_the_same(Case& simpler, const Case& example) {
  if (simpler.trouble != example.trouble) return false;
  // Round numbers often touch exactly, and a reader would take that for the cause.
  if (simpler.seen.truth.marginal && !example.seen.truth.marginal) return false;
  if (example.cure == nullptr)
    return example.blame.complete
               ? simpler.blame == example.blame
               : simpler.open() && simpler.blame.causes.size() <= example.blame.causes.size();
  simpler.cure = example.cure;
  Case* const only = &simpler;
  return !simpler.blame.complete &&
         !cured_among({&only, 1}, {*retested(simpler.question, example.cure->retest)}).empty();
}

}  // namespace sat::check
