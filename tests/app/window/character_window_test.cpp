#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/window_driver.hpp"

namespace sat::test {
namespace {

TEST(CharacterWindow, AFaultIsFeltBesideTheTwinAndItsMoveIsSteppedThrough) {
  WindowDriver window({"fault:wrong-axis"});
  window.xdotool({"keydown", "Right"});
  window.wait_until("it is over the wall", [&] { return window.point("/character/at").x > 22.71; });
  window.xdotool({"keyup", "Right"});
  EXPECT_NEAR(window.point("/character/twin").x, 22.7, 1e-3);

  // With the fault off the same keys stop at the wall, and the list of bumps is short.
  window.click("Fault on");
  window.key("r");
  window.xdotool({"keydown", "Right"});
  window.wait_until("it is at the wall",
                    [&] { return window.text("/character/state") == "on the floor, at a wall"; });
  window.xdotool({"keyup", "Right"});
  window.key("e");
  window.wait_until("the move shows", [&] { return window.has("/move/legs/1"); });
  EXPECT_THAT(window.text("/move/legs/1"), testing::HasSubstr("The normal is (-1, 0): a wall."));
  window.key("bracketright");
  EXPECT_EQ(window.number("/move/leg"), 0);
  window.click("leg 2");
  EXPECT_EQ(window.number("/move/leg"), 1);
}

}  // namespace
}  // namespace sat::test
