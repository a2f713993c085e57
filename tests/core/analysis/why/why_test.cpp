#include "core/analysis/why/why.hpp"

#include <gtest/gtest.h>

#include "core/faults/catalogue.hpp"
#include "core/support/random.hpp"
#include "tests/support/bodies.hpp"

namespace sat {
namespace {

using test::ball_body;
using test::box_body;

// Of the first two bodies, which must get the same reason either way round.
why::Why why_of(std::vector<BodyDef> bodies, const Settings& settings = {}, int steps = 0) {
  World world(settings, std::move(bodies));
  for (int i = 0; i < steps; ++i) world.step();
  world.detect();
  const std::vector<BodyId> ids = world.bodies();
  why::Why why = why::ask(world, ids[0], ids[1]);
  EXPECT_EQ(name_of(why::ask(world, ids[1], ids[0]).reason), name_of(why.reason));
  return why;
}

testing::AssertionResult says(const why::Why& why, why::Reason reason, std::string_view words) {
  std::string all = why.sentence;
  for (const std::string& line : why.evidence) all += "\n" + line;
  if (why.reason == reason && all.find(words) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << name_of(why.reason) << ": " << all;
}

std::vector<BodyDef> overlapping_boxes() { return {box_body({0, 0}), box_body({0.75, 0.1})}; }

TEST(Why, Colliding) {
  const why::Why why = why_of(overlapping_boxes());
  EXPECT_TRUE(says(why, why::Reason::colliding, "overlap by 0.25"));
  EXPECT_TRUE(says(why, why::Reason::colliding, "along (1, 0)"));
  EXPECT_TRUE(why.contact);
}

TEST(Why, BothStatic) {
  std::vector<BodyDef> bodies = overlapping_boxes();
  bodies[0].type = BodyType::fixed;
  EXPECT_EQ(why_of(bodies).reason, why::Reason::colliding);
  bodies[1].type = BodyType::fixed;
  EXPECT_TRUE(says(why_of(bodies), why::Reason::both_static, "themselves overlap by 0.25"));
}

TEST(Why, Asleep) {
  const std::vector bodies{test::floor_body(), box_body({0, 0.5})};
  EXPECT_TRUE(says(why_of(bodies, {}, 200), why::Reason::asleep, "A is static and B is asleep"));
  EXPECT_NE(why_of(bodies, {.sleep = false}, 200).reason, why::Reason::asleep);
}

TEST(Why, LayerAndMaskNameTheBits) {
  std::vector<BodyDef> bodies = overlapping_boxes();
  bodies[0].filter.layer = 0b1000;
  bodies[1].filter.mask = 0b110111;
  EXPECT_TRUE(says(why_of(bodies), why::Reason::filtered, "A's layer (bit 3) is not in B's mask"));
  EXPECT_TRUE(says(why_of(bodies), why::Reason::filtered, "0x37 (bits 0 to 2, 4, 5)"));
  EXPECT_EQ(why_of(bodies, {.filter = FilterRule::either}).reason, why::Reason::colliding);
  bodies[0].shapes[0].own = ShapeOverrides{.layer = 1};
  EXPECT_EQ(why_of(bodies).reason, why::Reason::colliding);
}

TEST(Why, Sensor) {
  std::vector<BodyDef> bodies = overlapping_boxes();
  bodies[1].sensor = true;
  EXPECT_TRUE(says(why_of(bodies), why::Reason::sensor, "overlap by 0.25, and that is reported"));
  bodies[1].shapes[0].own = ShapeOverrides{.sensor = false};
  EXPECT_EQ(why_of(bodies).reason, why::Reason::colliding);
}

TEST(Why, NoSharedCellOrBoxesApart) {
  const std::vector bodies{box_body({1, 1}), box_body({7, 1})};
  EXPECT_TRUE(says(why_of(bodies, {.broad_phase = {.cell_size = 2}}), why::Reason::no_shared_cell,
                   "from (6, 0) to (8, 2)"));
  EXPECT_TRUE(
      says(why_of(bodies, {.broad_phase = {.cell_size = 16}}), why::Reason::boxes_apart, "5 apart along x"));
  EXPECT_EQ(why_of(bodies, {.broad_phase = {BroadPhaseKind::tree}}).reason, why::Reason::boxes_apart);
}

TEST(Why, SeparatingAxisNamesTheUsersEdge) {
  const BodyDef wedge{
      .shapes = {{Polygon{{{0, 0}, {0, 4}, {3, 0}}, {}}}}};  // clockwise; edge 1 is 4x + 3y = 12
  const why::Why why = why_of({wedge, ball_body({2.5, 3}, 0.9)});
  EXPECT_TRUE(says(why, why::Reason::separating_axis, "A1 separates them, with a gap of 0.5"));
  EXPECT_FALSE(why.contact);
}

TEST(Why, WithinEpsilonOnEitherSide) {
  for (const double gap : {0.05, 0.0, -0.05})
    EXPECT_TRUE(says(why_of({box_body({0, 0}), box_body({1 + gap, 0})}, {.epsilon = 0.1}),
                     why::Reason::within_epsilon, "EPSILON is 0.1"));
  EXPECT_EQ(why_of({box_body({0, 0}), box_body({0.95, 0})}).reason, why::Reason::colliding);
}

TEST(Why, BuriedEdge) {
  // The box is sunk 0.004 into the floor, and has entered the second tile by less than that.
  std::vector bodies{box_body({1, -0.5}, {0.5, 0.5}, BodyType::fixed), box_body({0.001, 0.496}),
                     box_body({0, -0.5}, {0.5, 0.5}, BodyType::fixed)};
  EXPECT_TRUE(says(why_of(bodies), why::Reason::buried_edge, "along (-1, 0)"));
  bodies.pop_back();
  EXPECT_EQ(why_of(bodies).reason, why::Reason::colliding);
}

TEST(Why, NoShape) {
  const BodyDef bow_tie{.shapes = {{Polygon{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}, {}}}}};
  EXPECT_TRUE(says(why_of({box_body({0, 0}), bow_tie}), why::Reason::no_shape, "B's outline crosses itself"));
}

TEST(Why, BlamesAFaultOrAnApproximationThatChangesTheVerdict) {
  const std::vector near{box_body({0, 0}), ball_body({0.9, 0.9})};
  EXPECT_TRUE(says(why_of(near, {.overrides = faults::step_overrides(faults::named("missing-circle-axis"))}),
                   why::Reason::colliding, "missing-circle-axis"));
  EXPECT_TRUE(says(why_of(near, {.box_layers = 1}), why::Reason::colliding, "tested by boxes"));
  EXPECT_EQ(why_of(near).reason, why::Reason::separating_axis);
  const std::vector across{box_body({1.7, 1}), box_body({2.3, 1})};
  EXPECT_TRUE(says(why_of(across, {.broad_phase = {.cell_size = 2},
                                   .overrides = faults::step_overrides(faults::named("center-cell-only"))}),
                   why::Reason::no_shared_cell, "center-cell-only"));
  const BodyDef doubled{.shapes = {{Polygon{{{0, 0}, {1, 0}, {1, 0}, {0, 1}}, {}}}}};
  EXPECT_TRUE(says(why_of({doubled, box_body({0, 0})},
                          {.overrides = faults::step_overrides(faults::named("zero-length-edge"))}),
                   why::Reason::missed, "zero-length-edge"));
}

TEST(Why, AgreesWithTheDistanceOfRandomCirclesUnderEveryBroadPhase) {
  Random random(5);
  for (int i = 0; i < 400; ++i) {
    const Vec2 a{random.uniform(-2, 2), random.uniform(-2, 2)};
    const Vec2 b{random.uniform(-2, 2), random.uniform(-2, 2)};
    const double radius = random.uniform(0.05, 2);
    std::vector bodies{ball_body(a, radius), ball_body(b)};
    if (random.chance(0.5)) bodies[0].type = BodyType::fixed;
    const why::Why why = why_of(bodies, {.broad_phase = {static_cast<BroadPhaseKind>(i % 5)}});
    const double gap = length(b - a) - radius - 0.5;
    EXPECT_NEAR(why.gap, gap, 1e-9);
    EXPECT_EQ(why.reason == why::Reason::colliding, gap < 0) << why.sentence;
    EXPECT_EQ(why.contact, gap < 0);
  }
}

TEST(Why, OneWay) {
  BodyDef ledge = box_body({0, 0}, {2, 0.5}, BodyType::fixed);
  ledge.one_way = Vec2{0, 1};
  EXPECT_TRUE(
      says(why_of({ledge, box_body({0, -0.8})}), why::Reason::one_way, "B meets it from another side"));
  EXPECT_TRUE(
      says(why_of({box_body({0, 0.8}), ledge}), why::Reason::one_way, "A is toward that side, but has not"));
  EXPECT_TRUE(
      says(why_of({ledge, box_body({0, 0.999})}), why::Reason::colliding, "came from its solid side"));
}

}  // namespace
}  // namespace sat
