#include <gtest/gtest.h>

#include "core/history/timeline.hpp"
#include "tests/support/walker.hpp"

namespace sat {
namespace {

using test::Walker;
namespace keys = test::keys;

BodyDef slab(BodyType type, Vec2 low, Vec2 high) {
  const Vec2 half = (high - low) / 2.0;
  return {.type = type, .position = low + half, .shapes = {{make_box(half.x, half.y)}}};
}

BodyDef hero(Vec2 at, double size = 1) {
  BodyDef body = slab(BodyType::kinematic, at - size / 2, at + size / 2);
  body.drive = Drive{CharacterDef{}};
  return body;
}

const BodyDef long_floor = slab(BodyType::fixed, {-20, -1}, {20, 0});

TEST(Character, FallsIntoAPitWithAKeyHeld) {
  Walker walker{World(
      {}, {hero({0, 0.5}), slab(BodyType::fixed, {-1, -9}, {1, 0}), slab(BodyType::fixed, {6, -9}, {9, 0})})};
  walker.hold(keys::right, 70);
  EXPECT_NEAR(walker.at().x, 5.5, 1e-3);
  EXPECT_LT(walker.at().y, -3);
}

TEST(Character, JumpsAsHighAsItIsToldInPixelsWithYDown) {
  Walker walker{World({.gravity = {0, 320}, .units_per_meter = 32},
                      {hero({0, 88}, 24), slab(BodyType::fixed, {-99, 100}, {99, 132})})};
  walker.hold(keys::none, 2).hold(keys::jump, 1);
  double top = 88;
  for (int step = 0; step < 100; ++step) top = std::min(top, walker.hold(keys::none, 1).at().y);
  EXPECT_NEAR(88 - top, 32 * CharacterDef{}.jump_height, 0.1);
  EXPECT_NEAR(walker.at().y, 88, 0.01);
}

TEST(Character, WalksEveryWayWithNoGravityAndNeverSleeps) {
  Walker walker{World({.gravity = {}}, {hero({0, 2}), long_floor})};
  walker.hold(keys::none, 60).hold({{0.6, -0.8}}, 60);
  EXPECT_NEAR(length(walker.at() - Vec2{3.6, 0.5}), 0, 1e-3);
  EXPECT_TRUE(walker.state().result.wall);
  EXPECT_FALSE(walker.state().result.floor);
}

TEST(Character, IsPushedByAPlatformThatThenTurnsBack) {
  BodyDef pusher = slab(BodyType::kinematic, {-3, 0}, {-1, 2});
  pusher.velocity = {3, 0};
  pusher.drive = Drive{.patrol = Patrol{{-2, 1}, {1, 1}}};
  Walker walker{World({}, {hero({0, 0.5}), pusher, long_floor})};
  walker.hold(keys::none, 100);
  EXPECT_NEAR(walker.at().x, 2.5, 0.06);
  EXPECT_EQ(walker.world.state(walker.world.bodies()[1]).velocity, Vec2(-3, 0));
}

TEST(Character, BearsACrateAndPassesSensorsAndOtherLayers) {
  BodyDef sensor = slab(BodyType::fixed, {2, 0}, {3, 1});
  sensor.sensor = true;
  BodyDef ghost = slab(BodyType::fixed, {4, 0}, {5, 1});
  ghost.filter.mask = 2;
  Walker walker{
      World({}, {hero({0, 0.5}), slab(BodyType::dynamic, {-0.4, 2}, {0.4, 3}), sensor, ghost, long_floor})};
  EXPECT_NEAR(length(walker.hold(keys::none, 90).at() - Vec2{0, 0.5}), 0, 1e-3);
  EXPECT_NEAR(walker.world.state(walker.world.bodies()[1]).pose.position.y, 1.5, 0.01);
  EXPECT_GT(walker.hold(keys::right, 70).at().x, 6);
}

TEST(Character, AWalkIsReplayedExactlyAndUndoneWholeAndIsNoEdit) {
  Timeline timeline(World({}, {hero({0, 0.5}), long_floor}));
  for (const mover::Controls& controls : {keys::right, keys::jump_right, keys::left, keys::none}) {
    timeline.apply({{SetControls{controls}}, 1});
    for (int step = 0; step < 20; ++step) timeline.step();
  }
  const std::uint64_t hash = timeline.world().hash();
  EXPECT_EQ(timeline.status().revision, 0U);
  for (const std::uint64_t frame : {5U, 80U}) {
    timeline.seek(frame);
    timeline.travel();
  }
  EXPECT_EQ(timeline.world().hash(), hash);
  timeline.undo();
  timeline.travel();
  EXPECT_EQ(timeline.frame(), 0U);
  EXPECT_EQ(timeline.world().controls(), keys::none);
}

}  // namespace
}  // namespace sat
