// From answered moves to findings. The plainest moves come first, since a mistake there spoils the rest.
#include "core/analysis/check/move_run.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/check/move_survey.hpp"
#include "core/analysis/moves/pattern.hpp"
#include "core/analysis/moves/proof.hpp"
#include "core/analysis/moves/simpler_moves.hpp"

namespace sat::check {
namespace {

class MoveReview {
 public:
  MoveReview(MoveSurvey& survey, Report& report) : survey_(survey), report_(report) {}

  std::vector<Finding> findings() {
    gather_failures();
    const std::vector<MoveSurvey::Kind>& kinds = survey_.kinds();
    if (!kinds.empty()) {
      const auto is_plain = [&](const Case& item) { return item.kind == kinds[0]; };
      const auto is_ledge = [](const Case& item) { return item.kind.solid_side != 0; };
      const auto is_fast = [](const Case& item) { return moves::is_fast(item.layout); };
      review(Stage::short_moves, [&](const Case& item) { return is_plain(item) && !is_fast(item); });
      review(Stage::ledges, is_ledge);
      for (const MoveSurvey::Kind& kind : kinds)
        if (kind != kinds[0] && kind.solid_side == 0)
          review(Stage::short_moves, [&](const Case& item) { return item.kind == kind && !is_fast(item); });
      review(Stage::fast_moves, [&](const Case& item) { return is_plain(item) && is_fast(item); });
      review(Stage::fast_moves, [&](const Case& item) { return !is_plain(item) && is_fast(item); });
    }
    if (side_effects_ > 0)
      report_.conventions.push_back(fmt::format(
          "{} more wrong move{} may be a side effect of what was found. Mend that, and check again.",
          side_effects_, side_effects_ == 1 ? "" : "s"));
    std::vector<Finding> found;
    found.reserve(groups_.size());
    for (const Group& group : groups_) found.push_back({group.cause, group.cases.size(), example_of(group)});
    return found;
  }

 private:
  using Case = MoveSurvey::Case;
  using Cases = std::vector<const Case*>;
  using Stage = moves::Stage;

  // The cases of one finding.
  struct Group {
    naming::Cause cause;
    std::optional<moves::Model> model;
    Cases cases;
  };

  static Trouble trouble_of(const Case& item) {
    switch (item.reply.kind) {
      case Reply::Kind::hang: return Trouble::hang;
      case Reply::Kind::crash: return Trouble::crash;
      case Reply::Kind::error: return Trouble::error;
      case Reply::Kind::malformed: return Trouble::malformed;
      case Reply::Kind::answer:
        return item.trial ? *from_name<Trouble>(name_of(item.trial->breach)) : Trouble::not_a_number;
      default: return Trouble::none;
    }
  }

  static std::vector<const moves::Trial*> trials_of(const Cases& cases) {
    std::vector<const moves::Trial*> trials;
    trials.reserve(cases.size());
    for (const Case* item : cases) trials.push_back(&*item->trial);
    return trials;
  }

  static bool has_seams(const MoveQuery& query) { return moves::without_seams(query) != query; }

  void gather_failures() {
    std::map<Trouble, Cases> failures;
    for (const Case& item : survey_.cases())
      if (item.wrong() && item.failed()) failures[trouble_of(item)].push_back(&item);
    for (auto& [trouble, cases] : failures) {
      // Only the room matters to the pattern, so these stand as if they had been answered.
      std::deque<moves::Trial> stand_ins;
      std::vector<const moves::Trial*> wrong;
      std::vector<const moves::Trial*> all;
      for (const Case* item : cases)
        wrong.push_back(&stand_ins.emplace_back(item->question.move_query(), Vec2{NAN}, survey_.allowance()));
      for (const Case& item : survey_.cases())
        if (item.trial && !item.excused) all.push_back(&*item.trial);
      all.insert(all.end(), wrong.begin(), wrong.end());
      groups_.push_back({{.pattern = moves::pattern_of(wrong, all)}, {}, std::move(cases)});
    }
  }

  // Moves the cases that the group's model predicts into it.
  void claim(Group& group, Cases& open) const {
    if (!group.model) return;
    std::erase_if(open, [&](const Case* item) {
      const moves::Forecast forecast = group.model->forecast(*item->trial, survey_.allowance());
      const bool is_its = forecast.matches || !forecast.known;
      if (is_its) group.cases.push_back(item);
      return is_its;
    });
  }

