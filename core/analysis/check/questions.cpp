#include "core/analysis/check/questions.hpp"

#include "core/evidence/observation.hpp"
#include "core/narrow/pair/prepared_pair.hpp"

namespace sat::check {

double Question::size() const {
  return smaller_size(bounds_of(form == QueryForm::ray ? b : a), bounds_of(b));
}

bool is_fair_cast(const Question& question) {
  const double clear = 0.02 * question.size();
  const Query query = question.query();
  const PairAnswer start = test_pair(query.a, query.b);
  if (length(question.travel) < clear ||
      start.distance + (question.form == QueryForm::ray ? start.depth : 0) < clear)
    return false;
  if (!start.concave) return true;
  // It must not graze one part of the outline on its way to another.
  const double fraction = true_cast(query, 0, InsideRule::gives_exit).fraction;
  for (const double side : {-0.25, 0.25}) {
    Query beside = query;
    beside.a.transform.position = left_perp(unit_or(question.travel, {})) * (side * clear);
    const double shift = true_cast(beside, 0, InsideRule::gives_exit).fraction - fraction;
    if (std::abs(shift) * length(question.travel) > 2 * clear) return false;
  }
  return true;
}

Question rescaled(Question question, double scale, Vec2 offset) {
  rescale_pair(question.a, question.b, scale, offset);
  question.travel *= scale;
  return question;
}

Question snapped(Question question, double step) {
  // Dividing by 10 gives the double nearest to a tenth, where multiplying by 0.1 may not.
  const auto snap = [step](double& value) {
    value =
        (step < 1 ? std::round(value / step) / std::round(1 / step) : std::round(value / step) * step) + 0.0;
  };
  for (Shape* shape : {&question.a, &question.b}) {
    for (Vec2* point : points_of(*shape)) {
      snap(point->x);
      snap(point->y);
    }
    if (double* radius = radius_of(*shape)) snap(*radius);
  }
  snap(question.travel.x);
  snap(question.travel.y);
  return question;
}

}  // namespace sat::check
