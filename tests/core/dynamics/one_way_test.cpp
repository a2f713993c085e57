#include <gtest/gtest.h>

#include "tests/core/dynamics/worlds.hpp"

namespace sat::test {
namespace {

BodyDef ledge_at(Vec2 position, Shape shape, BodyType type = BodyType::fixed) {
  BodyDef body = body_at(position, std::move(shape), type);
  body.one_way = Vec2{0, 1};
  return body;
}

// Each has its top at 0, from -6 to 6.
std::vector<std::vector<BodyDef>> kinds_of_ledge() {
  std::vector<std::vector<BodyDef>> kinds{{ledge_at({}, make_box(6, 0.1, {0, -0.1}))},
                                          {ledge_at({}, Segment{{-6, 0}, {6, 0}})},
                                          {ledge_at({}, Capsule{{-6, -0.1}, {6, -0.1}, 0.1})},
                                          {ledge_at({}, Chain{{{-6, 0}, {-1, 0}, {0, 0}, {2, 0}, {6, 0}}})},
                                          {}};
  for (int x = -6; x < 6; ++x) kinds.back().push_back(ledge_at({x + 0.5, -0.5}, make_box(0.5, 0.5)));
  return kinds;
}

// Each reaches 0.5 below its origin. The last is a T, in two pieces.
std::vector<Shape> kinds_of_jumper() {
  return {make_box(0.5, 0.5), Circle{{}, 0.5}, Capsule{{-0.3, 0}, {0.3, 0}, 0.5},
          Polygon{{{-0.4, -0.5},
                   {0.4, -0.5},
                   {0.4, 0.2},
                   {0.6, 0.2},
                   {0.6, 0.5},
                   {-0.6, 0.5},
                   {-0.6, 0.2},
                   {-0.4, 0.2}}}};
}

// The jumper is body 0.
World jumper_among(std::vector<BodyDef> bodies, const Shape& shape, Vec2 from, Vec2 velocity,
                   const Settings& settings = {}) {
  bodies.insert(bodies.begin(), body_at(from, shape))->velocity = velocity;
  return World(settings, std::move(bodies));
}

Vec2 jumper_place(const World& world) { return world.state(id_at(0)).pose.position; }

template <class Check>
void for_each_ledge_and_jumper(Check check) {
  int count = 0;
  for (const std::vector<BodyDef>& ledge : kinds_of_ledge()) {
    for (const Shape& shape : kinds_of_jumper()) {
      SCOPED_TRACE(count++);
      check(ledge, shape);
    }
  }
}

TEST(OneWay, ABodyJumpsThroughLandsAndSleeps) {
  for_each_ledge_and_jumper([](const auto& ledge, const Shape& shape) {
    World world = jumper_among(ledge, shape, {0, -2}, {0, 8});
    take_steps(world, 120);
    EXPECT_NEAR(jumper_place(world).y, 0.5, 0.005);
    EXPECT_EQ(world.awake_count(), 0U);
    world.set_velocity(id_at(0), {0, -3}, 0);
    take_steps(world, 10);
    EXPECT_NEAR(jumper_place(world).y, 0.5, 0.005);
    world.set_pose(id_at(0), {0, 0.3}, 0);
    take_steps(world, 40);
    EXPECT_LT(jumper_place(world).y, -1) << "it was put inside";
  });
}

TEST(OneWay, WhatNeverClearsItFliesAsIfItWereNotThere) {
  // Short jumps, straight and across the seams; a shot from below; and in by the end, just under the top.
  const std::array<std::pair<Vec2, Vec2>, 5> throws{{{{0, -2}, {0, 6.9}},
                                                     {{-3, -2}, {5, 6.9}},
                                                     {{3, -2}, {-7, 6.6}},
                                                     {{0.3, -3}, {1, 200}},
                                                     {{-7, 0.2}, {9, 0}}}};
  for_each_ledge_and_jumper([&](const auto& ledge, const Shape& shape) {
    for (const auto& [from, velocity] : throws) {
      if (from.y > 0 && shape == kinds_of_jumper().back()) continue;  // the T's arm does land on the end
      World world = jumper_among(ledge, shape, from, velocity);
      World empty = jumper_among({}, shape, from, velocity);
      for (World* each : {&world, &empty}) take_steps(*each, 60);
      EXPECT_EQ(length(jumper_place(world) - jumper_place(empty)), 0) << velocity.x;
    }
  });
}

TEST(OneWay, ABoxThatBrushesItsEndFallsPast) {
  BodyDef ledge = body_at({-1, -0.25}, make_box(1, 0.25), BodyType::fixed);
  ledge.one_way = Vec2{0, 1};
  World world = jumper_among({ledge}, make_box(0.5, 0.5), {0.5, 0.48}, {0, -3});
  take_steps(world, 40);
  EXPECT_LT(jumper_place(world).y, -2);
}

TEST(OneWay, StopsAFallAtAnySpeed) {
  for_each_ledge_and_jumper([](const auto& ledge, const Shape& shape) {
    for (const double speed : {0.0, 7.0, 13.0, 40.0, 900.0}) {
      World world = jumper_among(ledge, shape, {speed == 13 ? 0.3 : 0, 1.07}, {0, -speed});
      take_steps(world, 40);
      EXPECT_GT(jumper_place(world).y, 0.39) << speed;
    }
  });
}

TEST(OneWay, TumblingBodiesAllStayOnTop) {
  for (const std::vector<BodyDef>& ledge : kinds_of_ledge()) {
    Random random(7);
    std::vector<BodyDef> bodies = ledge;
    for (const int x : {-6, 6}) bodies.push_back(body_at({x, 0}, make_box(0.5, 60), BodyType::fixed));
    const std::size_t first = bodies.size();
    for (int i = 0; i < 32; ++i) {
      bodies.push_back(
          body_at({i % 8 * 1.2 - 4.2, 1.5 + 0.15 * (i - i % 8)},
                  i % 8 == 3 ? random_concave_shape(random, {}, 0.5) : random_convex_shape(random, {}, 0.5)));
      bodies.back().velocity = random_point(random, {0, -10}, 10);
      bodies.back().angular_velocity = random_point(random, {}, 15).x;
    }
    World world({}, bodies);
    take_steps(world, 90);
    for (std::size_t i = first; i < bodies.size(); ++i)
      EXPECT_GT(world.state(id_at(i)).center_of_mass.y, -0.01) << i - first << " on " << ledge.size();
  }
}

TEST(OneWay, ABridgeBetweenSolidBanksHasNoSeams) {
  for_each_ledge_and_jumper([](std::vector<BodyDef> bodies, const Shape& shape) {
    for (const int x : {-9, 9}) bodies.push_back(floor_at({x, 0}, 3));
    for (BodyDef& body : bodies) body.friction = 0;
    const auto shortfall = [&](double gravity) {
      World world = jumper_among(bodies, shape, {-8, 0.5}, {12, 0}, {.gravity = {0, -gravity}});
      take_steps(world, 80);
      return length(jumper_place(world) - Vec2{8, 0.5});
    };
    EXPECT_LT(shortfall(10), 0.01);
    // Sunk deeper than the slop, it does as well as on a solid bridge.
    const double when_heavy = shortfall(1500);
    for (BodyDef& body : bodies) body.one_way.reset();
    EXPECT_LT(when_heavy, shortfall(1500) + 0.05);
  });
}

TEST(OneWay, BuriesNoEdgeOfAWall) {
  World world =
      jumper_among({ledge_at({-2, 0}, make_box(2, 2)), body_at({1, 0}, make_box(1, 2), BodyType::fixed)},
                   make_box(0.5, 0.5), {-2, 0}, {3, 0}, weightless());
  take_steps(world, 60);
  EXPECT_NEAR(jumper_place(world).x, -0.5, 0.005);
  EXPECT_EQ(world.passing_pairs(), std::vector{std::pair(id_at(0), id_at(1))});
}

TEST(OneWay, BearsANeedleThatStandsAgainstAWall) {
  World world = jumper_among(
      {ledge_at({}, make_box(6, 0.1, {0, -0.1})), body_at({1, 0}, make_box(1, 2), BodyType::fixed)},
      Segment{{0, -0.5}, {0, 0.5}}, {-0.003, 0.8}, {});
  take_steps(world, 40);
  EXPECT_NEAR(jumper_place(world).y, 0.5, 0.01);
}

TEST(OneWay, ALiftPicksUpASleeperAndComesDownThroughOne) {
  for (const double speed : {2.0, -2.0}) {
    BodyDef lift = ledge_at({0, -1.5 * speed}, make_box(2, 0.1, {0, -0.1}), BodyType::kinematic);
    lift.velocity = {0, speed};
    World world = jumper_among({floor_at(), lift}, make_box(0.5, 0.5), {0, 0.5}, {});
    take_steps(world, 150);
    EXPECT_NEAR(jumper_place(world).y, speed > 0 ? 2.5 : 0.5, 0.01);
    EXPECT_EQ(world.state(id_at(0)).awake, speed > 0);
  }
}

TEST(OneWay, ABulletMeetsAMovingLedgeOnlyFromItsSolidSide) {
  for (const double side : {1.0, -1.0}) {
    BodyDef gate = ledge_at({}, make_box(2, 0.01), BodyType::kinematic);
    gate.velocity = {0.5, 0};
    gate.angle = pi / 2;  // solid toward -x
    BodyDef bullet = body_at({5 * side, 0}, Circle{{}, 0.05});
    bullet.velocity = {-400 * side, 0};
    bullet.bullet = true;
    World world(weightless(), {bullet, gate});
    take_steps(world, 5);
    EXPECT_NEAR(jumper_place(world).x, side > 0 ? 5 - 2000.0 / 60 : 0, 0.1);
  }
}

TEST(OneWay, SnapshotsThreadsAndBroadPhasesGiveOneResult) {
  std::vector<BodyDef> bodies = mixed_heap(3, 120);
  for (int x = 0; x < 12; ++x) bodies.push_back(ledge_at({x, 3}, make_box(0.5, 0.1)));
  for (std::size_t i = 20; i < bodies.size(); i += 9) bodies[i].one_way = Vec2{0, 1};
  World world({.threads = 1}, bodies);
  World other({.broad_phase = {.kind = BroadPhaseKind::tree}, .threads = 3}, bodies);
  other.forget_definitions();
  for (int step = 0; step < 50; ++step) {
    world.step();
    World snapshot = other;
    snapshot.detect();
    snapshot.step();
    other = snapshot;
  }
  EXPECT_EQ(world.hash(), other.hash());
}

TEST(OneWay, CastsMeetOnlyTheSolidSide) {
  const Convex ball = make_convex({{0, 0}}, 0.5);
  for (const std::vector<BodyDef>& ledge : kinds_of_ledge()) {
    const World world({}, ledge);
    for (const double x : {0.0, 0.3}) {
      EXPECT_NEAR(world.cast_ray({x, 2}, {0, -4}).value().fraction, 0.5, 1e-6);
      EXPECT_NEAR(world.cast_ray({x - 1, 2}, {2, -4}).value().normal.y, 1, 1e-6);
      EXPECT_FALSE(world.cast_ray({x, -2}, {0, 4}));
      EXPECT_FALSE(world.cast_ray({x, -0.05}, {0, -4}));
      EXPECT_NEAR(world.cast_shape(ball.view(), {{x, 2.5}}, {0, -4}).value().fraction, 0.5, 1e-6);
      EXPECT_EQ(world.cast_shape(ball.view(), {{x, 0.4995}}, {0, -4}).value().fraction, 0);
      EXPECT_FALSE(world.cast_shape(ball.view(), {{x, 0.5}}, {0, 4}));
      EXPECT_FALSE(world.cast_shape(ball.view(), {{x, 0.45}}, {4, -0.01}));
    }
    EXPECT_FALSE(world.cast_ray({-8, -0.05}, {16, 0}));
    EXPECT_FALSE(world.query_point({0.3, 0}).empty());
  }
}

}  // namespace
}  // namespace sat::test
