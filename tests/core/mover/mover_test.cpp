#include <gtest/gtest.h>

#include "core/mover/character.hpp"
#include "tests/core/mover/levels.hpp"

namespace sat::mover::test {
namespace {

testing::AssertionResult is_at(const Level& level, Vec2 place) {
  if (length(level.at() - place) < 1e-7) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it is at (" << level.at().x << ", " << level.at().y << ")";
}

// The floor's top is at 0.
Level on_a_floor(const Figure& walker, Vec2 start = {}) {
  Level level(walker, start);
  level.add({slab(40, 1), {-20, -1}});
  return level;
}

Level under_ledges(const Figure& walker) {
  Level level = on_a_floor(walker);
  for (int x = -4; x < 8; ++x) level.add({slab(1, 0.25), {x, 1.75}, true});
  return level;
}

TEST(Mover, TracesEachLegAndTellsWhatItTouches) {
  Level level = on_a_floor(box_walker(1, 1), {0, 1});
  level.add({slab(1, 9), {3, 0}});
  const Result result = level.play(under_gravity({4, -4}));
  EXPECT_TRUE(is_at(level, {2.5, 0}));
  ASSERT_EQ(result.legs.size(), 2U);
  EXPECT_EQ(result.legs[0].kind, Leg::Kind::sweep);
  EXPECT_EQ(result.legs[0].hit->time, 0.25);
  EXPECT_EQ(result.legs[1].kind, Leg::Kind::slide);
  EXPECT_EQ(result.floor->normal, Vec2(0, 1));
  EXPECT_EQ(result.wall->id, 1U);
  EXPECT_FALSE(result.ceiling || result.crushed);

  level.add({slab(9, 1), {-6, 3}});
  EXPECT_EQ(level.play(under_gravity({0, 5})).ceiling->normal, Vec2(0, -1));
  EXPECT_TRUE(is_at(level, {2.5, 2}));
}

TEST(Mover, NeitherClimbsNorStandsOnASteepSlope) {
  Level level = on_a_floor(box_walker(1, 1));
  for (int i = 0; i < 3; ++i) level.add({{{{0, 0}, {1, 0}, {1, 2}}}, {1 + i, 2 * i}});
  EXPECT_TRUE(level.play(under_gravity({3, -0.1})).wall);
  EXPECT_TRUE(is_at(level, {0.5, 0}));
  level.place({1.5, 2});  // exactly on a seam
  EXPECT_FALSE(level.play(under_gravity({})).floor);
  level.play(under_gravity({0, -1}));
  EXPECT_LT(level.at().y, 1.5);
}

TEST(Mover, StepsUpAndSnapsDownOnlyAsFarAsAllowed) {
  Level level = on_a_floor(box_walker(1, 1));
  level.add({slab(2, 0.3), {1, 0}});
  level.play(under_gravity({1, 0}, 0, 0.25));
  EXPECT_TRUE(is_at(level, {0.5, 0}));
  level.play(under_gravity({1, 0}, 0, 0.35));
  EXPECT_TRUE(is_at(level, {1.5, 0.3}));
  Level same = level;
  EXPECT_FALSE(same.play(under_gravity({3, 0}, 0.25)).floor);
  EXPECT_TRUE(level.play(under_gravity({3, 0}, 0.35)).floor);
  EXPECT_FALSE(level.play(under_gravity({0, 0.1}, 0.35)).floor) << "a jump is not snapped back";
}

TEST(Mover, JumpsThroughLedgesAndLandsOnThem) {
  for (const Figure& walker : {box_walker(), ball_walker()}) {
    Level level = under_ledges(walker);
    level.play(under_gravity({0, 1.99}));
    level.play(under_gravity({0, -5}));
    EXPECT_TRUE(is_at(level, {0, 0})) << "it never cleared the ledge";
    level.play(under_gravity({0, 2.01}));
    EXPECT_TRUE(level.play(under_gravity({0, -5})).floor);
    EXPECT_TRUE(is_at(level, {0, 2}));
  }
}

TEST(Mover, IsNotCaughtByTheCornersInARowOfLedges) {
  for (const double height : {1.5, 1.7, 1.9, 1.99}) {
    Level level = under_ledges(ball_walker());
    level.place({0.5, height});
    for (int frame = 0; frame < 40; ++frame) level.play(under_gravity({0.1, -0.001}));
    EXPECT_TRUE(is_at(level, {4.5, height - 0.04}));
  }
}

TEST(Mover, IsPushedByAPlatformAndCrushedAgainstAWall) {
  Level level = on_a_floor(box_walker(1, 1));
  level.add({slab(0.01, 9), {2, 0}});
  level.add({slab(3, 3), {-3.5, 0}, false, {0.5, 0}});
  for (int frame = 0; frame < 3; ++frame) EXPECT_FALSE(level.play(under_gravity({})).crushed);
  for (int frame = 0; frame < 3; ++frame) EXPECT_TRUE(level.play(under_gravity({})).crushed);
  EXPECT_TRUE(is_at(level, {1.5, 0}));
}

TEST(Mover, IsPickedUpByALedgeThatRisesPastItsFeetInOneFrame) {
  Level level(box_walker(), {0, 1});
  level.add({{{{-2, 0}, {2, 0}}}, {}, true, {0, 5}});
  level.search = 5;
  EXPECT_TRUE(level.play(under_gravity({0, -0.1})).floor);
  EXPECT_TRUE(is_at(level, {0, 5}));
}

TEST(Mover, APointDoesNotCrossASegment) {
  Level level(Figure{{{0, 0}}}, {0.5, 1});
  level.add({{{{-4, 0}, {4, 0}}}});
  for (int frame = 0; frame < 3; ++frame) level.play(under_gravity({0.5, -9}));
  EXPECT_TRUE(is_at(level, {2, 0}));
}

TEST(Mover, MovesSeveralPiecesAsOne) {
  const std::array pieces{slab(1, 3).in({}), Figure{make_box(1, 0.5, {2, 2.5}).vertices}.in({})};
  const Convex post = slab(0.5, 1).in({});
  const Obstacle obstacle{{post.view(), {{2, 0}, {}}}};
  const Surroundings around(pieces, {}, {&obstacle, 1});
  EXPECT_EQ(move_and_slide(around, {{5, 0}}).moved, Vec2(1, 0));
  EXPECT_EQ(move_and_slide(around, {{0, -5}}).moved, Vec2(0, -1));
}

TEST(Mover, DoesNotHangFromALedgeByOneOfItsPieces) {
  const std::array pieces{slab(1, 2).in({}), Figure{make_box(1, 0.5, {0.5, 2.5}).vertices}.in({})};
  const Convex ledge = slab(8, 0.5).in({});
  const Obstacle obstacle{{ledge.view(), {{-4, 1}, {}}}, 0, Vec2{0, 1}};
  EXPECT_EQ(move_and_slide({pieces, {}, {&obstacle, 1}}, {{0, -5}}).moved, Vec2(0, -5));
}

TEST(Character, JumpsOnlyFromAFloorAndStopsAtTheCeiling) {
  Level level = on_a_floor(box_walker(1, 1), {0, 0.5});
  level.add({slab(40, 1), {-20, 2}});
  Character character{.gravity = {0, -10}, .walk_speed = 3, .jump_speed = 9};
  int jumps = 0;
  for (int frame = 0; frame < 60; ++frame) {
    const bool was_on_floor = character.on_floor;
    const Request request = character.begin_step({{1, 0}, true}, 1.0 / 60);
    EXPECT_EQ(character.velocity.y == 9, was_on_floor);
    jumps += was_on_floor ? 1 : 0;
    const Result result = character.finish_step(level.surroundings(), request);
    level.place(level.at() + result.moved);
    EXPECT_TRUE(!(result.floor || result.ceiling) || character.velocity.y == 0);
  }
  EXPECT_EQ(jumps, 2);
  EXPECT_NEAR(level.at().x, 3, 1e-9);
}

}  // namespace
}  // namespace sat::mover::test
