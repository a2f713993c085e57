#include <gtest/gtest.h>

#include "core/faults/catalogue.hpp"
#include "tests/core/dynamics/worlds.hpp"

namespace sat::test {
namespace {

// How many of 200 fast, spinning shapes are outside walls 0.04 thick after `steps`.
int escapes(const Settings& settings, const Shape& shape, double restitution, int steps) {
  std::vector<BodyDef> bodies;
  for (const double side : {-10.0, 10.0}) {
    bodies.push_back(body_at({side, 0}, make_box(0.02, 10.02), BodyType::fixed));
    bodies.push_back(body_at({0, side}, make_box(10.02, 0.02), BodyType::fixed));
  }
  Random random(11);
  for (int i = 0; i < 200; ++i) {
    BodyDef body = body_at({i % 15 - 7, (i - i % 15) / 15 - 7}, shape);
    body.angle = random.uniform(-pi, pi);
    body.velocity = random_direction(random) * 300.0;
    body.angular_velocity = random.uniform(-30, 30);
    body.restitution = restitution;
    body.friction = i % 2 == 0 ? 0 : 0.6;
    bodies.push_back(body);
  }
  World world(settings, bodies);
  take_steps(world, steps);
  int outside = 0;
  for (std::size_t i = 4; i < bodies.size(); ++i)
    outside += Aabb{{-10, -10}, {10, 10}}.contains(world.state(id_at(i)).center_of_mass) ? 0 : 1;
  return outside;
}

TEST(Continuous, FastThinBoxesStayInsideThinWalls) {
  for (const double restitution : {0.0, 0.9})
    EXPECT_EQ(escapes(weightless(), make_box(0.25, 0.02), restitution, 240), 0);
  EXPECT_EQ(escapes({}, make_box(0.4, 0.01), 0.5, 240), 0);
}

TEST(Continuous, SoDoCirclesSegmentsPointsAndConcaveBodies) {
  const Polygon hook{{{-0.2, -0.2}, {0.2, -0.2}, {0.2, -0.1}, {-0.1, -0.1}, {-0.1, 0.2}, {-0.2, 0.2}}, {}};
  for (const Shape& shape :
       std::vector<Shape>{Circle{{}, 0.05}, Segment{{-0.2, 0}, {0.2, 0}}, Circle{}, hook})
    EXPECT_EQ(escapes(weightless(), shape, 0.5, 60), 0) << shape.index();
}

TEST(Continuous, SoDoBoxesThinnerThanTheSlop) {
  for (const double half_thickness : {0.001, 0.003, 0.005})
    EXPECT_EQ(escapes(weightless(), make_box(0.25, half_thickness), 1, 120), 0);
}

TEST(Continuous, WithoutItTheyLeave) {
  EXPECT_GT(escapes({.ccd = false}, make_box(0.25, 0.02), 0, 20), 150);
  EXPECT_GT(
      escapes({.overrides = faults::step_overrides(faults::named("tunneling"))}, make_box(0.25, 0.02), 0, 20),
      150);
}

TEST(Continuous, NoSpeedIsCapped) {
  BodyDef ball = body_at({0, 0}, Circle{{}, 0.1});
  ball.velocity = {6000, 0};
  World world(weightless(), {ball, body_at({150, 0}, make_box(0.02, 1), BodyType::fixed)});
  world.step();
  EXPECT_NEAR(world.state(id_at(0)).pose.position.x, 100, 1e-9);
  world.step();
  EXPECT_NEAR(world.state(id_at(0)).pose.position.x, 149.88, 0.01);
  ASSERT_EQ(world.impacts().size(), 1U);
  EXPECT_EQ(world.impacts()[0].obstacle, id_at(1));
  EXPECT_NEAR(world.impacts()[0].time, 0.4988, 1e-3);
}

TEST(Continuous, AKinematicBodyStopsAnythingAndADynamicOneOnlyABullet) {
  for (const BodyType type : {BodyType::dynamic, BodyType::kinematic})
    for (const double plate_speed : {0.0, -1.0, -200.0})
      for (const bool bullet : {false, true}) {
        BodyDef shot = body_at({-7.3, 0}, Circle{{}, 0.05});
        shot.velocity = {300, 0};
        shot.bullet = bullet;
        BodyDef plate = body_at({0, 0}, make_box(0.02, 2), type);
        plate.velocity = {plate_speed, 0};
        World world(weightless(), {shot, plate});
        take_steps(world, 10);
        EXPECT_EQ(world.state(id_at(0)).pose.position.x < world.state(id_at(1)).pose.position.x,
                  bullet || type == BodyType::kinematic)
            << plate_speed;
      }
}

TEST(Continuous, ABallLandsOnAThinKinematicPlatformFromAnyHeight) {
  // With sleeping on, the platform is asleep by the time that the ball arrives.
  for (const bool sleep : {false, true})
    for (int i = 0; i <= 20; ++i) {
      World world({.sleep = sleep}, {body_at({}, make_box(5, 0.05), BodyType::kinematic),
                                     body_at({0, 8 + 0.13 * i}, Circle{{}, 0.1})});
      take_steps(world, 100);
      EXPECT_NEAR(world.state(id_at(1)).pose.position.y, 0.15, 0.005) << i;
    }
}

TEST(Continuous, AFastKinematicBladeTakesASleeperAlong) {
  World world({.gravity = {}},
              {body_at({-7.3, 0}, make_box(0.02, 2), BodyType::kinematic), body_at({}, Circle{{}, 0.1})});
  take_steps(world, 60);
  ASSERT_EQ(world.awake_count(), 0U);
  world.set_velocity(id_at(0), {120, 0}, 0);
  take_steps(world, 10);
  EXPECT_GT(world.state(id_at(1)).pose.position.x, world.state(id_at(0)).pose.position.x);
}

TEST(Continuous, ABulletWakesTheSleeperThatItHits) {
  World world({}, {floor_at(), crate_at({0, 0.5})});
  take_steps(world, 60);
  ASSERT_EQ(world.awake_count(), 0U);
  BodyDef shot = body_at({-7.3, 0.5}, Circle{{}, 0.05});
  shot.velocity = {300, 0};
  shot.bullet = true;
  world.add(shot);
  take_steps(world, 4);
  EXPECT_GT(world.state(id_at(1)).velocity.x, 1);
}

}  // namespace
}  // namespace sat::test
