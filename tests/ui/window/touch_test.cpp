#include "ui/window/touch.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace sat::ui {
namespace {

using testing::ElementsAre;

struct Fingers : testing::Test {
  using enum Gesture::Kind;
  using enum Touch::Phase;

  // There is a panel left of x = 0.
  Touch touch{[](Vec2 at) { return at.x < 0; }};
  std::vector<Gesture> seen;

  std::vector<Gesture::Kind> kinds(double now_ms = 0) {
    seen = touch.take(now_ms);
    std::vector<Gesture::Kind> all;
    all.reserve(seen.size());
    for (const Gesture& gesture : seen) all.push_back(gesture.kind);
    return all;
  }

  void put_two_down() {
    touch.finger(1, down, {100, 100}, 0);
    touch.finger(2, down, {200, 100}, 40);
    EXPECT_THAT(kinds(50), ElementsAre(point));
  }
};

TEST_F(Fingers, ATapThatWobblesClicksWhereItBegan) {
  touch.finger(1, down, {100, 100}, 0);
  touch.finger(1, up, {104, 103}, 60);
  EXPECT_THAT(kinds(), ElementsAre(point, press, release));
  EXPECT_EQ(seen.back().at, (Vec2{100, 100}));
}

TEST_F(Fingers, ADragWithinOneFrameStillPressesAtItsStart) {
  touch.finger(1, down, {100, 100}, 0);
  touch.finger(1, up, {100, 160}, 10);
  EXPECT_THAT(kinds(), ElementsAre(point, press, point, release));
  EXPECT_EQ(seen[1].at, (Vec2{100, 100}));
  EXPECT_EQ(seen[3].at, (Vec2{100, 160}));
}

TEST_F(Fingers, APanelScrollsUpAndDownButItsSlidersSlide) {
  touch.finger(1, down, {-100, 100}, 0);
  touch.finger(1, up, {-98, 40}, 10);
  EXPECT_THAT(kinds(), ElementsAre(point, scroll));
  touch.finger(1, down, {-100, 100}, 0);
  touch.finger(1, move, {-50, 104}, 10);
  EXPECT_THAT(kinds(), ElementsAre(point, press, point));
}

TEST_F(Fingers, APinchPressesNothingAndTurnsNothing) {
  put_two_down();
  touch.finger(2, move, {300, 110}, 60);
  EXPECT_THAT(kinds(), ElementsAre(pinch));
  EXPECT_NEAR(seen[0].amount, 2, 0.01);
  touch.finger(2, move, {100, 300}, 70);
  EXPECT_THAT(kinds(), ElementsAre(pinch));
  touch.finger(2, up, {100, 300}, 80);
  touch.finger(1, move, {0, 0}, 90);
  touch.finger(1, up, {0, 0}, 900);
  EXPECT_THAT(kinds(900), ElementsAre());
}

TEST_F(Fingers, ATwistAddsUpToTheWholeTurn) {
  put_two_down();
  double turned = 0;
  for (int step = 1; step <= 80; ++step) {
    touch.finger(2, move, Vec2{100, 100} + Vec2{std::cos(step * 0.05), std::sin(step * 0.05)} * 100.0, 60);
    EXPECT_THAT(kinds(), testing::Not(testing::Contains(pinch)));
    for (const Gesture& gesture : seen) turned += gesture.amount;
  }
  EXPECT_NEAR(turned, 4, 1e-9);
}

TEST_F(Fingers, ASecondOneEndsADrag) {
  touch.finger(1, down, {100, 100}, 0);
  EXPECT_THAT(kinds(400), ElementsAre(point, press));
  touch.finger(2, down, {200, 100}, 500);
  EXPECT_THAT(kinds(500), ElementsAre(release));
}

}  // namespace
}  // namespace sat::ui