  void review(Stage stage, FunctionRef<bool(const Case&)> belongs) {
    Cases all;
    Cases open;
    for (const Case& item : survey_.cases()) {
      if (!item.trial || item.excused || !belongs(item)) continue;
      all.push_back(&item);
      if (item.wrong()) open.push_back(&item);
    }
    // A mover that is wrong in another way may tunnel too, so that is looked for before the others claim it.
    const bool tries_tunneling = stage == Stage::fast_moves && !tunnels_ && is_stopped_by_walls();
    if (!open.empty() && tries_tunneling) {
      Cases clear = all;
      std::erase_if(clear, [](const Case* item) { return !ends_past(*item); });
      const std::size_t before = open.size();
      explain(stage, clear, open);
      tunnels_ = open.size() < before;
    }
    for (Group& group : groups_) claim(group, open);
    if (open.empty()) return;

    // What is left of a stage is judged afresh only if nothing else could have spoilt it.
    const bool is_spoilt = spoilt_ || (stage == Stage::fast_moves && tunnels_);
    std::erase_if(all,
                  [&](const Case* item) { return item->wrong() && std::ranges::count(open, item) == 0; });
    const std::size_t wrong = open.size();
    naming::Cause unproven;
    const std::size_t known = groups_.size();
    if (stage == Stage::ledges ? is_stopped_by_walls() : stage == Stage::short_moves && !is_spoilt)
      unproven = explain(stage, all, open);
    if (!is_spoilt && groups_.size() == known) blame_seams(open);
    if (is_spoilt || groups_.size() > known) {
      side_effects_ += open.size();
    } else {
      naming::describe(unproven, moves::pattern_of(trials_of(open), trials_of(all)));
      groups_.push_back({std::move(unproven), {}, std::move(open)});
    }
    // A few odd answers cannot account for much else.
    spoilt_ = spoilt_ || (stage == Stage::short_moves && wrong * 100 > all.size());
  }

  // A mover that slow moves take into walls has a worse bug than tunneling, or than falling through a ledge.
  bool is_stopped_by_walls() const {
    double stopped = 0;
    double asked = 0;
    for (const Case& item : survey_.cases()) {
      if (!item.trial || item.layout != moves::Layout::head_on) continue;
      ++asked;
      stopped += length(item.trial->moved - item.question.travel) > 1 ? 1 : 0;
    }
    return stopped >= 0.9 * asked;
  }

  // Where a move ends inside, what happens next depends on much else.
  static bool ends_past(const Case& item) {
    return item.trial->rules.ends_clear() && item.trial->rules.is_blocked();
  }

  // If a model is proven, it gets a group. If not, this returns the faults that come near.
  naming::Cause explain(Stage stage, const Cases& all, Cases& open) {
    moves::Proof proof =
        moves::prove(moves::models_for(stage, survey_.gaps()), trials_of(all), survey_.allowance());
    if (!proof.model) return std::move(proof.cause);
    Group group{std::move(proof.cause), std::move(proof.model)};
    claim(group, open);
    if (!group.cause.fault)
      naming::describe(group.cause, moves::pattern_of(trials_of(group.cases), trials_of(all)));
    groups_.push_back(std::move(group));
    return {};
  }

  // However a mover is written, a seam is to blame if the move goes astray along the surface, and comes right
  // when the tiles are joined.
  void blame_seams(Cases& open) {
    constexpr std::size_t fewest = 6;
    constexpr std::size_t most_asked = 80;
    const auto is_symptom = [](const Case* item) {
      const moves::Trial& trial = *item->trial;
      const auto strays_on = [&](int axis) {
        return !trial.rules.has_face_across(axis) && std::abs(trial.moved[axis] - trial.expected[axis]) > 1;
      };
      return has_seams(trial.query) && (strays_on(0) || strays_on(1));
    };
    Cases at_seams;
    std::ranges::copy_if(open, std::back_inserter(at_seams), is_symptom);
    if (at_seams.size() < fewest || at_seams.size() * 5 < open.size() * 4) return;
    const Fault fault = faults::named("ghost-seam");
    Group group{
        {.fault = fault, .candidates = {fault}, .fitted = "its moves come right when the tiles are joined"}};
    naming::Evidence& evidence = group.cause.evidence;
    for (const Case* item : naming::thinned(at_seams, most_asked)) {
      const Case again = survey_.ask_again(*item, moves::without_seams(item->trial->query));
      const bool is_cured = again.trial && !again.wrong();
      ++(is_cured ? evidence.explained : evidence.contradicted);
      if (!is_cured) std::erase(at_seams, item);
    }
    if (evidence.explained < 9 * evidence.contradicted) return;
    std::erase_if(open, [&](const Case* item) { return std::ranges::count(at_seams, item) > 0; });
    group.cases = std::move(at_seams);
    groups_.push_back(std::move(group));
  }

