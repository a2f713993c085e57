// Whatever a scene file may legally hold, and whatever a user does to it, the world stays finite and whole.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "core/broad/broad_phase.hpp"
#include "core/faults/catalogue.hpp"
#include "tests/core/dynamics/worlds.hpp"

namespace sat::test {
namespace {

double any_magnitude(Random& random, int least_power, int most_power) {
  return random.chance(0.7) ? random.uniform(0.2, 2)
                            : std::pow(10.0, random.integer(least_power, most_power));
}

BodyDef extreme_body(Random& random) {
  const double size = any_magnitude(random, -12, 12);
  BodyDef body{.type =
                   all_values<BodyType>().at(static_cast<std::size_t>(std::min(2, random.integer(0, 4))))};
  if (random.chance(0.8)) body.position = random_point(random, {}, 2 * any_magnitude(random, -3, 14));
  for (int count = random.integer(0, 2); count > 0; --count)
    body.shapes.push_back({random.chance(0.3) ? random_concave_shape(random, {}, size)
                                              : random_convex_shape(random, {}, size)});
  if (random.chance(0.1)) body.shapes.push_back({Circle{}});
  body.velocity = random_point(random, {}, any_magnitude(random, -3, 15));
  body.angular_velocity = random.uniform(-1, 1) * any_magnitude(random, -3, 15);
  body.density = random.chance(0.1) ? 0 : any_magnitude(random, -15, 15);
  body.friction = any_magnitude(random, -3, 15);
  body.restitution = random.uniform(0, 1);
  body.sensor = random.chance(0.1);
  body.bullet = random.chance(0.3);
  if (random.chance(0.1)) body.scale = {-any_magnitude(random, -3, 2), 1};
  return body;
}

void edit_at_random(World& world, Random& random) {
  const std::vector<BodyId> ids = world.bodies();
  if (ids.empty() || random.chance(0.3)) {
    world.add(extreme_body(random));
    return;
  }
  const BodyId id = ids[random.bits() % ids.size()];
  Settings settings = world.settings();
  switch (random.integer(0, 5)) {
    case 0: world.remove(id); break;
    case 1: world.replace(id, extreme_body(random)); break;
    case 2: world.set_pose(id, random_point(random, {}, 2), random.uniform(-9, 9)); break;
    case 3: world.set_velocity(id, {}, 0); break;
    case 4: world.set_grab(Grab{id, {}, random_point(random, {}, 2)}); break;
    default:
      settings.broad_phase.kind = all_values<BroadPhaseKind>().at(random.bits() % 5);
      settings.narrow_phase = all_values<NarrowPhase>().at(random.bits() % 2);
      faults::active_in(settings) = random.chance(0.3)
                                        ? std::optional(faults::all()[random.bits() % faults::all().size()])
                                        : std::nullopt;
      settings.box_layers = random.chance(0.1) ? 1 : 0;
      settings.dt = random.chance(0.2) ? 0.6 : 1.0 / 60;  // long enough to fall asleep in one step
      settings.epsilon = random.chance(0.2) ? 1 : 0;
      world.set_settings(settings);
  }
}

TEST(Robustness, ExtremeBodiesUnderRandomEditsStayFinite) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    Random random(seed);
    World world;
    for (int turn = 0; turn < 40; ++turn) {
      edit_at_random(world, random);
      if (random.chance(0.5)) world.step();
      world.visit_contacts([&](const ContactView& contact) {
        RC_ASSERT(world.contains(contact.a) && world.contains(contact.b));
      });
      std::vector<BroadNode> nodes;
      for (const BodyId id : world.bodies()) {
        const BodyState state = world.state(id);
        RC_ASSERT(std::isfinite(length(state.pose.position) + length(state.velocity) + state.angle +
                                state.angular_velocity));
        world.broad_nodes_of(id, nodes);
      }
    }
  }));
}

TEST(Robustness, ACrowdInOnePlaceIsReportedInFullButNotStored) {
  constexpr std::size_t count = 1010;
  constexpr std::size_t pairs = count * (count - 1) / 2;
  World world({}, std::vector<BodyDef>(count, crate_at({})));
  world.detect();
  std::size_t visited = 0;
  world.visit_contacts([&](const ContactView& contact) { visited += contact.separation == -1 ? 1 : 0; });
  EXPECT_EQ(visited, pairs);
  EXPECT_EQ(world.stats().contacts, pairs);
  EXPECT_LT(world.memory_bytes(), 40 * pairs);
}

TEST(Robustness, TooManyPairsAreRefusedUntilAnEditMendsThem) {
  // Among the moving bodies, and then between those and the static ones.
  for (const int fixed : {0, 4000}) {
    std::vector<BodyDef> bodies(fixed == 0 ? 4001 : 6000, crate_at({}));
    for (int i = 0; i < fixed; ++i) bodies[static_cast<std::size_t>(i)].type = BodyType::fixed;
    World world({}, bodies);
    EXPECT_THROW(world.step(), TooManyPairs);
    for (std::size_t i = 1; i + 1 < bodies.size(); ++i) world.remove(id_at(i));
    world.detect();
    EXPECT_EQ(world.stats().contacts, 1U);
  }
}

}  // namespace
}  // namespace sat::test
