#include "ui/inspector/case_study.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/faults/move_replay.hpp"
#include "render/inspector/answer_painter.hpp"
#include "render/inspector/move_painter.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::inspector {
namespace {

// In sizes of the picture. A wild answer must not shrink the shapes to a dot.
constexpr double farthest_framed_answer = 3;
constexpr double least_normal_difference = 0.02;  // about a degree

bool any_wrong(std::span<const AnswerRow> rows) { return std::ranges::any_of(rows, &AnswerRow::wrong); }

std::string time_in_words(std::optional<double> time) {
  return time ? fmt::format("t = {:.6g}", *time) : "never";
}

}  // namespace

CaseStudy::CaseStudy(PairCase given) : case_(std::move(given)), bounds_(bounds_of(case_.a)) {
  const PlacedShape a{case_.a, {}};
  const PlacedShape b{case_.b, {}};
  const Trace trace = trace_pair(a, b);
  at_rest_ = trace.answer;
  bounds_.include(bounds_of(case_.b));
  if (case_.ray) study_ray();
  if (case_.motion) study_motion();
  if (case_.move) study_move();
  if (is_about_a_hit()) return;
  bounds_.include(render::figure_bounds(trace));
  bounds_.include(bounds_of(transformed(case_.b, {at_rest_.normal * at_rest_.depth})));
  if (case_.got) theirs_ = {*case_.got, judge_claim(a, b, *case_.got).mistake};
}

void CaseStudy::study_ray() {
  if (const std::optional<RayCast> cast = cast_ray_at(*case_.ray, {case_.b, {}}, default_epsilon)) {
    hit_ = {.colliding = true, .normal = cast->normal, .fraction = cast->fraction, .point = cast->point};
    starts_inside_ = cast->inside;
  }
  const std::optional<Vec2> theirs = case_.got ? render::hit_point(*case_.ray, *case_.got) : std::nullopt;
  if (theirs && bounds_.grown(farthest_framed_answer * bounds_.longest_side()).contains(*theirs))
    bounds_.include(*theirs);
}

void CaseStudy::study_motion() {
  const PlacedShape a{case_.a, {}};
  const PlacedShape b{case_.b, {}};
  const PairMotion& motion = *case_.motion;
  if (const std::optional<Impact> impact = sweep_pair(a, motion.a, b, motion.b))
    hit_ = {.colliding = true, .normal = impact->normal, .fraction = impact->time, .point = impact->point};
  std::vector<double> times{0.25, 0.5, 0.75, 1};
  if (case_.got && case_.got->fraction && std::abs(*case_.got->fraction) < farthest_framed_answer)
    times.push_back(*case_.got->fraction);
  for (const double time : times) {
    bounds_.include(bounds_of(transformed(case_.a, transform_at(a, motion.a, time))));
    bounds_.include(bounds_of(transformed(case_.b, transform_at(b, motion.b, time))));
  }
}

void CaseStudy::study_move() {
  hit_.moved = faults::answer_move(*case_.move, std::nullopt, default_epsilon).moved;
  for (const MoveObstacle& obstacle : case_.move->obstacles) bounds_.include(bounds_of(obstacle.shape));
  std::vector<Vec2> ends{case_.move->move, *hit_.moved};
  if (case_.got && length(*case_.got->moved) < farthest_framed_answer * bounds_.longest_side())
    ends.push_back(*case_.got->moved);
  for (const Vec2 end : ends) bounds_.include(bounds_of(transformed(case_.a, {end})));
}

std::vector<AnswerRow> CaseStudy::move_rows(Vec2 other) const {
  const double slack = Tolerance{}.length_for({case_.a, {}}, {case_.a, {}});
  const auto row = [&](const char* name, int axis) {
    const double ours = (*hit_.moved)[axis];
    return AnswerRow{name, table_number(ours), table_number(other[axis]),
                     !(std::abs(ours - other[axis]) <= slack)};
  };
  return {row("Moved x", 0), row("Moved y", 1)};
}

std::vector<AnswerRow> CaseStudy::hit_rows(const Claim& other) const {
  if (other.moved) return move_rows(*other.moved);
  const auto verdict = [](const Claim& claim) { return claim.colliding ? "hit" : "no hit"; };
  // Negated, so that a NaN differs.
  const auto differ = [](const auto& ours, const auto& theirs, const auto& near) {
    return ours && theirs && !near(*ours - *theirs);
  };
  const double slack = Tolerance{}.length_for({case_.b, {}}, {case_.b, {}});
  const double travel = length(query_of(case_).travel);
  const auto same_fraction = [&](double by) {
    return travel > 0 ? std::abs(by) * travel <= slack : std::abs(by) <= default_tolerance;
  };
  std::vector<AnswerRow> rows{
      {"Verdict", verdict(hit_), verdict(other), hit_.colliding != other.colliding},
      {case_.ray ? "Fraction" : "Time", table_number(hit_.fraction), table_number(other.fraction),
       differ(hit_.fraction, other.fraction, same_fraction)}};
  if (!case_.ray) return rows;
  rows.push_back({"Point", table_point(hit_.point), table_point(other.point),
                  differ(hit_.point, other.point, [&](Vec2 by) { return length(by) <= slack; })});
  rows.push_back({"Normal", table_normal(hit_.normal), table_normal(other.normal),
                  !starts_inside_ && differ(hit_.normal, other.normal,
                                            [](Vec2 by) { return length(by) <= least_normal_difference; })});
  return rows;
}

