#include "core/analysis/check/check_run.hpp"

namespace sat::check {
namespace {

AnsweredPair answered_pair(const Example& example) {
  return {{example.question.a, {}}, {example.question.b, {}}, example.reply.claim};
}

double largest_coordinate(const Question& question) {
  const Aabb bounds = question.bounds();
  return std::max({-bounds.min.x, -bounds.min.y, bounds.max.x, bounds.max.y});
}

Trouble trouble_in(const Reply& reply, Mistake mistake) {
  switch (reply.kind) {
    case Reply::Kind::hang: return Trouble::hang;
    case Reply::Kind::crash: return Trouble::crash;
    case Reply::Kind::error: return Trouble::error;
    case Reply::Kind::malformed: return Trouble::malformed;
    case Reply::Kind::answer: break;
    default: return Trouble::none;
  }
  const bool finite =
      std::isfinite(length(reply.claim.normal.value_or(Vec2{})) + reply.claim.depth.value_or(0));
  switch (mistake) {
    case Mistake::missed: return Trouble::missed;
    case Mistake::phantom: return Trouble::phantom;
    case Mistake::wrong_normal: return finite ? Trouble::wrong_normal : Trouble::not_a_number;
    case Mistake::wrong_depth: return finite ? Trouble::wrong_depth : Trouble::not_a_number;
    default: return Trouble::none;
  }
}

}  // namespace

std::optional<Question> retested(Question question, const faults::Retest& retest) {
  return retest.apply(question.a, question.b) ? std::optional(std::move(question)) : std::nullopt;
}

Report run(ProgramUnderTest& program, const Options& options, FunctionRef<void(double)> progress) {
  return Run(program, options, progress).run();
}

Report Run::run() {
  ask_everything();

  runner_.begin_follow_up();
  attribute_faults();
  const std::optional<Finding> flipped = undo_flipped_normals();
  // The first round of questions counts for most of the progress, since it asks the most.
  progress_(0.8);

  excuse_distant_rounding();
  for (const faults::FaultRetest& retest : faults::all_retests()) ask_again(retest);
  progress_(0.9);
  report_.findings = gather_findings(flipped);

  for (const Case& item : cases_) {
    for (Report::Tally* tally : {&report_.total, &report_.families[item.question.family]}) {
      tally->answered += item.reply.kind == Reply::Kind::answer ? 1U : 0U;
      tally->skipped += item.reply.kind == Reply::Kind::skip ? 1U : 0U;
      tally->not_asked += item.reply.kind == Reply::Kind::not_asked ? 1U : 0U;
      tally->wrong += (item.trouble != Trouble::none && !item.excused) || item.flipped ? 1U : 0U;
    }
    report_.gave_normals = report_.gave_normals || item.reply.claim.normal;
    report_.gave_depths = report_.gave_depths || item.reply.claim.depth;
  }
  return report_;
}

void Run::ask_everything() {
  const std::vector<Question> questions = make_questions(options_.questions);
  std::vector<Reply> replies(questions.size());
  runner_.ask(questions, [&](std::size_t i, const Reply& reply) {
    replies[i] = reply;
    progress_(0.7 * static_cast<double>(i) / static_cast<double>(questions.size()));
    return true;
  });
  for (std::size_t i = 0; i < questions.size(); ++i) cases_.push_back(examine(questions[i], replies[i]));
}

void Run::attribute_faults() {
  // Far out, rounding would blur the evidence.
  std::vector<AnsweredPair> evidence;
  for (const Case& item : cases_)
    if (item.reply.kind == Reply::Kind::answer && !is_far_out(item.question.a, item.question.b))
      evidence.push_back(answered_pair(item));
  attribution_.emplace(evidence, options_.tolerance);
  for (Case& item : cases_)
    if (item.trouble != Trouble::none && !item.reply.failed())
      item.blame = attribution_->blame(answered_pair(item));
}

// Flipped normals hide any other mistake of sign, since the two cancel. So that finding is made
// first, and the rest of the check reads those normals the program's way.
std::optional<Finding> Run::undo_flipped_normals() {
  const auto reverses = [](Fault fault) { return faults::entry(fault).check.reverses_normals; };
  const Fault flip = *std::find_if(faults::all().begin(), faults::all().end(), reverses);
  std::vector<Case*> blamed;
  for (Case& item : cases_) {
    item.flipped = std::count(item.blame.faults.begin(), item.blame.faults.end(), flip) > 0;
    if (item.flipped) blamed.push_back(&item);
  }
  if (blamed.empty()) return std::nullopt;
  Finding finding = finding_from(flip, blamed);

  reversed_ = attribution_->kinds_showing(flip);
  attribution_.reset();
  for (Case& item : cases_) {
    const bool flipped = item.flipped;
    item = examine(item.question, item.reply);
    item.flipped = flipped;
  }
  attribute_faults();
  return finding;
}

Run::Case Run::examine(const Question& question, const Reply& reply) const {
  Case item{{question, reply}};
  if (reply.claim.normal && reversed_.contains(kinds_of(question.a, question.b)))
    item.reply.claim.normal = Vec2{} - *reply.claim.normal;
  const AnsweredPair pair = answered_pair(item);
  Judgement judgement = judge_claim(pair.a, pair.b, pair.claim, options_.tolerance);
  item.expected = std::move(judgement.expected);
  item.trouble = trouble_in(reply, judgement.mistake);
  if (attribution_ && item.trouble != Trouble::none && !reply.failed())
    item.blame = attribution_->blame(pair);
  return item;
}

bool Run::is_beyond_range(const Question& question) const {
  return is_far_out(question.a, question.b) && largest_coordinate(question) > options_.questions.range;
}

// A case is cured if its retest is answered rightly, or wrongly only by faults already known.
std::vector<Run::Case*> Run::cured_among(std::span<Case* const> cases, const std::vector<Question>& varied) {
  std::vector<Case*> cured;
  runner_.ask(varied, [&](std::size_t i, const Reply& reply) {
    if (reply.kind == Reply::Kind::answer && !examine(varied[i], reply).open()) cured.push_back(cases[i]);
    // Give up on a retest that has cured under a third, once enough have been tried to tell.
    return i < 8 || cured.size() * 3 > i;
  });
  return cured;
}

void Run::excuse_distant_rounding() {
  std::vector<Case*> distant;
  std::vector<Question> varied;
  for (Case& item : cases_) {
    if (!item.open() || !is_beyond_range(item.question)) continue;
    distant.push_back(&item);
    Question& moved = varied.emplace_back(item.question);
    recentre_pair(moved.a, moved.b);
  }
  for (Case* item : cured_among(distant, varied)) {
    item->excused = true;
    const double reach = largest_coordinate(item->question);
    report_.nearest_rounded =
        report_.rounded_beyond_range++ == 0 ? reach : std::min(report_.nearest_rounded, reach);
  }
}

void Run::ask_again(const faults::FaultRetest& cure) {
  const faults::Retest& retest = cure.retest;
  const auto relevant = [this](const Case& item) {
    return item.replied() && !item.excused && !is_beyond_range(item.question);
  };
  std::vector<Case*> open;
  std::vector<Question> varied;
  std::set<ShapeKinds> kinds;
  for (Case& item : cases_) {
    std::optional<Question> question =
        item.open() && relevant(item) ? retested(item.question, retest) : std::nullopt;
    if (!question) continue;
    open.push_back(&item);
    varied.push_back(std::move(*question));
    kinds.insert(kinds_of(item.question.a, item.question.b));
  }
  if (open.empty()) return;

  // A program that errs at random comes right on any second try. So its errors must also be far more
  // common among pairs with this trait than among like pairs without it.
  double with_trait = 0;
  double without_trait = 0;
  double open_without = 0;
  for (const Case& item : cases_) {
    if (!relevant(item) || !kinds.contains(kinds_of(item.question.a, item.question.b))) continue;
    const bool has_trait = retested(item.question, retest).has_value();
    (has_trait ? with_trait : without_trait) += 1;
    if (!has_trait && item.open()) open_without += 1;
  }
  constexpr double few = 5;
  constexpr double far_more_common = 5;
  const auto count = static_cast<double>(open.size());
  if (open_without > 0 &&
      (count < few || count * without_trait < far_more_common * open_without * with_trait))
    return;
  // Where the trait is common, as being wound one way is, a few errors may all happen to have it.
  if (count < few && with_trait > without_trait / 4 && !retest.few_suffice) return;

  // Seven in ten must come right: the rest may have a second cause.
  const std::vector<Case*> cured = cured_among(open, varied);
  if (cured.size() * 10 < open.size() * 7) return;
  for (Case* item : cured) item->cure = &cure;
}

}  // namespace sat::check
