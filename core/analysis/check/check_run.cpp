#include "core/analysis/check/check_run.hpp"

#include <fmt/format.h>

#include <ranges>

#include "core/analysis/check/conventions.hpp"
#include "core/analysis/check/move_run.hpp"
#include "core/analysis/naming/innocence.hpp"
#include "core/evidence/skin.hpp"
#include "core/support/parallel.hpp"

namespace sat::check {
namespace {

// More would only slow the search for a model.
constexpr std::size_t most_evidence = 4000;
// The second round: like those that went wrong, and to part two faults that fit equally.
constexpr std::size_t fresh_questions = 300;
constexpr std::size_t parting_questions = 40;
constexpr std::size_t tried_for_parting = 3000;
constexpr std::size_t spread_questions = 120;
constexpr std::size_t fewest_for_a_routine = 5;  // right answers, to say that it is free of a fault

// A wrapper that swaps its arguments reverses the normals of one order only, so the order is told.
std::string places_text(const std::set<naming::Routine>& routines) {
  std::vector<std::string> places;
  places.reserve(routines.size());
  for (const naming::Routine& routine : routines)
    places.push_back(routine.a == routine.b
                         ? "for " + routine.name()
                         : fmt::format("when A is a {} and B a {}", name_of(routine.a), name_of(routine.b)));
  return naming::listed(places);
}

Question spread_out(Question question, std::size_t turn) {
  const int axis = static_cast<int>(turn % 2);
  const double reach = bounds_of(question.a).size()[axis] + bounds_of(question.b).size()[axis];
  Vec2 shift{};
  shift[axis] = reach * (turn % 4 < 2 ? 0.75 : -0.75) * static_cast<double>(1 + turn / 4 % 4);
  question.b = transformed(question.b, {shift});
  question.family = Family::random;
  return question;
}

Trouble trouble_in(const Reply& reply, Mistake mistake) {
  switch (reply.kind) {
    case Reply::Kind::hang: return Trouble::hang;
    case Reply::Kind::crash: return Trouble::crash;
    case Reply::Kind::error: return Trouble::error;
    case Reply::Kind::malformed: return Trouble::malformed;
    default: break;
  }
  const Claim& claim = reply.claim;
  const bool finite = std::isfinite(length(claim.normal.value_or(Vec2{})) + claim.depth.value_or(0) +
                                    claim.fraction.value_or(0) + length(claim.point.value_or(Vec2{})));
  return mistake >= Mistake::wrong_normal && !finite ? Trouble::not_a_number
                                                     : *from_name<Trouble>(name_of(mistake));
}

}  // namespace

Report run(ProgramUnderTest& program, const Options& options, FunctionRef<void(double)> progress) {
  Options others = options;
  const bool asks_moves = others.questions.forms.erase(QueryForm::move) > 0;
  const double before_moves = static_cast<double>(others.questions.forms.size()) /
                              static_cast<double>(options.questions.forms.size());
  Report report;
  if (!others.questions.forms.empty()) {
    const auto first_part = [&](double share) { progress(share * before_moves); };
    report = Run(program, others, first_part).run();
  }
  if (asks_moves)
    check_moves(program, options, report,
                [&](double share) { progress(before_moves + share * (1 - before_moves)); });
  return report;
}

Report Run::run() {
  ask_first_round();
  explain();
  const std::optional<Finding> flipped = undo_flipped_normals();
  ask_second_round();
  if (explanation_->reshapes()) ask_further_off();
  progress_(0.8);

  runner_.begin_follow_up();
  excuse_distant_rounding();
  acquit();
  for (const faults::FaultRetest& cure : faults::all_retests()) retest(cure);
  progress_(0.9);

  std::vector<Finding> findings = gather_findings();
  if (flipped) findings.insert(findings.begin(), *flipped);
  for (Finding& finding : findings) {
    const bool is_ignored = finding.fault && options_.ignored.contains(*finding.fault);
    (is_ignored ? report_.ignored : report_.findings).push_back(std::move(finding));
  }
  tally();
  return report_;
}

void Run::ask_first_round() {
  const std::size_t count = options_.questions.count;
  const auto share = [&](std::size_t asked) {
    return 0.6 * static_cast<double>(asked) / static_cast<double>(count * options_.questions.forms.size());
  };
  for (const QueryForm form : options_.questions.forms) {
    // In small steps at first, while the source learns what is skipped.
    for (std::size_t asked = 0; asked < count;) {
      const std::size_t step = std::min(count - asked, 16 + asked / 3);
      ask(source_.draw(form, step), share(cases_.size()), share(cases_.size() + step));
      asked += step;
    }
  }
  first_round_ = cases_.size();
  examine_all(0);
  inside_rules_ =
      inside_rules_in(observations([](const Case& item) { return item.answered(); }), options_.tolerance);
  if (!inside_rules_.empty()) examine_all(0);
}

void Run::ask(const std::vector<Question>& questions, double from, double to) {
  const std::size_t first = cases_.size();
  for (const Question& question : questions) cases_.push_back({question});
  runner_.ask(questions, [&](std::size_t i, const Reply& reply) {
    cases_[first + i].reply = reply;
    source_.hear(questions[i], reply.kind == Reply::Kind::skip);
    progress_(from + (to - from) * static_cast<double>(i) / static_cast<double>(questions.size()));
    return true;
  });
}

Run::Case Run::examine(const Question& question, const Reply& reply) const {
  Case item{question, reply};
  if (!item.replied()) return item;
  Claim claim = reply.claim;
  if (claim.normal && reversed_.contains(routine_of(question).as_written()))
    claim.normal = Vec2{} - *claim.normal;
  const auto rule = inside_rules_.find(class_of(question.b));
  item.seen = observe(question.query(), claim, options_.tolerance,
                      rule != inside_rules_.end() ? rule->second : InsideRule::hits_at_start);
  if (!item.answered()) item.seen.mistake = Mistake::none;
  item.trouble = trouble_in(reply, item.seen.mistake);
  item.seen.excusable =
      naming::fits_a_skin(item.seen, widest_skin({})) || naming::fits_a_face_bias(item.seen);
  if (explanation_ && item.seen.wrong()) item.blame = explanation_->blame(item.seen);
  return item;
}

void Run::examine_all(std::size_t from) {
  parallel_for(0, cases_.size() - from, [&](std::size_t offset) {
    const std::size_t i = from + offset;
    Case item = examine(cases_[i].question, cases_[i].reply);
    item.flipped = cases_[i].flipped;
    item.seen.episode = i;
    item.seen.held_out = i >= first_round_;
    cases_[i] = std::move(item);
  });
}

std::vector<const Observation*> Run::observations(FunctionRef<bool(const Case&)> wanted) const {
  std::vector<const Observation*> found;
  for (const Case& item : cases_)
    if (wanted(item)) found.push_back(&item.seen);
  return found;
}

void Run::explain() {
  // Far out, rounding would blur the evidence.
  std::map<naming::Routine, std::vector<const Observation*>> by_routine;
  for (const Case& item : cases_)
    if (item.answered() && !is_far_out(item.question.a, item.question.b))
      by_routine[naming::routine_of(item.seen)].push_back(&item.seen);
  std::vector<const Observation*> evidence;
  for (const auto& entry : by_routine)
    std::ranges::copy(naming::thinned(entry.second, most_evidence), std::back_inserter(evidence));
  explanation_ = std::make_unique<naming::Explanation>(evidence, explanation_.get());
  parallel_for(0, cases_.size(), [&](std::size_t i) {
    if (cases_[i].seen.wrong()) cases_[i].blame = explanation_->blame(cases_[i].seen);
  });
}

// Flipped normals hide any other mistake of sign, since the two cancel. So that finding is made
// first, and the rest of the check reads those normals the program's way.
std::optional<Finding> Run::undo_flipped_normals() {
  const Fault flip =
      *std::ranges::find_if(faults::all(), [](Fault fault) { return faults::entry(fault).reverses_normals; });
  const std::optional<std::size_t> place = explanation_->place_of(flip);
  if (!place) return std::nullopt;
  Cases blamed;
  for (Case& item : cases_) {
    item.flipped = std::ranges::count(item.blame.causes, *place) > 0;
    if (item.flipped) blamed.push_back(&item);
  }
  if (blamed.empty()) return std::nullopt;
  Finding finding = finding_from(explanation_->causes()[*place], blamed);

  reversed_ = explanation_->routines_showing(*place);
  const auto shows_a_right_normal = [this](const Case& item) {
    const Observation& seen = item.seen;
    return item.answered() && seen.claim.normal && !seen.wrong() && !seen.truth.marginal &&
           !seen.truth.concave && item.question.family == Family::random &&
           !reversed_.contains(naming::routine_of(seen));
  };
  if (observations(shows_a_right_normal).size() >= fewest_for_a_routine) {
    finding.fitted = "but only " + places_text(reversed_);
    finding.may_be_meant = false;
  }
  explanation_.reset();
  examine_all(0);
  explain();
  return finding;
}

// Fresh answers test the values that were fitted, settle ties, and give a rare bug enough cases.
void Run::ask_second_round() {
  std::vector<const Question*> wrong;
  bool is_settled = !explanation_->has_rivals() && !explanation_->has_fitted_numbers();
  for (const Case& item : cases_) {
    if (!item.seen.wrong() || is_far_out(item.question.a, item.question.b)) continue;
    wrong.push_back(&item.question);
    is_settled = is_settled && item.blame.complete;
  }
  if (is_settled || wrong.empty()) return;

  const auto like_a_wrong_one = [&](std::size_t i) {
    return source_.another_like(*wrong[i * 7919 % wrong.size()]);
  };
  std::vector<Question> questions;
  const std::size_t fresh = std::min(fresh_questions, options_.questions.count);
  questions.reserve(fresh + parting_questions);
  for (std::size_t i = 0; i < fresh; ++i) questions.push_back(like_a_wrong_one(i));
  for (std::size_t i = 0; explanation_->has_rivals() && i < tried_for_parting; ++i) {
    Question question = like_a_wrong_one(i);
    if (explanation_->parts_rivals(examine(question, {Reply::Kind::answer}).seen))
      questions.push_back(std::move(question));
    if (questions.size() == fresh + parting_questions) break;
  }
  ask(questions, 0.65, 0.75);
  examine_all(first_round_);
  explain();
}

// A shape that seems moved or resized may have lost a side altogether, which shows only further off.
void Run::ask_further_off() {
  std::vector<const Question*> wrong;
  for (const Case& item : cases_)
    if (item.blame.complete && item.question.form == QueryForm::pair &&
        !is_far_out(item.question.a, item.question.b))
      wrong.push_back(&item.question);
  std::vector<Question> questions;
  for (std::size_t i = 0; i < spread_questions && !wrong.empty(); ++i)
    questions.push_back(spread_out(*wrong[i * 7919 % wrong.size()], i));
  const std::size_t first = cases_.size();
  ask(questions, 0.75, 0.8);
  examine_all(first);
  if (std::ranges::any_of(cases_ | std::views::drop(first), &Case::open)) explain();
}

void Run::acquit() {
  const auto excuse = [this](const std::optional<naming::Acquittal>& acquittal) {
    if (!acquittal) return;
    for (const Observation* seen : acquittal->cases) cases_[seen->episode].excused = true;
    report_.conventions.push_back(acquittal->note);
  };
  const auto is_open = [](const Case& item) { return item.open() && item.answered(); };
  excuse(naming::acquit_by_skin(observations(is_open), widest_skin({})));
  excuse(naming::acquit_by_face_bias(observations(is_open)));
}

void Run::tally() {
  for (const Case& item : cases_) {
    for (Report::Tally* tally : {&report_.total, &report_.families[item.question.family],
                                 &report_.routines[routine_of(item.question).in_either_order()]}) {
      tally->answered += item.answered() ? 1U : 0U;
      tally->skipped += item.reply.kind == Reply::Kind::skip ? 1U : 0U;
      tally->not_asked += item.reply.kind == Reply::Kind::not_asked ? 1U : 0U;
      tally->wrong += (item.trouble != Trouble::none && !item.excused) || item.flipped ? 1U : 0U;
    }
    if (item.question.form != QueryForm::pair) continue;
    const Claim& claim = item.reply.claim;
    if (item.answered() && claim.colliding && !(claim.normal && claim.depth)) ++report_.bare_hits;
    report_.gave_normals = report_.gave_normals || claim.normal;
    report_.gave_depths = report_.gave_depths || claim.depth;
  }
  const auto is_touching = [](const Case& item) {
    return item.answered() && item.question.family == Family::touching;
  };
  const std::vector<const Observation*> touching = observations(is_touching);
  for (const std::string& note : {touching_note(touching), end_on_note(touching), inside_note(inside_rules_)})
    if (!note.empty()) report_.conventions.push_back(note);
}

}  // namespace sat::check
