// What must hold in every scene, tried on seeded ones with every kind of body.
#include <gtest/gtest.h>

#include "core/geometry/ring.hpp"
#include "tests/core/dynamics/worlds.hpp"

namespace sat::test {
namespace {

enum class Build : std::uint8_t { rod, ball, polygon, pill, needle, dumbbell, cup, star };
constexpr std::array hooking_builds{Build::dumbbell, Build::cup, Build::star};
constexpr std::array every_build{Build::rod,    Build::ball,     Build::polygon, Build::pill,
                                 Build::needle, Build::dumbbell, Build::cup,     Build::star};

// Within 0.7 of the origin.
std::vector<ShapeDef> shapes_of(Build build, Random& random) {
  switch (build) {
    case Build::rod: return {{make_box(0.5, 0.05)}};
    case Build::ball: return {{Circle{{}, 0.25}}};
    case Build::polygon: return {{random_convex_polygon(random, random.integer(3, 12), {}, 0.45)}};
    case Build::pill: return {{Capsule{{-0.4, 0}, {0.4, 0}, 0.08}}};
    case Build::needle: return {{Segment{{-0.4, 0}, {0.4, 0}}}};
    case Build::dumbbell:
      return {{make_box(0.55, 0.05)}, {Circle{{0.5, 0}, 0.15}}, {Circle{{-0.5, 0}, 0.15}}};
    case Build::cup:
      return {{Polygon{{{-0.5, -0.4},
                        {0.5, -0.4},
                        {0.5, 0.4},
                        {0.38, 0.4},
                        {0.38, -0.28},
                        {-0.38, -0.28},
                        {-0.38, 0.4},
                        {-0.5, 0.4}},
                       {}}}};
    case Build::star: break;
  }
  Polygon star;
  for (int i = 0; i < 10; ++i)
    star.vertices.push_back(Rotation::from_angle(i * pi / 5).apply({i % 2 == 0 ? 0.6 : 0.2, 0}));
  return {{star}};
}

// Nine bodies, clear of each other, within 2.7 of `center`.
void throw_in(std::vector<BodyDef>& bodies, Build build, Random& random, Vec2 center, const BodyDef& like,
              double speed) {
  for (int i = 0; i < 9; ++i) {
    BodyDef& body = bodies.emplace_back(like);
    body.position = center + Vec2{i % 3 - 1, i / 3 - 1} * 1.4;
    body.angle = random.uniform(-pi, pi);
    body.velocity = random_direction(random) * speed;
    body.shapes = shapes_of(build, random);
  }
}

// Its floor is at 0.
BodyDef closed_room() {
  return body_at({0, 2.5}, Polygon{make_box(3.5, 3.5).vertices, {make_box(2.5, 2.5).vertices}},
                 BodyType::fixed);
}

double energy_of(const World& world) {
  double sum = 0;
  for (const BodyId id : world.bodies()) {
    const BodyState body = world.state(id);
    sum += body.mass *
               (dot(body.velocity, body.velocity) / 2 - dot(world.settings().gravity, body.center_of_mass)) +
           body.inertia * body.angular_velocity * body.angular_velocity / 2;
  }
  return sum;
}

// The least and the greatest, as shares of that at the start.
std::pair<double, double> energy_range(World world, int steps) {
  const double start = energy_of(world);
  std::pair range{1.0, 1.0};
  for (int i = 0; i < steps; ++i) {
    world.step();
    const double share = energy_of(world) / start;
    range = {std::min(range.first, share), std::max(range.second, share)};
  }
  return range;
}

TEST(Invariants, AClosedSceneNeverGainsEnergy) {
  Random random(1);
  for (const Build build : every_build)
    for (const double gravity : {0, -10}) {
      std::vector<BodyDef> bodies{closed_room()};
      throw_in(bodies, build, random, {0, 2.5}, {.friction = random.chance(0.7) ? 0 : 0.5, .restitution = 1},
               random.uniform(3, 20));
      EXPECT_LT(energy_range(World({.gravity = {0, gravity}}, bodies), 400).second, 1.01)
          << static_cast<int>(build);
    }
}

TEST(Invariants, ElasticBodiesKeepTheirEnergy) {
  Random random(2);
  for (const Build build :
       {Build::rod, Build::ball, Build::polygon, Build::pill, Build::needle, Build::dumbbell})
    for (const double gravity : {0, -10}) {
      std::vector<BodyDef> bodies{closed_room()};
      throw_in(bodies, build, random, {0, 2.5}, {.friction = 0, .restitution = 1}, 5);
      EXPECT_GT(energy_range(World({.gravity = {0, gravity}}, bodies), 600).first, 0.95)
          << static_cast<int>(build);
    }
}

TEST(Invariants, ABallThatIsSweptComesBackToItsHeight) {
  BodyDef ball = body_at({0, 6}, Circle{{}, 0.05});
  ball.restitution = 1;
  const auto [least, most] = energy_range(World({}, {floor_at(), ball}), 3600);
  EXPECT_GT(least, 0.97);
  EXPECT_LT(most, 1.005);
}

TEST(Invariants, MomentumIsKept) {
  Random random(3);
  for (const Build build : every_build) {
    std::vector<BodyDef> bodies;
    throw_in(bodies, build, random, {}, {.restitution = random.uniform(0, 1)}, 1);
    for (BodyDef& body : bodies) {
      body.velocity -= body.position * 3.0;
      body.density = random.uniform(0.2, 5);
    }
    World world(weightless(), bodies);
    const auto momenta = [&] {
      Vec2 linear{};
      double angular = 0;
      double scale = 0;
      for (const BodyId id : world.bodies()) {
        const BodyState body = world.state(id);
        linear += body.velocity * body.mass;
        angular +=
            cross(body.center_of_mass, body.velocity) * body.mass + body.inertia * body.angular_velocity;
        scale += length(body.velocity) * body.mass;
      }
      return std::tuple(linear, angular, scale);
    };
    const auto [linear, angular, scale] = momenta();
    const double energy = energy_of(world);
    take_steps(world, 90);
    EXPECT_LT(energy_of(world), 0.99 * energy) << "they met";
    EXPECT_LT(length(std::get<0>(momenta()) - linear), 1e-5 * scale);
    // Levers are those of the start of each step, so this one is kept only to first order.
    EXPECT_NEAR(std::get<1>(momenta()), angular, 0.01 * scale);
  }
}

void step_until_asleep(World& world, int most_steps) {
  for (int i = 0; i < most_steps && world.awake_count() > 0; ++i) world.step();
}

TEST(Invariants, AHeapWithFrictionComesToRest) {
  Random random(4);
  // A ball may roll for ever, and is left out.
  for (const Build build : {Build::rod, Build::polygon, Build::dumbbell, Build::cup, Build::star})
    for (int trial = 0; trial < 3; ++trial) {
      std::vector<BodyDef> bodies{closed_room()};
      throw_in(bodies, build, random, {0, 2.5}, {.restitution = 0.2 * trial}, 25);
      World world({}, bodies);
      step_until_asleep(world, 1800);
      EXPECT_EQ(world.awake_count(), 0U) << static_cast<int>(build) << ", trial " << trial;
    }
}

TEST(Invariants, BodiesThatStartInEachOtherGoNowhere) {
  Random random(5);
  int asleep = 0;
  for (const Build build : hooking_builds)
    for (int trial = 0; trial < 12; ++trial) {
      std::vector<BodyDef> bodies{floor_at()};
      for (int i = 0; i < 2; ++i)
        bodies.push_back({.position = random_point(random, {0, 1}, 0.2),
                          .angle = random.uniform(-pi, pi),
                          .shapes = shapes_of(build, random)});
      World world({}, bodies);
      step_until_asleep(world, 1800);
      asleep += world.awake_count() == 0 ? 1 : 0;
      const World settled = world;
      take_steps(world, 300);
      for (const BodyId id : {id_at(1), id_at(2)}) {
        EXPECT_LT(std::abs(world.state(id).center_of_mass.x), 2.5) << static_cast<int>(build);
        EXPECT_LT(length(world.state(id).center_of_mass - settled.state(id).center_of_mass), 0.02);
      }
    }
  EXPECT_GE(asleep, 34) << "of 36: one may be left rocking on the other's round end";
}

TEST(Invariants, NorDoesABodyThatStartsAcrossAWall) {
  Random random(7);
  for (const Build build : hooking_builds)
    for (int trial = 0; trial < 6; ++trial) {
      World world({}, {floor_at(),
                       body_at({0, 1}, make_box(20, 0.03), BodyType::fixed),
                       {.position = random_point(random, {0, 1}, 0.2),
                        .angle = random.uniform(-pi, pi),
                        .shapes = shapes_of(build, random)}});
      step_until_asleep(world, 1200);
      EXPECT_LT(std::abs(world.state(id_at(2)).center_of_mass.x), 0.8) << static_cast<int>(build);
    }
}

TEST(Invariants, ALoadPressesNothingThroughAWedge) {
  for (const double half_width : {0.4, 0.8, 1.6}) {
    BodyDef load = body_at({0, 7}, make_box(0.05, 2.5));
    load.density = 20;
    World world({.sleep = false},
                {body_at({}, Chain{{{-half_width, 5}, {0, 0}, {half_width, 5}}}, BodyType::fixed),
                 body_at({0, 4}, Circle{{}, 0.2}), load});
    take_steps(world, 600);
    // It would touch both walls at a height of about 1 / half_width.
    EXPECT_GT(world.state(id_at(1)).pose.position.y, 0.45 / half_width);
  }
}

TEST(Invariants, NothingLeavesAClosedContainerStillOrMoving) {
  Random random(6);
  for (const Build build : every_build)
    for (const auto& [speed, spin] : {std::pair{0.0, 0.0}, {0.0, 5.0}, {30.0, 1.0}}) {
      const int sides = random.integer(4, 7);
      const Polygon inside = make_regular_polygon(sides, 4.5);
      const Shape wall = random.chance(0.5)
                             ? Shape{Chain{inside.vertices, true}}
                             : Polygon{make_regular_polygon(sides, 4.55).vertices, {inside.vertices}};
      std::vector<BodyDef> bodies{body_at({}, wall, BodyType::kinematic)};
      bodies[0].velocity = random_direction(random) * speed;
      bodies[0].angular_velocity = spin;
      throw_in(bodies, build, random, {},
               {.restitution = random.uniform(0, 0.6), .bullet = random.chance(0.3)}, 30);
      World world({}, bodies);
      for (int shake = 0; shake < 5; ++shake) {
        take_steps(world, 25);
        world.set_velocity(id_at(0), -world.state(id_at(0)).velocity, spin);
      }
      for (std::size_t i = 1; i < bodies.size(); ++i)
        EXPECT_NE(locate_point(world.state(id_at(0)).pose.undo(world.state(id_at(i)).center_of_mass),
                               inside.vertices),
                  PointPlace::outside)
            << static_cast<int>(build) << ", spin " << spin;
    }
}

}  // namespace
}  // namespace sat::test
