// The solver against what mechanics predicts.
#include <gtest/gtest.h>

#include "core/faults/catalogue.hpp"
#include "tests/core/dynamics/worlds.hpp"

namespace sat::test {
namespace {

TEST(Solver, AColumnStandsAndFallsAsleepAnywhere) {
  for (const Vec2 origin : {Vec2{0, 0}, Vec2{1e6, 1e6}}) {
    for (const NarrowPhase method : all_values<NarrowPhase>()) {
      std::vector<BodyDef> bodies{floor_at(origin)};
      for (int i = 0; i < 10; ++i) bodies.push_back(crate_at(origin + Vec2{0, i + 0.5}));
      World world({.narrow_phase = method}, bodies);
      take_steps(world, 600);
      EXPECT_EQ(world.awake_count(), 0U);
      EXPECT_LT(length(world.state(id_at(10)).pose.position - bodies[10].position), 0.1);
      EXPECT_EQ(world.stats().contacts, 10U);
    }
  }
}

TEST(Solver, FreeFallFollowsTheParabola) {
  World world({}, {crate_at({0, 0})});
  take_steps(world, 60);
  EXPECT_NEAR(world.state(id_at(0)).velocity.y, -10, 1e-9);
  EXPECT_NEAR(world.state(id_at(0)).pose.position.y, -5, 1e-9);
}

TEST(Solver, ABodyTurnsAboutItsCentreOfMass) {
  BodyDef body = body_at({0, 0}, make_box(1, 1, {10, 0}));
  body.angular_velocity = pi;
  World world(weightless(), {body});
  take_steps(world, 60);
  EXPECT_LT(length(world.state(id_at(0)).center_of_mass - Vec2{10, 0}), 1e-9);
  EXPECT_LT(length(world.state(id_at(0)).pose.position - Vec2{20, 0}), 1e-9);
}

TEST(Solver, MassFollowsDensityScaleAndTheParallelAxis) {
  BodyDef dumbbell{.scale = {-2, 1},
                   .density = 3,
                   .shapes = {{make_box(0.5, 0.5, {1, 0})}, {make_box(0.5, 0.5, {-1, 0})}}};
  const World world({}, {dumbbell, body_at({9, 9}, Segment{{0, 0}, {6, 0}})});
  EXPECT_NEAR(world.state(id_at(0)).mass, 12, 1e-5);
  EXPECT_NEAR(world.state(id_at(0)).inertia, 12 * (5.0 / 12 + 4), 1e-4);
  EXPECT_NEAR(world.state(id_at(1)).mass, 1, 1e-6);
  EXPECT_NEAR(world.state(id_at(1)).inertia, 3, 1e-5);
}

TEST(Solver, CollisionsKeepMomentum) {
  Random random(7);
  int collisions = 0;
  for (int trial = 0; trial < 40; ++trial) {
    std::vector<BodyDef> bodies{body_at({-2, 0}, random_convex_polygon(random, 3 + trial % 12, {}, 1)),
                                body_at({2, 0.2}, random_convex_polygon(random, 5, {}, 1))};
    bodies[0].velocity = {3, 0};
    bodies[1].velocity = {-2, 0};
    bodies[1].density = random.uniform(0.2, 5);
    bodies[1].restitution = random.uniform(0, 1);
    World world(weightless(), bodies);
    const auto momentum = [&] {
      Vec2 sum{};
      for (const BodyId id : world.bodies()) sum += world.state(id).velocity * world.state(id).mass;
      return sum;
    };
    const Vec2 before = momentum();
    take_steps(world, 90);
    EXPECT_LT(length(momentum() - before), 1e-3);
    collisions += world.state(id_at(0)).velocity.x < 2.9 ? 1 : 0;
  }
  EXPECT_GT(collisions, 35);
}

TEST(Solver, RestitutionIsTheGreaterOfTheTwo) {
  BodyDef ball = body_at({0, 2}, Circle{{}, 0.5});
  ball.velocity = {0, -4};
  ball.restitution = 0.25;
  BodyDef floor = floor_at();
  floor.restitution = 0.75;
  World world(weightless(), {floor, ball});
  take_steps(world, 60);
  EXPECT_NEAR(world.state(id_at(1)).velocity.y, 3, 0.01);
}

TEST(Solver, TwoPointsCloseTogetherBounceInFull) {
  BodyDef post = body_at({0, 2}, make_box(0.01, 1));
  post.velocity = {0, -4};
  post.restitution = 0.9;
  World world(weightless(), {floor_at(), post});
  take_steps(world, 30);
  EXPECT_NEAR(world.state(id_at(1)).velocity.y, 3.6, 0.05);
}

TEST(Solver, ACrowdOfPerfectlyElasticRodsGainsNoEnergy) {
  Random random(4);
  std::vector<BodyDef> bodies{
      body_at({}, Polygon{make_box(4, 4).vertices, {make_box(3, 3).vertices}}, BodyType::fixed)};
  for (int x = -4; x <= 4; ++x)
    for (int y = -10; y <= 10; ++y) {
      bodies.push_back(body_at({0.6 * x, 0.25 * y}, make_box(0.25, 0.025)));
      bodies.back().velocity = random_direction(random) * 100.0;
      bodies.back().restitution = 1;
      bodies.back().friction = 0;
    }
  World world(weightless(), bodies);
  const auto energy = [&] {
    double sum = 0;
    for (const BodyId id : world.bodies()) {
      const BodyState body = world.state(id);
      sum += body.mass * dot(body.velocity, body.velocity) +
             body.inertia * body.angular_velocity * body.angular_velocity;
    }
    return sum;
  };
  const double before = energy();
  take_steps(world, 120);
  EXPECT_LT(energy(), 1.05 * before);
}

TEST(Solver, NewtonsCradlePassesTheBlowToTheLastBall) {
  std::vector<BodyDef> balls;
  for (const double x : {-2, 0, 1, 2, 3}) {
    balls.push_back(body_at({x, 0}, Circle{{}, 0.5}));
    balls.back().restitution = 1;
  }
  balls[0].velocity = {3, 0};
  World world(weightless(), balls);
  take_steps(world, 40);
  for (std::size_t i = 0; i < balls.size(); ++i)
    EXPECT_NEAR(world.state(id_at(i)).velocity.x, i == 4 ? 3 : 0, 1e-3) << i;
}

TEST(Solver, ABallBouncesOffACrateThatRestsOnADeadFloor) {
  // As heavy as the crate, so a free crate would take all its speed.
  BodyDef ball = body_at({0, 4}, Circle{{}, 0.56});
  ball.restitution = 0.8;
  World world({}, {floor_at(), crate_at({0, 0.5}), ball});
  take_steps(world, 48);
  EXPECT_GT(world.state(id_at(2)).velocity.y, 2);
}

TEST(Solver, FrictionIsTheGeometricMeanAndStopsASlide) {
  BodyDef crate = crate_at({0, 0.5});
  crate.velocity = {4, 0};
  crate.friction = 0.8;
  BodyDef floor = floor_at();
  floor.friction = 0.2;
  World world({}, {floor, crate});
  take_steps(world, 120);
  EXPECT_NEAR(world.state(id_at(1)).pose.position.x, 4.0 * 4.0 / (2 * 0.4 * 10), 0.05);
}

TEST(Solver, ACrateHoldsOnASlopeUpToItsFrictionAngle) {
  for (const double slope : {0.5, 0.6}) {  // friction 0.6 holds up to 0.54 radians
    const Rotation tilt = Rotation::from_angle(slope);
    std::vector<BodyDef> bodies{body_at({0, 0}, make_box(30, 1), BodyType::fixed),
                                body_at(tilt.apply({0, 1.25}), make_box(1, 0.25))};
    bodies[0].angle = bodies[1].angle = slope;
    World world({.sleep = false}, bodies);
    take_steps(world, 120);
    const double slid = length(world.state(id_at(1)).pose.position - bodies[1].position);
    EXPECT_NEAR(slid, std::max(0.0, 10 * (tilt.sin - 0.6 * tilt.cos) * 2), 0.05);
  }
}

TEST(Solver, ADiscRollsAtTwoThirdsOfItsSlidingSpeed) {
  BodyDef disc = body_at({-15, 0.5}, Circle{{}, 0.5});
  disc.velocity = {6, 0};
  World world({}, {floor_at(), disc});
  take_steps(world, 120);
  EXPECT_NEAR(world.state(id_at(1)).velocity.x, 4, 0.02);
  EXPECT_NEAR(world.state(id_at(1)).angular_velocity, -8, 0.04);
}

TEST(Solver, AKinematicPlatformCarriesItsLoadAndIsNotMovedByIt) {
  BodyDef platform = body_at({0, -0.5}, make_box(5, 0.5), BodyType::kinematic);
  platform.velocity = {1, 0.5};
  World world({}, {platform, crate_at({0, 0.5})});
  take_steps(world, 120);
  EXPECT_LT(length(world.state(id_at(0)).pose.position - Vec2{2, 0.5}), 1e-9);
  EXPECT_LT(length(world.state(id_at(1)).velocity - platform.velocity), 0.01);
  EXPECT_NEAR(world.state(id_at(1)).pose.position.y, 1.5, 0.01);
}

TEST(Solver, AContactsImpulseBearsTheWeight) {
  World world({.sleep = false}, {floor_at(), crate_at({0, 0.5})});
  take_steps(world, 60);
  const ContactView contact = world.contacts_between(id_at(0), id_at(1)).at(0);
  EXPECT_EQ(contact.normal, (Vec2{0, 1}));
  EXPECT_NEAR(contact.points[0].normal_impulse + contact.points[1].normal_impulse, 10.0 / 60, 1e-3);
}

TEST(Solver, APlankBearsMoreContactsThanThereAreColours) {
  std::vector<BodyDef> bodies{floor_at({}, 60), body_at({0, 0.5}, make_box(50, 0.5))};
  for (int i = 0; i < 80; ++i) bodies.push_back(crate_at({i * 1.2 - 47.4, 1.5}));
  World world({}, bodies);
  take_steps(world, 120);
  for (std::size_t i = 2; i < bodies.size(); ++i)
    EXPECT_LT(length(world.state(id_at(i)).pose.position - bodies[i].position), 0.02);
}

TEST(Solver, ASceneInPixelsBehavesAsOneInMetres) {
  std::vector<BodyDef> bodies{body_at({0, 64}, make_box(640, 64), BodyType::fixed)};
  for (int i = 0; i < 5; ++i) bodies.push_back(body_at({0, -40 - 70 * i}, make_box(32, 32)));
  World world({.gravity = {0, 640}, .units_per_meter = 64}, bodies);
  take_steps(world, 300);
  EXPECT_EQ(world.awake_count(), 0U);
  EXPECT_NEAR(world.state(id_at(5)).pose.position.y, -288, 2);
}

TEST(Solver, OvercorrectionKeepsAStackJittering) {
  std::vector<BodyDef> bodies{floor_at()};
  for (int i = 0; i < 3; ++i) bodies.push_back(crate_at({0, i + 0.5}));
  const auto shaking = [&](std::optional<Fault> fault) {
    World world({.sleep = false, .overrides = faults::step_overrides(fault)}, bodies);
    take_steps(world, 120);
    double travel = 0;
    for (int i = 0; i < 60; ++i) {
      const double before = world.state(id_at(3)).pose.position.y;
      world.step();
      travel += std::abs(world.state(id_at(3)).pose.position.y - before);
    }
    return travel;
  };
  EXPECT_LT(shaking(std::nullopt), 1e-3);
  EXPECT_GT(shaking(faults::named("overcorrection")), 0.05);
}

}  // namespace
}  // namespace sat::test
