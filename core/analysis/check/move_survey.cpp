#include "core/analysis/check/move_survey.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sat::check {
namespace {

using moves::Layout;

// Each as often as it is listed.
constexpr std::array tile_layouts{
    Layout::open,     Layout::open,         Layout::wall,      Layout::wall,         Layout::slide,
    Layout::slide,    Layout::slide,        Layout::slide,     Layout::inner_corner, Layout::inner_corner,
    Layout::corridor, Layout::outer_corner, Layout::thin_wall, Layout::long_move,    Layout::uneven};
constexpr std::array ledge_layouts{Layout::landing, Layout::landing, Layout::rising, Layout::from_the_side,
                                   Layout::within_ledge};

Question question_of(const MoveSurvey::Kind& kind, MoveQuery query) {
  const Family family = kind.solid_side != 0               ? Family::ledges
                        : kind.obstacle == ShapeClass::box ? Family::tiles
                                                           : Family::slopes;
  Question question{std::move(query.a), query.obstacles[0].shape, family, QueryForm::move, query.move};
  question.obstacles = std::move(query.obstacles);
  return question;
}

}  // namespace

MoveSurvey::MoveSurvey(ProgramUnderTest& program, const Options& options, FunctionRef<void(double)> progress)
    : runner_(program),
      options_(options),
      progress_(progress),
      random_(options.questions.seed),
      // A room is several times the work of a pair.
      count_((options.questions.count + 1) / 2) {
  constexpr double usual_size = 16;
  const double extra =
      options.tolerance.margin + std::max(options.tolerance.relative * usual_size - allowance_.overlap, 0.0);
  allowance_.gap += extra;
  allowance_.overlap += std::min(extra, 2.0);  // any more, and a thin wall would hold nothing
}

void MoveSurvey::run() {
  find_shapes();
  if (!kinds_.empty() && kinds_[0].obstacle == ShapeClass::box) {
    learn_rest_and_rounding();
    learn_ledges();
  }
  // The plainest kind gets more than half, and ledges twice the share of the others.
  std::vector<Kind> others;
  for (std::size_t i = 1; i < kinds_.size(); ++i)
    others.insert(others.end(), kinds_[i].solid_side != 0 ? 2 : 1, kinds_[i]);
  const double share_of_others = std::min(0.45, 0.06 * static_cast<double>(others.size()));
  for (std::size_t i = cases_.size(); i < count_ && !kinds_.empty(); ++i)
    plan_any(random_.chance(share_of_others) ? others[random_.bits() % others.size()] : kinds_[0]);
  ask_planned();
  excuse_stand_ins();
  runner_.begin_follow_up();
}

void MoveSurvey::plan(Kind kind, Layout layout, std::size_t count, bool whole_room, bool whole_move) {
  const moves::RoomPlan room{layout,
                             kind.mover,
                             kind.obstacle,
                             whole_room,
                             whole_move,
                             allowance_.skin,
                             static_cast<double>(kind.solid_side)};
  for (std::size_t tries = 20 * count; count > 0 && tries > 0; --tries) {
    MoveQuery query = moves::make_room(room, random_);
    if (!moves::is_fair(query, allowance_)) continue;
    cases_.push_back({kind, layout, question_of(kind, std::move(query))});
    --count;
  }
}

void MoveSurvey::plan_any(Kind kind) {
  Layout layout = Layout::lone_shape;
  if (kind.solid_side != 0)
    layout = ledge_layouts[random_.bits() % ledge_layouts.size()];
  else if (kind.obstacle == ShapeClass::box)
    layout = tile_layouts[random_.bits() % tile_layouts.size()];
  const bool whole_room = whole_pixels_ || random_.chance(0.6);
  plan(kind, layout, 1, whole_room, whole_pixels_ || (whole_room && random_.chance(0.7)));
}

void MoveSurvey::ask_planned() {
  std::vector<Question> questions;
  for (std::size_t i = asked_; i < cases_.size(); ++i) questions.push_back(cases_[i].question);
  runner_.ask(questions, [&](std::size_t i, const Reply& reply) {
    cases_[asked_ + i].reply = reply;
    judge(cases_[asked_ + i]);
    progress_(0.8 * std::min(1.0, static_cast<double>(asked_ + i) / static_cast<double>(count_)));
    return true;
  });
  asked_ = cases_.size();
}

void MoveSurvey::judge(Case& item) const {
  const std::optional<Vec2>& moved = item.reply.claim.moved;
  if (moved && is_finite(*moved)) item.trial.emplace(item.question.move_query(), *moved, allowance_);
}

MoveSurvey::Case MoveSurvey::ask_again(const Case& like, const MoveQuery& query) {
  Case item{like.kind, like.layout, question_of(like.kind, query)};
  runner_.ask({&item.question, 1}, [&](std::size_t /*index*/, const Reply& reply) {
    item.reply = reply;
    return true;
  });
  progress_(0.9);
  judge(item);
  return item;
}

std::vector<const moves::Trial*> MoveSurvey::trials(Kind kind, std::optional<Layout> layout) const {
  std::vector<const moves::Trial*> found;
  for (const Case& item : cases_)
    if (item.trial && item.kind == kind && item.layout == layout.value_or(item.layout))
      found.push_back(&*item.trial);
  return found;
}

void MoveSurvey::give_up(Kind kind) {
  std::erase(kinds_, kind);
  for (Case& item : cases_) item.excused = item.excused || item.kind == kind;
}

