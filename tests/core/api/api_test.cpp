#include "core/api/satscope.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <stdexcept>

namespace satscope {
namespace {

using Ids = std::vector<ColliderId>;

TEST(PublicApi, TestsAPairInItsPoses) {
  const Shape bar = Shape::box(4, 2);
  const PairResult hit = test_pair(bar, {{1, 1}, std::acos(0)}, Shape::circle(1), {{2.75, 1}});
  EXPECT_TRUE(hit.colliding);
  EXPECT_NEAR(hit.depth, 0.25, 1e-12);
  EXPECT_NEAR(hit.normal.x, 1, 1e-12);
  EXPECT_EQ(hit.points.size(), 1U);
  const PairResult miss =
      test_pair(Shape::segment({0, 0}, {1, 0}), {}, Shape::capsule({4, 4}, {4, 9}, 1), {});
  EXPECT_FALSE(miss.colliding);
  EXPECT_NEAR(miss.distance, 4, 1e-12);
}

TEST(PublicApi, DetectsWithoutMovingAnything) {
  World world;
  const ColliderId wall = world.add({{Shape::box(2, 2)}, {}, Motion::fixed});
  const ColliderId ball = world.add({{Shape::circle(1)}, {{2.01, 0}}});
  EXPECT_TRUE(world.detect().empty());
  world.move(ball, {{1.5, 0}});
  ASSERT_EQ(world.detect().size(), 1U);
  const Contact contact = world.detect()[0];
  EXPECT_NEAR(contact.depth, 0.5, 1e-6);
  EXPECT_NEAR(contact.normal.x, contact.a == wall ? 1 : -1, 1e-6);
  EXPECT_EQ(world.pose(ball).position.x, 1.5);
  world.remove(wall);
  EXPECT_TRUE(world.detect().empty());
}

TEST(PublicApi, AnIdOutlivesNothing) {
  World world;
  const ColliderId first = world.add({{Shape::circle(1)}});
  EXPECT_FALSE(world.contains(ColliderId{}));
  world.remove(first);
  EXPECT_NE(world.add({{Shape::circle(1)}}), first);
  EXPECT_FALSE(world.contains(first));
  EXPECT_THROW(world.pose(first), std::out_of_range);
}

TEST(PublicApi, StepsAndACopyGoesOnAlike) {
  World world;
  world.add({{Shape::chain({{-9, 0}, {0, 0}, {9, 0}})}, {}, Motion::fixed});
  const ColliderId box = world.add({{Shape::box(1, 1)}, {{0, 2}, 0.2}});
  world.set_velocity(box, {{1, 0}, 0.5});
  EXPECT_EQ(world.velocity(box).angular, 0.5);
  World copy = world;
  for (World* each : {&world, &copy})
    for (int i = 0; i < 180; ++i) each->step();
  EXPECT_NEAR(world.pose(box).position.y, 0.5, 0.02);
  EXPECT_EQ(copy.pose(box).position.x, world.pose(box).position.x);
}

TEST(PublicApi, QueriesSeeHolesAndLayers) {
  World world;
  Collider frame{
      {Shape::polygon({{-2, -2}, {2, -2}, {2, 2}, {-2, 2}}, {{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}})}};
  frame.layer = 2;
  const ColliderId id = world.add(frame);
  EXPECT_EQ(world.query_point({1.5, 0}), Ids{id});
  EXPECT_EQ(world.query_point({1.5, 0}, 1), Ids{});
  EXPECT_EQ(world.query_box({-0.5, -0.5}, {0.5, 0.5}), Ids{});
  EXPECT_EQ(world.query_box({0, 0}, {1.5, 0.5}), Ids{id});
  const std::optional<RayHit> hit = world.cast_ray({0.5, 0}, {4.5, 0});
  ASSERT_TRUE(hit);
  EXPECT_NEAR(hit->fraction, 0.125, 1e-5);
  EXPECT_NEAR(hit->normal.x, -1, 1e-5);
}

TEST(PublicApi, RefusesWhatMakesNoSense) {
  EXPECT_THROW(Shape::circle(-1), std::invalid_argument);
  EXPECT_THROW(Shape::polygon({}), std::invalid_argument);
  EXPECT_THROW(Shape::polygon({{0, 0}, {1, 1}, {1, 0}, {0, 1}}), std::invalid_argument);
  EXPECT_THROW(World({{0, 0}, 0}), std::invalid_argument);
  World world;
  const ColliderId id = world.add({{Shape::circle(1)}, {{3, 0}}});
  EXPECT_THROW(world.move(id, {{std::nan(""), 0}}), std::invalid_argument);
  EXPECT_EQ(world.pose(id).position.x, 3);
}

// A program may list every member of these, so none may gain one.
TEST(PublicApi, ItsFirstStructsKeepTheirMembers) {
  [[maybe_unused]] const auto [shapes, pose, motion, density, friction, restitution, layer, mask, sensor,
                               bullet] = Collider{};
  [[maybe_unused]] const auto [collider, point, normal, fraction] = RayHit{};
  [[maybe_unused]] const auto [a, b, along, depth, at, senses] = Contact{};
  [[maybe_unused]] const auto [gravity, time_step, units_per_meter, threads] = WorldOptions{};
  [[maybe_unused]] const auto [colliding, way, deep, distance, points] = PairResult{};
}

TEST(PublicApi, CastsAConcaveShape) {
  World world;
  const ColliderId post = world.add({{Shape::box(1, 2)}, {}, Motion::fixed});
  const Shape arch = Shape::polygon({{-2, 0}, {-1, 0}, {-1, 1}, {1, 1}, {1, 0}, {2, 0}, {2, 2}, {-2, 2}});
  const RayHit hit = world.cast_shape(arch, {{0, 4}}, {0, -4}).value();
  EXPECT_EQ(hit.collider, post);
  EXPECT_NEAR(hit.fraction, 0.5, 1e-6);
  EXPECT_NEAR(hit.normal.y, 1, 1e-6);
  EXPECT_NEAR(world.cast_shape(arch, {{0, 5}, std::acos(-1)}, {0, -3}).value().fraction, 0.25, 1e-6);
  EXPECT_FALSE(world.cast_shape(arch, {{0, 4}}, {0, -4}, 2));
  EXPECT_FALSE(world.cast_shape(arch, {{0, 4}}, {0, -4}, 1, post));
}

TEST(PublicApi, ACharacterJumpsThroughALedgeAndSlidesToAWall) {
  World world;
  const ColliderId ledge = world.add({{Shape::box(20, 0.5).one_way({0, 2})}, {{0, -0.25}}, Motion::fixed});
  const ColliderId wall = world.add({{Shape::box(1, 9)}, {{4, 0}}, Motion::fixed});
  world.add({.shapes = {Shape::box(1, 9)}, .pose = {{2, 0}}, .motion = Motion::fixed, .sensor = true});
  const ColliderId player = world.add({{Shape::box(1, 1)}, {{0, -2}}, Motion::kinematic});
  EXPECT_FALSE(world.cast_ray({-3, -2}, {-3, 2}));
  EXPECT_EQ(world.move_and_slide(player, {{0, 3}, Vec2{0, 1}}).moved.y, 3);
  const World::SlideResult result = world.move_and_slide(player, {{5, -5}, Vec2{0, 1}});
  EXPECT_EQ(result.floor.value().collider, ledge);
  EXPECT_EQ(result.wall.value().collider, wall);
  EXPECT_FALSE(result.ceiling || result.crushed);
  EXPECT_NEAR(world.pose(player).position.x, 3, 1e-6);
  EXPECT_NEAR(world.pose(player).position.y, 0.5, 1e-6);

  EXPECT_THROW(world.move_and_slide(player, {{1, 0}, Vec2{}}), std::invalid_argument);
  EXPECT_THROW(world.move_and_slide(player, {.slope_limit = 45}), std::invalid_argument);
  EXPECT_THROW(world.move_and_slide({}, {}), std::out_of_range);
  EXPECT_THROW(Shape::circle(1).one_way({}), std::invalid_argument);
}

TEST(PublicApi, APlatformCarriesACharacterOnceHoweverItIsMoved) {
  for (const bool stepped : {true, false}) {
    World world;
    const ColliderId lift = world.add({{Shape::box(3, 1).one_way({0, 1})}, {{0, -0.5}}, Motion::kinematic});
    const ColliderId player = world.add({{Shape::capsule({0, 0.5}, {0, 1}, 0.5)}, {}, Motion::kinematic});
    world.set_velocity(lift, {{6, 3}});
    for (int frame = 1; frame <= 30; ++frame) {
      for (int twice = 0; twice < 2; ++twice)
        EXPECT_TRUE(world.move_and_slide(player, {{0, -0.01}, Vec2{0, 1}}).floor);
      if (stepped) world.step();
      if (!stepped) world.move(lift, {{0.1 * frame, 0.05 * frame - 0.5}});
      world = World(world);
    }
    EXPECT_NEAR(world.pose(player).position.x, 2.9, 1e-5);
    EXPECT_NEAR(world.pose(player).position.y, 1.45, 1e-5);
  }
}

}  // namespace
}  // namespace satscope
