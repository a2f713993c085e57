#include <gtest/gtest.h>

#include "tests/core/dynamics/worlds.hpp"

namespace sat::test {
namespace {

TEST(StepOverrides, WithoutCurrentPosesEveryContactComesAStepLate) {
  // Lopsided and turning, so that undoing a move must mind the centre of mass.
  BodyDef mover = body_at({-4, 0}, Polygon{{{0, 0}, {2, 0}, {0, 1}}, {}});
  mover.velocity = {12, 0};
  mover.angular_velocity = 9;
  const auto depths = [&](const StepOverrides* overrides) {
    World world({.gravity = {}, .sleep = false, .detect_only = true, .overrides = overrides},
                std::vector{mover, body_at({0, 0.25}, Circle{{}, 1})});
    std::vector<double> found;
    for (int i = 0; i < 40; ++i, world.step()) {
      world.detect();
      found.push_back(0);
      for (const ContactView& contact : world.contacts_between(id_at(0), id_at(1)))
        found.back() = std::max(0.0, -contact.separation);
    }
    return found;
  };
  const StepOverrides stale{.current_poses = false};
  const std::vector<double> right = depths(&no_overrides);
  const std::vector<double> late = depths(&stale);
  EXPECT_GT(std::ranges::max(right), 0.5);
  for (std::size_t i = 1; i < right.size(); ++i) EXPECT_NEAR(late[i], right[i - 1], 1e-3) << i;
}

TEST(StepOverrides, WithoutEveryObstacleOnlyTheBodyListedFirstIsMet) {
  const BodyDef wall = body_at({0.9, 2}, make_box(0.5, 2), BodyType::fixed);
  const StepOverrides first_only{.every_obstacle = false};
  for (const auto& [first, second] : {std::pair{floor_at(), wall}, std::pair{wall, floor_at()}}) {
    World world({.overrides = &first_only}, std::vector{first, second, crate_at({0, 0.4})});
    world.detect();
    EXPECT_EQ(world.contacts_between(id_at(0), id_at(2)).size(), 1U);
    EXPECT_EQ(world.contacts_between(id_at(1), id_at(2)).size(), 0U);
    EXPECT_EQ(world.stats().contacts, 1U);
  }
}

}  // namespace
}  // namespace sat::test
