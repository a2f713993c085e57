#include "core/analysis/naming/pattern.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/analysis/naming/cause.hpp"
#include "core/analysis/naming/relations.hpp"
#include "core/analysis/naming/traits.hpp"

namespace sat::naming {
namespace {

constexpr std::size_t most_conditions = 3;
constexpr std::size_t most_cases = 600;  // of each side; more would only take time

// A right answer counts only where the same mistake could have been made.
bool could_go_wrong(const Observation& seen, Mistake mistake) {
  if (mistake == Mistake::none) return true;
  if (seen.truth.marginal) return false;
  if (mistake == Mistake::phantom) return !seen.truth.colliding;
  if (mistake == Mistake::missed) return seen.truth.colliding;
  return seen.truth.colliding && seen.claim.colliding && !seen.truth.concave && !seen.wrong();
}

struct Rule {
  std::vector<std::string> conditions;
  bool is_strict = true;  // nearly all of the wrong cases meet them
  std::size_t wrong = 0;  // among the cases that meet them
  double right = 0;

  double precision() const { return static_cast<double>(wrong) / (static_cast<double>(wrong) + right); }
};

std::vector<Facts> facts_of(const std::vector<const Observation*>& cases) {
  std::vector<Facts> facts;
  for (const Observation* seen : thinned(cases, most_cases)) facts.emplace_back(*seen);
  return facts;
}

// Again and again, the trait that nearly all wrong cases have and the fewest right ones.
Rule rule_for(const std::vector<const Observation*>& wrong_cases,
              const std::vector<const Observation*>& right_cases, bool is_strict) {
  const std::vector<Facts> wrong = facts_of(wrong_cases);
  std::vector<Facts> right = facts_of(right_cases);
  const double weight =
      right.empty() ? 0 : static_cast<double>(right_cases.size()) / static_cast<double>(right.size());
  const auto count = [](const std::vector<Facts>& cases, const Trait& trait) {
    return static_cast<double>(std::count_if(cases.begin(), cases.end(), trait.holds));
  };
  std::set<std::uint64_t> episodes;
  for (const Facts& facts : wrong) episodes.insert(facts.seen->episode);
  const double events =
      std::min(static_cast<double>(wrong.size()), 2.0 * static_cast<double>(episodes.size()));

  std::vector<Trait> traits = traits_for(wrong);
  std::erase_if(traits, [&](const Trait& trait) {
    return count(wrong, trait) < (is_strict ? 0.97 : 0.7) * static_cast<double>(wrong.size());
  });
  Rule rule{.is_strict = is_strict, .wrong = wrong_cases.size()};
  while (rule.conditions.size() < (is_strict ? most_conditions : 1) && right.size() * 20 > wrong.size()) {
    const Trait* best = nullptr;
    double least = is_strict ? 0.75 : 0.35;  // the share of the right cases that it keeps
    for (const Trait& trait : traits) {
      const double kept = (count(right, trait) + 0.5) / (static_cast<double>(right.size()) + 1);
      // There are about a hundred traits, so a few cases share some by chance. A fitted limit costs a case.
      if (std::pow(kept, events - (trait.is_fitted ? 1 : 0)) > 0.002) continue;
      const double rank = kept * (trait.is_fitted ? 1.5 : 1);
      if (rank < least) {
        least = rank;
        best = &trait;
      }
    }
    if (best == nullptr) break;
    rule.conditions.push_back(best->text);
    if (!is_strict)
      rule.wrong = static_cast<std::size_t>(count(wrong, *best)) * wrong_cases.size() / wrong.size();
    std::erase_if(right, [&](const Facts& facts) { return !best->holds(facts); });
  }
  rule.right = weight * static_cast<double>(right.size());
  return rule;
}

std::string_view eligible_cases(const Observation& example) {
  const bool is_pair = example.query.form == QueryForm::pair;
  if (example.mistake == Mistake::none) return "queries";
  if (example.mistake == Mistake::phantom) return is_pair ? "pairs that are apart" : "casts that should miss";
  return is_pair ? "overlaps" : "hits";
}

struct Description {
  Rule rule;
  std::string relation;
  std::vector<std::string> exceptions;  // what the right cases share, where the wrong ones share nothing