render::HitAnswers CaseStudy::hit_answers() const {
  return {hit_, case_.got && any_wrong(hit_rows(*case_.got)) ? case_.got : std::nullopt};
}

void CaseStudy::paint(render::DrawList& list) const {
  render::Figure figure{list};
  figure.words.right = "ours";
  figure.words.wrong = "theirs";
  if (case_.move)
    render::paint_move(figure, *case_.move, *hit_.moved, case_.got ? case_.got->moved : std::nullopt);
  if (case_.ray)
    render::paint_ray(figure, *case_.ray, covered_by(*case_.ray, bounds_of(case_.b)).b, hit_answers());
  if (!case_.motion) return;
  const std::optional<double> time = is_about_a_hit() ? std::nullopt : hit_.fraction;
  render::paint_motion(figure, {case_.a, {}}, case_.motion->a, Side::a, time);
  render::paint_motion(figure, {case_.b, {}}, case_.motion->b, Side::b,
                       is_about_a_hit() ? hit_.fraction : time);
  if (is_about_a_hit()) render::paint_impacts(figure, {case_.a, {}}, case_.motion->a, hit_answers());
  if (!hit_.colliding) return;
  render::paint_contact_points(figure, {.points = {*hit_.point}});
  list.arrow(*hit_.point, *hit_.point + *hit_.normal * figure.units(30), {list.palette().contact, 1.5F});
}

void CaseStudy::legend(const render::Palette& palette, std::vector<render::LegendEntry>& entries) const {
  using Symbol = render::LegendEntry::Symbol;
  if (!is_about_a_hit()) {
    if (case_.motion) entries.push_back({Symbol::line, palette.sweep, "Pose at first contact"});
    return;
  }
  if (case_.move) entries.push_back({Symbol::arrow, palette.muted, "The move that is asked for"});
  entries.push_back({case_.ray ? Symbol::dot : Symbol::line, palette.good, "Where it stops"});
  if (hit_answers().wrong)
    entries.push_back({case_.ray ? Symbol::ring : Symbol::dashes, palette.error, "Where they stop it"});
}

void CaseStudy::draw_answers(const render::Palette& palette) const {
  if (case_.move) paragraph(fmt::format("A is asked to move by ({}).", table_point(case_.move->move)));
  if (theirs_) {
    draw_answer_table({"ours", render::claim_from(at_rest_)}, {"theirs", theirs_->claim}, theirs_->mistake,
                      palette);
  } else if (case_.got) {
    draw_answer_rows("ours", "theirs", hit_rows(*case_.got), palette);
  } else if (case_.move) {
    paragraph(fmt::format("It moves by ({}).", table_point(hit_.moved)));
  } else if (case_.ray && hit_.colliding) {
    paragraph(fmt::format("The ray hits at the fraction {:.6g}: at ({}), where the normal is ({}).",
                          *hit_.fraction, table_point(hit_.point), table_normal(hit_.normal)));
  } else if (case_.ray) {
    paragraph("The ray misses.");
  }
  if (starts_inside_)
    note("The ray starts inside. A program may instead miss, or give the way out, if it always does.");
  if (case_.motion && !is_about_a_hit())
    paragraph(hit_.colliding ? fmt::format("In motion, they first touch at {}.", time_in_words(hit_.fraction))
                             : "In motion, they never touch.",
              palette.sweep);
}

void CaseStudy::draw_expectation(const render::Palette& palette) const {
  const ExpectedAnswer& expected = *case_.expect;
  const auto say_whether = [&](bool same) {
    paragraph(same ? "This is the answer that the file expects." : "The file expects another answer.",
              same ? palette.good : palette.warning);
    return same;
  };
  if (case_.move) {
    const std::vector<AnswerRow> rows = move_rows(expected.moved.value_or(*hit_.moved));
    if (!say_whether(!any_wrong(rows))) draw_answer_rows("ours", "expected", rows, palette);
    return;
  }
  if (case_.ray) {
    const std::vector<AnswerRow> rows =
        hit_rows({expected.colliding.value_or(hit_.colliding), expected.normal, std::nullopt,
                  expected.fraction, expected.point});
    if (!say_whether(!any_wrong(rows))) draw_answer_rows("ours", "expected", rows, palette);
    return;
  }
  const PlacedShape a{case_.a, {}};
  const PlacedShape b{case_.b, {}};
  const Claim claim{expected.colliding.value_or(at_rest_.colliding), expected.normal, expected.depth};
  const Mistake mistake = judge_claim(a, b, claim).mistake;
  const bool same_distance = std::abs(expected.distance.value_or(at_rest_.distance) - at_rest_.distance) <=
                             Tolerance{}.length_for(a, b);
  const bool same_time =
      !expected.toi || (expected.toi->has_value() == hit_.colliding &&
                        (!hit_.colliding || std::abs(**expected.toi - *hit_.fraction) <= default_tolerance));
  if (say_whether(mistake == Mistake::none && same_distance && same_time)) return;
  if (!same_time)
    paragraph(fmt::format("It has the first contact at: {}.", time_in_words(*expected.toi)), palette.warning);
  draw_answer_table({"ours", render::claim_from(at_rest_), at_rest_.distance},
                    {"expected", claim, expected.distance}, mistake, palette);
}

}  // namespace sat::ui::inspector