  bool shows(const Group& group, const Case& item) const {
    if (group.model && !group.model->forecast(*item.trial, survey_.allowance()).matches) return false;
    return group.cause.fault != faults::named("ghost-seam") || has_seams(item.trial->query);
  }

  Case shrunk(const Group& group, Case example) {
    const Trouble trouble = trouble_of(example);
    int questions_left = trouble == Trouble::hang ? 0 : trouble == Trouble::crash ? 20 : 100;
    for (bool moved = true; moved;) {
      moved = false;
      for (const MoveQuery& query : moves::simpler_moves(example.question.move_query())) {
        if (!moves::is_fair(query, survey_.allowance()) || --questions_left < 0) continue;
        Case next = survey_.ask_again(example, query);
        moved = trouble_of(next) == trouble && shows(group, next);
        if (!moved) continue;
        example = std::move(next);
        break;
      }
    }
    return example;
  }

  Example example_of(const Group& group) {
    std::map<Trouble, std::size_t> counts;
    for (const Case* item : group.cases) ++counts[trouble_of(*item)];
    // The commonest symptom, on plain boxes, with few obstacles, and by a margin that can be seen.
    const auto unfitness = [&](const Case& item) {
      const bool is_faint = item.trial && length(item.trial->moved - item.trial->expected) < 3;
      return std::tuple(!shows(group, item), item.kind.routine() != group.cases[0]->kind.routine(),
                        -static_cast<double>(counts[trouble_of(item)]), is_faint,
                        item.question.obstacles.size());
    };
    std::vector<std::pair<decltype(unfitness(*group.cases[0])), std::size_t>> order;
    order.reserve(group.cases.size());
    for (std::size_t i = 0; i < group.cases.size(); ++i) order.emplace_back(unfitness(*group.cases[i]), i);
    std::ranges::sort(order);
    Case best = shrunk(group, *group.cases[order[0].second]);
    for (std::size_t i = 1; i < std::min<std::size_t>(order.size(), 4) && best.trial; ++i)
      if (Case other = shrunk(group, *group.cases[order[i].second]); unfitness(other) < unfitness(best))
        best = std::move(other);
    const Vec2 expected = moves::Trial(best.question.move_query(), {}, survey_.allowance()).expected;
    // Sweeping leaves rounding in the last digits.
    const auto tidy = [](double value) { return std::round(value * 1e9) / 1e9 + 0.0; };
    return {best.question, best.reply, {}, trouble_of(best), {tidy(expected.x), tidy(expected.y)}};
  }

  MoveSurvey& survey_;
  Report& report_;
  std::vector<Group> groups_;
  std::size_t side_effects_ = 0;
  bool spoilt_ = false;  // short moves go wrong

  bool tunnels_ = false;
};

}  // namespace

void check_moves(ProgramUnderTest& program, const Options& options, Report& report,
                 FunctionRef<void(double)> progress) {
  MoveSurvey survey(program, options, progress);
  survey.run();
  report.conventions.insert(report.conventions.end(), survey.notes().begin(), survey.notes().end());
  for (Finding& finding : MoveReview(survey, report).findings()) {
    const bool is_ignored = finding.fault && options.ignored.contains(*finding.fault);
    (is_ignored ? report.ignored : report.findings).push_back(std::move(finding));
  }
  for (const MoveSurvey::Case& item : survey.cases()) {
    for (Report::Tally* tally :
         {&report.total, &report.families[item.question.family], &report.routines[item.kind.routine()]}) {
      tally->answered += item.reply.kind == Reply::Kind::answer && !item.excused ? 1U : 0U;
      tally->skipped += item.reply.kind == Reply::Kind::skip ? 1U : 0U;
      tally->not_asked += item.reply.kind == Reply::Kind::not_asked && !item.excused ? 1U : 0U;
      tally->wrong += item.wrong() ? 1U : 0U;
    }
  }
}

}  // namespace sat::check