  bool is_telling() const { return rule.precision() > 0.5 || !relation.empty(); }
  std::string text(const Observation& example) const {
    const bool has_rule = !rule.conditions.empty();
    const std::string among = fmt::format("{}{}", has_rule ? "such " : "", eligible_cases(example));
    const std::string rate =
        rule.precision() > 0.97
            ? fmt::format("{} {}", rule.right < 0.5 ? "all" : "nearly all", among)
            : fmt::format("{} of {:.0f} {}", rule.wrong, static_cast<double>(rule.wrong) + rule.right, among);
    return (has_rule ? fmt::format("{} when {} ({})", rule.is_strict ? "only" : "mostly",
                                   fmt::join(rule.conditions, ", and "), rate)
                     : "in " + rate) +
           (exceptions.empty() ? ""
                               : fmt::format("; it is right only when {}", fmt::join(exceptions, ", and "))) +
           (relation.empty() ? "" : "; " + relation);
  }
};

Description describe(const std::vector<const Observation*>& wrong,
                     const std::vector<const Observation*>& right) {
  const Rule rule = rule_for(wrong, right, true);
  Description description{rule, relation_in(facts_of(wrong))};
  if (!rule.conditions.empty()) return description;
  description.rule = rule_for(wrong, right, false);
  if (wrong.size() > right.size() && right.size() >= 10)
    description.exceptions = rule_for(right, wrong, true).conditions;
  return description;
}

}  // namespace

std::string pattern_of(Observations wrong, Observations all) {
  const Observation& example = *wrong[0];
  const auto routine = [](const Observation* seen) { return routine_of(*seen).in_either_order(); };
  std::map<Routine, std::size_t> spoiled;
  for (const Observation* seen : wrong) ++spoiled[routine(seen)];
  const std::set<const Observation*> is_wrong(wrong.begin(), wrong.end());
  std::vector<const Observation*> right;
  std::size_t right_elsewhere = 0;
  for (const Observation* seen : all) {
    if (seen->query.form != example.query.form || is_wrong.contains(seen) ||
        !could_go_wrong(*seen, example.mistake))
      continue;
    // The same mistake, made for a cause that is known.
    if (example.mistake != Mistake::none && seen->mistake == example.mistake) continue;
    if (spoiled.contains(routine(seen)))
      right.push_back(seen);
    else
      ++right_elsewhere;
  }

  std::vector<std::string> names;
  names.reserve(spoiled.size());
  for (const auto& entry : spoiled) names.push_back(entry.first.name());
  const bool is_confined =
      names.size() <= 3 && right_elsewhere * wrong.size() >= 3 * (right.size() + wrong.size());
  std::vector<const Observation*> cases(wrong.begin(), wrong.end());
  const Description whole = describe(cases, right);
  std::string text = (is_confined ? fmt::format("only {}, ", listed(names)) : "") + whole.text(example);
  if (whole.is_telling() || spoiled.size() == 1) return text;

  // Several routines may each have a bug of their own, so one alone may be clearer.
  const Routine worst = std::max_element(spoiled.begin(), spoiled.end(), [](const auto& p, const auto& q) {
                          return p.second < q.second;
                        })->first;
  for (auto* list : {&cases, &right})
    std::erase_if(*list, [&](const Observation* seen) { return routine(seen) != worst; });
  const Description part = describe(cases, right);
  const bool adds_something = !part.relation.empty() || (!part.rule.conditions.empty() &&
                                                         part.rule.conditions != whole.rule.conditions);
  return adds_something ? fmt::format("{}; for {}, {}", text, worst.name(), part.text(example)) : text;
}

}  // namespace sat::naming
