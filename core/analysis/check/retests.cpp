// Asks about what is still unexplained again, with one thing changed.
#include "core/analysis/check/check_run.hpp"

namespace sat::check {
namespace {

double largest_coordinate(const Question& question) {
  const Aabb bounds = question.bounds();
  return std::max({-bounds.min.x, -bounds.min.y, bounds.max.x, bounds.max.y});
}

}  // namespace

std::optional<Question> retested(Question question, const faults::Retest& retest) {
  Query query = question.query();
  if (!retest.apply(query)) return std::nullopt;
  question.a = std::move(query.a.shape);
  question.b = std::move(query.b.shape);
  question.travel = query.travel;
  return question;
}

bool Run::is_beyond_range(const Question& question) const {
  return is_far_out(question.a, question.b) && largest_coordinate(question) > options_.questions.range;
}

// A case is cured if its retest gets another answer, which is right, or wrong only by faults already known.
// A second bug may still spoil the numbers of what was a crash or a miss.
Run::Cases Run::cured_among(std::span<Case* const> cases, const std::vector<Question>& varied) {
  Cases cured;
  runner_.ask(varied, [&](std::size_t i, const Reply& reply) {
    const Case next = examine(varied[i], reply);
    const auto is_of_numbers = [](Trouble trouble) {
      return trouble >= Trouble::wrong_normal && trouble <= Trouble::wrong_point;
    };
    const bool is_better = next.open() ? is_of_numbers(next.trouble) && !is_of_numbers(cases[i]->trouble)
                                       : next.trouble == Trouble::none ||
                                             reply.claim != cases[i]->reply.claim || !cases[i]->answered();
    if (next.answered() && is_better) cured.push_back(cases[i]);
    // Give up on a retest that has cured under a third, once enough have been tried to tell.
    return i < 8 || cured.size() * 3 > i;
  });
  return cured;
}

void Run::excuse_distant_rounding() {
  Cases distant;
  std::vector<Question> varied;
  for (Case& item : cases_) {
    if (!item.open() || !is_beyond_range(item.question)) continue;
    distant.push_back(&item);
    Question& moved = varied.emplace_back(item.question);
    recentre_pair(moved.a, moved.b);
  }
  // Any bug that depends on where the pair stands is cured in the same way, and shows nearer in too.
  const auto is_open_nearby = [](const Case& item) {
    return item.open() && !is_far_out(item.question.a, item.question.b);
  };
  if (static_cast<std::size_t>(std::ranges::count_if(cases_, is_open_nearby)) > distant.size()) {
    for (Case* item : distant) item->excused = true;
    return;
  }
  for (Case* item : cured_among(distant, varied)) {
    item->excused = true;
    const double reach = largest_coordinate(item->question);
    report_.nearest_rounded =
        report_.rounded_beyond_range++ == 0 ? reach : std::min(report_.nearest_rounded, reach);
  }
}

// A program that errs at random comes right on any second try. So its errors must also be far more common
// among questions with this trait than among like ones without it.
bool Run::errs_mostly_with_trait(const Cases& open, const faults::FaultRetest& cure) const {
  const faults::Retest& retest = cure.retest;
  bool is_beside_known_fault = false;
  std::set<naming::Routine> routines;
  std::set<Trouble> troubles;
  for (const Case* item : open) {
    routines.insert(routine_of(item->question));
    troubles.insert(item->trouble);
  }
  double with_trait = 0;
  double without_trait = 0;
  double open_without = 0;
  for (const Case& item : cases_) {
    if (!item.replied() || is_beyond_range(item.question) || !routines.contains(routine_of(item.question)))
      continue;
    const bool has_trait = retested(item.question, retest).has_value();
    (has_trait ? with_trait : without_trait) += 1;
    is_beside_known_fault =
        is_beside_known_fault || (has_trait && item.blame.complete && troubles.contains(item.trouble));
    if (!has_trait && item.open() && troubles.contains(item.trouble)) open_without += 1;
  }
  constexpr double few = 5;
  constexpr double far_more_common = 20;
  const auto count = static_cast<double>(open.size());
  if (!explanation_->place_of(cure.fault) && count < retest.least_share * with_trait) return false;
  // A few odd cases among those that a known fault spoils are more likely its own doing.
  if (is_beside_known_fault && !explanation_->place_of(cure.fault) && !retest.few_suffice &&
      count < 0.15 * with_trait)
    return false;
  if (open_without > 0 &&
      (count < few || count * without_trait < far_more_common * open_without * with_trait))
    return false;
  // Where the trait is common, as being wound one way is, a few errors may all happen to have it.
  return count >= few || with_trait <= without_trait / 4 || retest.few_suffice;
}

void Run::retest(const faults::FaultRetest& cure) {
  if (cure.retest.only_confirms && !explanation_->place_of(cure.fault)) return;
  Cases open;
  std::vector<Question> varied;
  for (Case& item : cases_) {
    if (!item.open() || is_beyond_range(item.question)) continue;
    if (item.answered() && cure.retest.is_symptom != nullptr && !cure.retest.is_symptom(item.reply.claim))
      continue;
    std::optional<Question> question = retested(item.question, cure.retest);
    if (!question) continue;
    open.push_back(&item);
    varied.push_back(std::move(*question));
  }
  if (open.empty() || !errs_mostly_with_trait(open, cure)) return;

  // Nearly all must come right: the rest may have a second cause.
  const Cases cured = cured_among(open, varied);
  if (cured.size() * 10 < open.size() * 8) return;
  for (Case* item : cured) item->cure = &cure;
  uncured_[&cure] = open.size() - cured.size();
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
    return "the very same question is asked again, so the program keeps some state, or is random";
  if (cases[0]->question.form == QueryForm::pair &&
      helps([](const Question& q) { return Question{q.b, q.a, q.family}; }))
    return "A and B are swapped";
  if (helps([](const Question& q) { return rescaled(q, 1, -q.bounds().center()); }))
    return "the shapes are moved to the origin";
  return {};
}

}  // namespace sat::check
