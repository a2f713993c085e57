#include "scenes/import/level/mark_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "scenes/io/input_error.hpp"
#include "scenes/io/limits.hpp"
#include "scenes/io/text.hpp"

namespace sat {

Mark layer_mark(const std::string& path, bool automatic) {
  Mark mark{{SolidRule::Kind::layer, path}, automatic, {}};
  for (std::size_t at = 0; at < path.size();) {
    const std::size_t end = std::min(path.find('/', at), path.size());
    mark.other_names.push_back(path.substr(at, end - at));
    at = end + 1;
  }
  return mark;
}

MarkRules::MarkRules(std::vector<SolidRule> rules, std::string file)
    : rules_(std::move(rules)), used_(rules_.size()), file_(std::move(file)) {}

bool MarkRules::has_rule(SolidRule::Kind kind) const {
  return std::ranges::find(rules_, kind, &SolidRule::kind) != rules_.end();
}

bool MarkRules::is_named(const Mark& mark) {
  bool named = false;
  for (std::size_t i = 0; i < rules_.size(); ++i) {
    if (rules_[i].kind != mark.rule.kind) continue;
    const auto is_wanted = [wanted = lower_case(trimmed(rules_[i].name))](const std::string& name) {
      return lower_case(trimmed(name)) == wanted;
    };
    if (is_wanted(mark.rule.name) || std::ranges::any_of(mark.other_names, is_wanted))
      used_[i] = named = true;
  }
  return named;
}

bool MarkRules::take(const Lot& lot) {
  marks_seen_ += lot.marks.size();
  if (marks_seen_ > limits::tile_marks)
    throw InputError(
        file_, "",
        fmt::format(
            "its tiles and objects have more properties, counted once in each layer, than the limit of {}",
            limits::tile_marks));
  const bool all = has_rule(SolidRule::Kind::all) && !lot.only_by_name;
  bool taken = all;
  for (const Mark& mark : lot.marks) {
    const bool named = is_named(mark);
    const bool automatic = mark.automatic && !lot.said_not_solid;
    const bool chosen = named || all || (automatic && has_rule(SolidRule::Kind::automatic));
    SolidChoice& choice = choices_.try_emplace(mark.rule, SolidChoice{mark.rule}).first->second;
    choice.count += lot.count;
    choice.automatic |= automatic;
    choice.chosen |= chosen;
    taken |= chosen;
  }
  return taken;
}

std::vector<SolidChoice> MarkRules::choices() const {
  std::vector<SolidChoice> all;
  all.reserve(choices_.size());
  for (const auto& [rule, choice] : choices_) all.push_back(choice);
  std::ranges::stable_sort(all, [](const SolidChoice& a, const SolidChoice& b) {
    return std::pair{a.rule.kind, b.count} < std::pair{b.rule.kind, a.count};
  });
  return all;
}

void MarkRules::report_idle(std::string_view flag, std::string_view thing, Omissions& omissions) const {
  constexpr std::size_t most_listed = 12;
  for (std::size_t i = 0; i < rules_.size(); ++i) {
    if (used_[i] || rules_[i].kind < SolidRule::Kind::layer) continue;
    std::string known;
    std::size_t count = 0;
    for (const auto& [rule, choice] : choices_)
      if (rule.kind == rules_[i].kind && ++count <= most_listed)
        known += (count > 1 ? ", " : "") + excerpt(rule.name);
    omissions.add(Loss::floors, file_, "",
                  fmt::format("{} takes nothing, since no {} has that {}{}{}", flag_for(rules_[i], flag),
                              thing, name_of(rules_[i].kind), count == 0 ? "" : "; they have " + known,
                              count > most_listed ? " and more" : ""),
                  limits::cells);  // the user's own slip comes first
  }
}

}  // namespace sat
