// From judged and explained cases to a short, ordered list with an example for each.
#include "core/analysis/check/check_run.hpp"
#include "core/analysis/check/shrink.hpp"

namespace sat::check {

std::vector<Finding> Run::gather_findings(const std::optional<Finding>& flipped) {
  std::map<Fault, std::vector<Case*>> by_fault;
  std::map<Trouble, std::vector<Case*>> unexplained;
  for (Case& item : cases_) {
    if (item.trouble == Trouble::none || item.excused) continue;
    if (item.cure != nullptr) {
      by_fault[item.cure->fault].push_back(&item);
      continue;
    }
    for (const Fault fault : item.blame.faults) by_fault[fault].push_back(&item);
    if (item.open()) unexplained[item.trouble].push_back(&item);
  }

  std::vector<Finding> findings;
  if (flipped) findings.push_back(*flipped);
  std::size_t named = flipped ? flipped->count : 0;
  for (const auto& [fault, cases] : by_fault) {
    findings.push_back(finding_from(fault, cases));
    named += cases.size();
  }
  for (const auto& [trouble, cases] : unexplained) findings.push_back(finding_from(std::nullopt, cases));

  // A few stray errors matter less than a named bug, and so does what is often a choice.
  const auto rank = [named](const Finding& finding) {
    if (!finding.fault) return finding.count > named ? 0 : 3;
    return faults::entry(*finding.fault).check.often_deliberate ? 2 : 1;
  };
  std::stable_sort(findings.begin(), findings.end(), [&](const Finding& p, const Finding& q) {
    return rank(p) != rank(q) ? rank(p) < rank(q) : p.count > q.count;
  });
  return findings;
}

Finding Run::finding_from(std::optional<Fault> fault, std::vector<Case*> cases) {
  Finding finding{fault, fault ? attribution_->candidates(*fault) : std::vector<Fault>{}, cases.size()};
  for (const Case* item : cases) {
    if (item->cure != nullptr) finding.cure = item->cure->retest.change;
    if (item->cure == nullptr && fault) ++finding.replayed;
  }
  if (!fault) finding.cure = clue_for(cases);

  // The best example shows this fault and no other. Shrinking can get stuck, so start from a few.
  const auto unfitness = [fault](const Case& item) {
    const bool alone =
        !fault || item.cure != nullptr || (item.blame.complete && item.blame.faults.size() == 1);
    const bool vivid = item.trouble == Trouble::missed || item.trouble == Trouble::phantom;
    // In clutter_of's units: a second fault outweighs any shape, and a wrong verdict is worth four vertices.
    return clutter_of(item.question) + (alone ? 0 : 1e4) + (vivid ? 0 : 450);
  };
  std::vector<std::pair<double, const Case*>> order;
  order.reserve(cases.size());
  for (const Case* item : cases) order.emplace_back(unfitness(*item), item);
  std::sort(order.begin(), order.end());
  Case best = shrunk(*order[0].second, fault);
  for (std::size_t i = 1; i < std::min<std::size_t>(order.size(), 3) && !best.reply.failed(); ++i)
    if (Case other = shrunk(*order[i].second, fault); unfitness(other) < unfitness(best))
      best = std::move(other);
  finding.example = static_cast<const Example&>(best);
  return finding;
}

std::string_view Run::clue_for(std::span<Case* const> cases) {
  if (cases.size() < 3 || cases[0]->trouble == Trouble::hang) return {};
  // Enough to see three in four come right, and fewer where each costs a restart.
  cases = cases.first(std::min<std::size_t>(cases.size(), cases[0]->reply.failed() ? 3 : 20));
  const auto helps = [&](Question (*vary)(const Question&)) {
    std::vector<Question> varied;
    for (const Case* item : cases) varied.push_back(vary(item->question));
    return cured_among(cases, varied).size() * 4 >= cases.size() * 3;
  };
  if (helps([](const Question& q) { return q; }))
    return "the very same pair is asked again, so the program keeps some state, or is random";
  if (helps([](const Question& q) { return Question{q.b, q.a, q.family}; })) return "A and B are swapped";
  if (helps([](const Question& q) { return rescaled(q, 1, -q.bounds().center()); }))
    return "the pair is moved to the origin";
  return {};
}

Run::Case Run::shrunk(Case example, std::optional<Fault> fault) {
  if (example.trouble == Trouble::hang) return example;
  // Each crash costs a restart.
  int questions_left = example.trouble == Trouble::crash ? 150 : 400;
  for (bool moved = true; moved && questions_left > 0;) {
    progress_(0.95);
    std::vector<Question> simpler = simpler_questions(example.question);
    std::erase_if(simpler, [&](const Question& question) {
      if (example.cure != nullptr)
        return !retested(question, example.cure->retest) || is_beyond_range(question);
      return fault && !attribution_->would_fail({question.a, {}}, {question.b, {}});
    });
    moved = false;
    runner_.ask(simpler, [&](std::size_t i, const Reply& reply) {
      Case next = examine(simpler[i], reply);
      moved = shows_the_same(next, example, fault);
      if (moved) example = std::move(next);
      return --questions_left > 0 && !moved;
    });
  }
  return example;
}

bool Run::shows_the_same(Case& simpler, const Case& example, std::optional<Fault> fault) {
  if (simpler.trouble != example.trouble) return false;
  // Round numbers often touch exactly, and a reader would take that for the cause.
  const auto touches = [](const Case& item) { return item.expected.depth + item.expected.distance == 0; };
  if (touches(simpler) && !touches(example)) return false;
  if (!fault) return simpler.open() && simpler.blame.faults.size() <= example.blame.faults.size();
  if (example.cure == nullptr)
    return simpler.blame.complete == example.blame.complete && simpler.blame.faults == example.blame.faults;
  simpler.cure = example.cure;
  Case* const only = &simpler;
  return !simpler.blame.complete &&
         !cured_among({&only, 1}, {*retested(simpler.question, example.cure->retest)}).empty();
}

}  // namespace sat::check
