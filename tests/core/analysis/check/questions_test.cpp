#include <gtest/gtest.h>

#include "core/analysis/check/question_source.hpp"
#include "core/analysis/check/shrink.hpp"
#include "core/geometry/decomposition/pieces.hpp"

namespace sat::check {
namespace {

std::vector<Question> drawn(const QuestionOptions& options, QueryForm form = QueryForm::pair) {
  return QuestionSource(options).draw(form, options.count);
}

TEST(Questions, AreSeededAndKeepToTheOptions) {
  for (const QueryForm form : {QueryForm::pair, QueryForm::ray, QueryForm::sweep}) {
    QuestionOptions options{.seed = 3, .count = 300, .forms = {form}, .concave = false};
    const std::vector<Question> questions = drawn(options, form);
    EXPECT_EQ(questions, drawn(options, form));
    options.seed = 4;
    EXPECT_NE(questions, drawn(options, form));
    for (Question question : questions) {
      ASSERT_TRUE(form == QueryForm::pair || is_fair_cast(question));
      for (Shape* shape : {&question.a, &question.b}) {
        ASSERT_EQ(decompose(*shape).pieces.size(), 1U);
        if (question.family == Family::beyond_range) continue;
        for (const Vec2* point : points_of(*shape)) {
          ASSERT_LE(std::max(std::abs(point->x), std::abs(point->y)), options.range);
          ASSERT_EQ(*point, Vec2(Vec2f(*point)));
        }
      }
    }
  }
}

TEST(Questions, PutBoxesOffTheWholeNumbersAndCirclesOffCentreInsideThem) {
  int off_whole_numbers = 0;
  int off_center = 0;
  for (const Question& question : drawn({.count = 500, .shapes = {ShapeClass::box, ShapeClass::circle}})) {
    ASSERT_TRUE(class_of(question.a) == ShapeClass::box || class_of(question.a) == ShapeClass::circle);
    if (class_of(question.a) != ShapeClass::box) continue;
    const Aabb box = bounds_of(question.a);
    const Aabb other = bounds_of(question.b);
    off_whole_numbers += box.center().x != std::floor(box.center().x) ? 1 : 0;
    off_center +=
        class_of(question.b) == ShapeClass::circle && box.contains(other) && box.center() != other.center()
            ? 1
            : 0;
  }
  EXPECT_GT(off_whole_numbers, 100);
  EXPECT_GT(off_center, 0);
}

TEST(Questions, TurnToWhatTheProgramAnswers) {
  const QuestionOptions options;
  QuestionSource source(options);
  const auto is_of_boxes = [](const Question& q) {
    return class_of(q.a) == ShapeClass::box && class_of(q.b) == ShapeClass::box;
  };
  for (int round = 0; round < 12; ++round)
    for (const Question& question : source.draw(QueryForm::pair, 20))
      source.hear(question, !is_of_boxes(question));
  EXPECT_GT(std::ranges::count_if(source.draw(QueryForm::pair, 100), is_of_boxes), 85);
}

TEST(Shrinking, KeepsEachShapeConvexAndOfItsClass) {
  for (const QueryForm form : {QueryForm::pair, QueryForm::ray, QueryForm::sweep}) {
    std::size_t tried = 0;
    for (const Question& question : drawn({.count = 12, .forms = {form}, .concave = false}, form)) {
      for (const Question& other : simpler_questions(question)) {
        ASSERT_LT(clutter_of(other), clutter_of(question));
        ASSERT_EQ(decompose(other.a).pieces.size() * decompose(other.b).pieces.size(), 1U);
        ASSERT_EQ(routine_of(other), routine_of(question));
        ++tried;
      }
    }
    EXPECT_GT(tried, 100U);
  }
}

}  // namespace
}  // namespace sat::check
