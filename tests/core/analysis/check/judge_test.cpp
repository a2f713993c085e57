#include "core/evidence/judge.hpp"

#include <gtest/gtest.h>

#include "core/faults/catalogue.hpp"
#include "core/faults/replay.hpp"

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

}  // namespace
}  // namespace sat