void MoveSurvey::find_shapes() {
  const QuestionOptions& wanted = options_.questions;
  const auto allows = [&](ShapeClass shape) {
    return wanted.allows(shape) || (shape == ShapeClass::box && wanted.allows(ShapeClass::polygon));
  };
  std::vector<Kind> offered;
  for (const ShapeClass obstacle : all_values<ShapeClass>())
    for (const ShapeClass mover :
         {ShapeClass::box, ShapeClass::circle, ShapeClass::capsule, ShapeClass::polygon})
      if (obstacle != ShapeClass::chain && allows(mover) && allows(obstacle) &&
          (obstacle == ShapeClass::box || mover == ShapeClass::box || mover == ShapeClass::circle ||
           mover == obstacle))
        offered.push_back({mover, obstacle});
  if (offered.empty()) notes_.emplace_back("No move was asked, as a mover must be a shape with some area.");

  bool fails_on_others = false;
  for (const Kind kind : offered) {
    const std::size_t first = cases_.size();
    plan(kind, kind.obstacle == ShapeClass::box ? Layout::head_on : Layout::lone_shape, 2, true, true);
    ask_planned();
    if (!trials(kind).empty()) {
      kinds_.push_back(kind);
    } else if (!kinds_.empty()) {
      fails_on_others = fails_on_others || (first < cases_.size() && cases_[first].failed());
      give_up(kind);
    }
  }
  // Shapes that were tried before the first that it takes.
  for (Case& item : cases_) item.excused = item.excused || (!kinds_.empty() && trials(item.kind).empty());
  if (fails_on_others)
    notes_.emplace_back(
        R"(The program fails on moves with some shapes, which were left out. It should answer {"id": ..., )"
        R"("skip": true} for those, or be run with --shapes.)");
}

void MoveSurvey::learn_rest_and_rounding() {
  const Kind kind = kinds_[0];
  plan(kind, Layout::head_on, 48, true, true);
  const std::size_t first_fraction = cases_.size();
  plan(kind, Layout::open, 32, true, false);
  plan(kind, Layout::open, 8, false, false);
  ask_planned();
  gaps_ = moves::gaps_in(trials(kind, Layout::head_on));
  if (gaps_) allowance_ = moves::allowance_for(*gaps_, allowance_);
  if (allowance_.skin > 0)
    notes_.push_back(fmt::format("The mover stops up to {:.2g} short of a surface. That is taken for a skin.",
                                 std::max({gaps_->lower.x, gaps_->lower.y, gaps_->upper.x, gaps_->upper.y})));
  for (Case& item : cases_) judge(item);

  const std::optional<std::string_view> rounding = moves::rounding_in(trials(kind, Layout::open));
  whole_pixels_ = rounding || trials(kind, Layout::open).empty();
  if (!rounding) return;
  for (std::size_t i = first_fraction; i < cases_.size(); ++i) cases_[i].excused = true;
  notes_.push_back(
      fmt::format("The mover works in whole pixels, and rounds a move {}, so it was judged only on whole "
                  "numbers. The game "
                  "must carry the remainder to the next frame, or slow moves are lost.",
                  *rounding));
}

void MoveSurvey::learn_ledges() {
  const std::array<Kind, 2> sides{Kind{kinds_[0].mover, ShapeClass::box, 1},
                                  {kinds_[0].mover, ShapeClass::box, -1}};
  for (const Kind side : sides) {
    plan(side, Layout::rising, 6, true, true);
    plan(side, Layout::landing, 10, true, true);
  }
  ask_planned();
  const auto caught = [&](Kind side) { return moves::share_caught(trials(side, Layout::landing)); };
  std::vector<Kind> taken;
  for (const Kind side : sides) {
    const bool is_unknown = caught(side) == 0 && caught(side == sides[0] ? sides[1] : sides[0]) > 0.5;
    if (trials(side).empty() || is_unknown || moves::blocks_from_below(trials(side, Layout::rising)))
      give_up(side);
    else
      taken.push_back(side);
  }
  kinds_.insert(kinds_.begin() + 1, taken.begin(), taken.end());
  if (taken.size() == 1)
    notes_.push_back(fmt::format(R"(The mover takes only a "one_way" of [0, {}], so no other was judged.)",
                                 taken[0].solid_side));
  else if (taken.empty() && trials(sides[0]).empty() && trials(sides[1]).empty())
    notes_.emplace_back(
        R"(The program answered no move with a "one_way" obstacle, so ledges were not tested.)");
  else if (taken.empty())
    notes_.emplace_back(
        R"(The mover ignores "one_way": a ledge stops it from the open side. So ledges were not judged.)");
}

void MoveSurvey::excuse_stand_ins() {
  std::set<std::string_view> ways;
  for (const Kind kind : std::vector(kinds_)) {
    if (kind.mover == ShapeClass::box && kind.obstacle == ShapeClass::box) continue;
    const auto way = kind == kinds_[0] ? std::nullopt : moves::stand_in_for_shapes(trials(kind), allowance_);
    if (!way) continue;
    ways.insert(*way);
    give_up(kind);
  }
  for (const std::string_view way : ways)
    notes_.push_back(fmt::format(
        "The mover knows only boxes: given some other shapes, it {}. Those moves were not judged.", way));
}

}  // namespace sat::check
