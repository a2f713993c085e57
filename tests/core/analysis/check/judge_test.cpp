#include "core/evidence/judge.hpp"

#include <gtest/gtest.h>

#include "core/analysis/check/questions.hpp"
#include "core/analysis/check/shrink.hpp"
#include "core/faults/catalogue.hpp"
#include "core/faults/replay.hpp"
#include "core/geometry/decomposition/pieces.hpp"

namespace sat {
namespace {

Mistake judged_against_box(Vec2 place, const Claim& claim) {
  return judge_claim({make_box(1, 1), {}}, {make_box(1, 1), {place}}, claim).mistake;
}

TEST(Judge, AcceptsTiesAndEitherVerdictOnTouching) {
  EXPECT_EQ(judged_against_box({1, 1}, {true, Vec2{1, 0}, 1}), Mistake::none);
  EXPECT_EQ(judged_against_box({1, 1}, {true, Vec2{0, 1}, 1.0001}), Mistake::none);
  EXPECT_EQ(judged_against_box({2, 0}, {false}), Mistake::none);
  EXPECT_EQ(judged_against_box({2, 0}, {true, Vec2{}, 0}), Mistake::none);
}

TEST(Judge, TellsEachMistake) {
  EXPECT_EQ(judged_against_box({1.99, 0}, {false}), Mistake::missed);
  EXPECT_EQ(judged_against_box({2.01, 0}, {true}), Mistake::phantom);
  EXPECT_EQ(judged_against_box({1, 0}, {true, Vec2{-1, 0}, 1}), Mistake::wrong_normal);
  EXPECT_EQ(judged_against_box({1, 0}, {true, Vec2{2, 0}, 1}), Mistake::wrong_normal);
  EXPECT_EQ(judged_against_box({1, 0}, {true, Vec2{std::nan(""), 0}, 1}), Mistake::wrong_normal);
  EXPECT_EQ(judged_against_box({1, 0}, {true, Vec2{1, 0}, 1.01}), Mistake::wrong_depth);
  EXPECT_EQ(judged_against_box({1, 0}, {true, Vec2{1, 0}, std::nan("")}), Mistake::wrong_depth);
}

TEST(Judge, FindsTheFaultsOfPlacingAShape) {
  const PlacedShape turned{make_box(1, 1), {{}, pi / 4}};
  const PlacedShape other{make_box(1, 1), {{2, 2}}};
  const PairAnswer wrong =
      test_pair(turned, other, {.overrides = faults::pair_overrides(faults::named("unrotated-normals"))});
  const std::vector<Fault> faults =
      faults::faults_explaining(turned, other, {true, wrong.normal, wrong.depth});
  EXPECT_EQ(std::count(faults.begin(), faults.end(), faults::named("unrotated-normals")), 1);
  EXPECT_EQ(std::count(faults.begin(), faults.end(), faults::named("flipped-normal")), 0);
  EXPECT_TRUE(faults::faults_explaining(turned, other, {false}).empty());
}

TEST(Questions, AreSeededAndKeepToTheOptions) {
  const check::QuestionOptions options{.seed = 3, .count = 420, .concave = false};
  const std::vector<check::Question> questions = check::make_questions(options);
  EXPECT_EQ(questions, check::make_questions(options));
  EXPECT_NE(questions, check::make_questions({.seed = 4, .count = 420, .concave = false}));
  for (check::Question question : questions) {
    for (Shape* shape : {&question.a, &question.b}) {
      ASSERT_EQ(decompose(*shape).pieces.size(), 1U);
      if (question.family == check::PairFamily::beyond_range) continue;
      for (const Vec2* point : points_of(*shape)) {
        ASSERT_LE(std::max(std::abs(point->x), std::abs(point->y)), options.range);
        ASSERT_EQ(*point, Vec2(Vec2f(*point)));
      }
    }
  }
}

TEST(Shrinking, NeverMakesAConvexShapeConcave) {
  for (const check::Question& question : check::make_questions({.count = 21, .concave = false})) {
    const std::vector<check::Question> simpler = check::simpler_questions(question);
    ASSERT_FALSE(simpler.empty());
    for (const check::Question& other : simpler) {
      ASSERT_LT(check::clutter_of(other), check::clutter_of(question));
      ASSERT_EQ(decompose(other.a).pieces.size() * decompose(other.b).pieces.size(), 1U);
    }
  }
}

}  // namespace
}  // namespace sat
