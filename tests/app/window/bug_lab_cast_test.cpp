#include <gtest/gtest.h>

#include "tests/support/window_driver.hpp"

namespace sat::test {
namespace {

TEST(BugLabWindow, ALevelRayIsWrongUntilItIsTilted) {
  WindowDriver window({"fault:ray-parallel"});
  const auto misses = [&] { return window.text("/fault_cast/with_fault") == "null"; };
  window.wait_until("the ray is cast", [&] { return window.has("/fault_cast"); });
  EXPECT_NEAR(window.number("/fault_cast/right"), 0.5, 1e-9);
  EXPECT_TRUE(misses());

  const Vec2 level = window.pixel_of_world({4, 0});
  const Vec2 tilted = window.pixel_of_world({4, 1});
  window.drag(level, tilted);
  EXPECT_NEAR(window.number("/fault_cast/with_fault"), 0.5, 0.02);
  window.drag(tilted, level + Vec2{0, 2});  // near enough to snap
  EXPECT_TRUE(misses());
  window.click("Fault on");
  window.wait_until("the ray hits", [&] { return !misses(); });
}

TEST(BugLabWindow, AFaultOfRaysBringsARayToAnyScene) {
  WindowDriver window({"stack", "--paused", "--fault", "ray-not-nearest"});
  window.wait_until("the ray is cast", [&] { return window.has("/fault_cast"); });
  window.click("tab Bug Lab");
  window.click("Fault on");
  window.wait_until("the ray has gone", [&] { return !window.has("/fault_cast"); });
}

}  // namespace
}  // namespace sat::test
