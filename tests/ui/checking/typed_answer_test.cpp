#include "ui/checking/typed_answer.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace sat::ui::checking {
namespace {

// The normal is (0.8944, 0.4472), and the depth 0.26393.
AnswerReview review_for_two_circles(const TypedAnswer& typed) {
  return review_answer({Circle{{0, 0}, 1.5}, {}}, {Circle{{2, 1}, 1}, {}}, typed);
}

TEST(TypedAnswer, MayBeRoundedOrLeftOut) {
  EXPECT_EQ(review_for_two_circles({true}).mistake, Mistake::none);
  EXPECT_EQ(review_for_two_circles({true, "(0.89, 0.45)", "0.26"}).mistake, Mistake::none);
  EXPECT_EQ(review_for_two_circles({true, "", "0.27"}).mistake, Mistake::wrong_depth);
  EXPECT_EQ(review_for_two_circles({true, "1 0"}).mistake, Mistake::wrong_normal);
  EXPECT_EQ(review_for_two_circles({false, "not read"}).mistake, Mistake::missed);
}

TEST(TypedAnswer, IsMatchedToTheFaultsThatGiveIt) {
  EXPECT_THAT(review_for_two_circles({true, "-0.89, -0.45", "0.26"}).faults,
              testing::Contains(faults::named("flipped-normal")));
  const AnswerReview wild = review_for_two_circles({true, "0, 1", "77"});
  EXPECT_NE(wild.mistake, Mistake::none);
  EXPECT_THAT(wild.faults, testing::IsEmpty());
}

TEST(TypedAnswer, MayBeNaNButNotNonsense) {
  EXPECT_EQ(review_for_two_circles({true, "[NaN, -nan]"}).mistake, Mistake::wrong_normal);
  EXPECT_NE(review_for_two_circles({true, "0.6"}).unreadable, "");
  EXPECT_NE(review_for_two_circles({true, "", "%s"}).unreadable, "");
}

}  // namespace
}  // namespace sat::ui::checking
