#include "core/analysis/check/conventions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace sat::check {
namespace {

// The verdicts on pairs that touch, in groups that each have a name.
class TouchVerdicts {
 public:
  void add(const std::string& group, bool hit) { groups_[hit ? 1 : 0].insert(group); }
  const std::set<std::string>& with(bool hit) const { return groups_[hit ? 1 : 0]; }
  bool parts_them() const {
    return std::ranges::none_of(with(true), [this](const std::string& g) { return with(false).contains(g); });
  }

 private:
  std::array<std::set<std::string>, 2> groups_;
};

}  // namespace

std::map<ShapeClass, InsideRule> inside_rules_in(naming::Observations observations, Tolerance tolerance) {
  std::map<ShapeClass, std::array<int, names_of(InsideRule{}).size()>> right;
  for (const Observation* seen : observations) {
    if (!seen->truth.inside) continue;
    auto& counts = right[class_of(seen->query.b.shape)];
    for (const InsideRule rule : all_values<InsideRule>()) {
      // A wrong number is nearer to the rule than a wrong verdict.
      const Mistake mistake = observe(seen->query, seen->claim, tolerance, rule).mistake;
      const bool wrong_verdict = mistake == Mistake::missed || mistake == Mistake::phantom;
      counts[static_cast<std::size_t>(rule)] += mistake == Mistake::none ? 2 : wrong_verdict ? 0 : 1;
    }
  }
  std::map<ShapeClass, InsideRule> rules;
  for (const auto& [shape, counts] : right)
    rules[shape] = static_cast<InsideRule>(std::ranges::max_element(counts) - counts.begin());
  return rules;
}

std::string inside_note(const std::map<ShapeClass, InsideRule>& rules) {
  if (rules.empty()) return {};
  const InsideRule first = rules.begin()->second;
  if (std::ranges::all_of(rules, [first](const auto& entry) { return entry.second == first; }))
    return fmt::format("A ray that starts inside a shape {}.", name_of(first));
  std::vector<std::string> parts;
  parts.reserve(rules.size());
  for (const auto& [shape, rule] : rules)
    parts.push_back(fmt::format("in a {} it {}", name_of(shape), name_of(rule)));
  return fmt::format("A ray that starts inside is not treated consistently: {}.", fmt::join(parts, "; "));
}

std::string end_on_note(naming::Observations observations) {
  const auto misses = [](const Observation* seen) {
    return seen->query.form == QueryForm::ray && !seen->claim.colliding;
  };
  if (std::ranges::none_of(observations, misses)) return {};
  return "A ray that runs along a segment can miss it. That passes, as any graze does, but a shot along a "
         "thin wall then goes through. Look at what the code does when the two are parallel.";
}

std::string touching_note(naming::Observations observations) {
  TouchVerdicts by_routine;
  TouchVerdicts by_side;
  for (const Observation* seen : observations) {
    const Vec2 normal = seen->truth.normal;
    // On a slant, rounding decides.
    if (seen->query.form != QueryForm::pair || seen->truth.gap() != 0 || normal.x * normal.y != 0 ||
        std::max(class_of(seen->query.a.shape), class_of(seen->query.b.shape)) > ShapeClass::circle)
      continue;
    by_routine.add(naming::routine_of(*seen).name(), seen->claim.colliding);
    by_side.add(fmt::format("{}{}", normal.x + normal.y > 0 ? '+' : '-', normal.x != 0 ? 'x' : 'y'),
                seen->claim.colliding);
  }
  if (by_side.with(true).empty() && by_side.with(false).empty()) return {};
  if (by_side.with(false).empty()) return "Exactly touching counts as a hit, consistently.";
  if (by_side.with(true).empty()) return "Exactly touching does not count as a hit, consistently.";
  constexpr std::string_view opening = "Exactly touching is not treated consistently";
  if (by_routine.parts_them())
    return fmt::format("{}: it is a hit for {}, and none for {}.", opening,
                       fmt::join(by_routine.with(true), ", "), fmt::join(by_routine.with(false), ", "));
  if (by_side.parts_them())
    return fmt::format(
        "{}: it is a hit when B is on A's {} side, and none on its {} side. Look for a < among <=.", opening,
        fmt::join(by_side.with(true), " or "), fmt::join(by_side.with(false), " or "));
  return fmt::format("{}: it is a hit for some pairs, and none for others.", opening);
}

}  // namespace sat::check
