#include "core/analysis/monitor/monitor.hpp"

#include <gtest/gtest.h>

#include "core/analysis/monitor/condition.hpp"
#include "tests/support/bodies.hpp"

namespace sat {
namespace {

using test::ball_body;
using test::box_body;
using test::floor_body;

std::vector<monitor::BreakHit> hits_of(std::string_view condition, const Settings& settings,
                                       std::vector<BodyDef> bodies, int steps) {
  World world(settings, std::move(bodies));
  world.detect();
  monitor::Monitor monitor;
  monitor.set_plan({{monitor::parse_condition(condition, world)}, {}});
  for (int i = 0; i < steps; ++i) {
    monitor.before_step({world, world.step_count()});
    world.step();
    world.detect();
    monitor.after_step({world, world.step_count()});
  }
  return monitor.report()->marks;
}

const Settings weightless{.gravity = {}};
const Settings ghostly{.gravity = {}, .detect_only = true};

std::vector<BodyDef> column_of(int count) {
  std::vector<BodyDef> bodies{floor_body()};
  for (int i = 0; i < count; ++i) bodies.push_back(box_body({0, 0.5 + i}));
  return bodies;
}

TEST(Breakpoint, ContactBeginsOnceWhenABoxLands) {
  const auto hits = hits_of("contact-begin", {}, {floor_body(), box_body({0, 5.5})}, 300);
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_NEAR(static_cast<double>(hits[0].frame), 60, 2);  // 5 m takes a second
  EXPECT_EQ(hits[0].a.index, 0U);
  EXPECT_EQ(hits[0].b.index, 1U);
  EXPECT_NEAR(hits[0].at.y, 0, 0.05);
}

TEST(Breakpoint, ABounceBeginsAndEndsAContact) {
  BodyDef ball = ball_body({0, 3.03}, 0.5, {0, -17});
  ball.restitution = 1;
  const auto begun = hits_of("contact-begin", weightless, {floor_body(), ball}, 30);
  const auto ended = hits_of("contact-end", weightless, {floor_body(), ball}, 30);
  ASSERT_EQ(begun.size(), 1U);
  ASSERT_EQ(ended.size(), 1U);
  EXPECT_GT(ended[0].frame, begun[0].frame);
}

TEST(Breakpoint, SensorsBeginAndEndContactsAtTheExactStep) {
  BodyDef zone = box_body({0, 0}, {1, 1}, BodyType::fixed);
  zone.sensor = true;
  const std::vector bodies{zone, ball_body({-2.55, 0}, 0.5, {6, 0})};  // 0.1 a step
  EXPECT_EQ(hits_of("contact-begin", weightless, bodies, 60).at(0).frame, 11U);
  EXPECT_EQ(hits_of("contact-end", weightless, bodies, 60).at(0).frame, 41U);
  for (const char* condition : {"depth", "normal-flip", "tunnel"})
    EXPECT_TRUE(hits_of(condition, weightless, bodies, 60).empty()) << condition;
}

TEST(Breakpoint, NoneFiresOnAColumnAtRest) {
  for (const std::string_view name : names_of(monitor::BreakKind{}))
    EXPECT_TRUE(hits_of(name, {.sleep = false}, column_of(5), 200).empty()) << name;
}

TEST(Breakpoint, DepthFiresOnceAsTheLimitIsPassed) {
  const std::vector bodies{box_body({0, 0}, {1, 5}, BodyType::fixed), box_body({-1.55, 0})};
  std::vector moving = bodies;
  moving[1].velocity = {6, 0};
  const auto hits = hits_of("depth=0.3", ghostly, moving, 12);
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_EQ(hits[0].frame, 4U);
  EXPECT_NEAR(hits[0].value, 0.35, 1e-4);
  EXPECT_TRUE(hits_of("depth=0.3", weightless, moving, 12).empty());
}

TEST(Breakpoint, NormalFlipsAsABodyPassesTheMiddleOfAWall) {
  const std::vector bodies{box_body({0, 0}, {0.1, 5}, BodyType::fixed), ball_body({-1.05, 0}, 0.5, {6, 0})};
  const auto hits = hits_of("normal-flip", ghostly, bodies, 30);
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_EQ(hits[0].frame, 11U);
  EXPECT_NEAR(hits[0].value, 180, 1e-3);
  EXPECT_TRUE(hits_of("normal-flip", weightless, bodies, 30).empty());
}

TEST(Breakpoint, NormalDoesNotFlipBetweenTheWallsOfOneSteepValley) {
  const BodyDef valley{.type = BodyType::fixed, .shapes = {{Chain{{{-1, 5}, {0, 0}, {1, 5}}}}}};
  EXPECT_TRUE(hits_of("normal-flip", {.sleep = false}, {valley, ball_body({0, 2.7})}, 200).empty());
}

TEST(Breakpoint, TunnelFiresOnlyWhenABodyThatShouldStopGoesThrough) {
  std::vector bodies{box_body({0, 0}, {0.02, 5}, BodyType::fixed), ball_body({-7, 0}, 0.1, {300, 0})};
  const Settings unswept{.gravity = {}, .ccd = false};
  const auto hits = hits_of("tunnel", unswept, bodies, 5);
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_EQ(hits[0].frame, 2U);
  EXPECT_EQ(hits[0].a.index, 1U);
  EXPECT_NEAR(hits[0].at.x, 0, 0.03);
  EXPECT_EQ(hits_of("tunnel@0", unswept, bodies, 5).size(), 1U) << "on the wall";
  EXPECT_TRUE(hits_of("tunnel", weightless, bodies, 5).empty()) << "with the continuous pass";
  bodies[1].filter.mask = 2;
  EXPECT_TRUE(hits_of("tunnel", unswept, bodies, 5).empty()) << "filtered";
  bodies[1].filter = {};
  bodies[1].position.y = 5.2;
  EXPECT_TRUE(hits_of("tunnel", unswept, bodies, 5).empty()) << "a near miss";
}

TEST(Breakpoint, TunnelFiresWhenAFastWallJumpsABody) {
  BodyDef wall = box_body({-7, 0}, {0.02, 5}, BodyType::kinematic);
  wall.velocity = {300, 0};
  EXPECT_EQ(
      hits_of("tunnel", {.gravity = {}, .sleep = false, .ccd = false}, {wall, ball_body({0, 4}, 0.1)}, 5)
          .size(),
      1U);
}

TEST(Breakpoint, JitterFiresOnABodyThatRattlesForEverAndNotOnOneThatSettles) {
  BodyDef ball = ball_body({0, 0.5}, 0.5, {0, 1.5});
  ball.restitution = 1;
  const BodyDef lid = box_body({0, 2.05}, {5, 1}, BodyType::fixed);
  const auto hits = hits_of("jitter", weightless, {floor_body(), lid, ball}, 400);
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_EQ(hits[0].a.index, 2U);
  EXPECT_NEAR(hits[0].value, 0.05, 0.02);
  ball.restitution = 0.8;
  ball.position.y = 3;
  EXPECT_TRUE(hits_of("jitter", {.sleep = false}, {floor_body(), ball}, 600).empty());
}

TEST(Breakpoint, SpeedJumpsForTheBodyThatIsStruckAndNotForOneThatFallsOrStops) {
  std::vector bodies{ball_body({0, 0}), ball_body({-3, 0}, 0.5, {12, 0})};
  bodies[0].restitution = 1;
  const auto hits = hits_of("speed-jump=5", weightless, bodies, 30);
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_EQ(hits[0].a.index, 0U);
  EXPECT_NEAR(hits[0].value, 12, 0.5);
  EXPECT_TRUE(hits_of("speed-jump=13", weightless, bodies, 30).empty());
  EXPECT_TRUE(hits_of("speed-jump=0.01", {}, {ball_body({0, 0})}, 100).empty());
}

TEST(Breakpoint, LeavesTheWorldByFallingButNotByAThrowThatComesBack) {
  const auto hits = hits_of("leave-world", {}, {floor_body(2), ball_body({0, 0.5}, 0.5, {8, 0})}, 200);
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_GT(hits[0].value, 1);
  EXPECT_LT(hits[0].value, 1.2);
  EXPECT_TRUE(hits_of("leave-world", {}, {floor_body(2), ball_body({0, 0.5}, 0.5, {0, 15})}, 200).empty());
}

TEST(Breakpoint, HeedsOnlyItsOwnBodies) {
  std::vector bodies{floor_body(), box_body({-3, 1}), box_body({3, 0.7}), box_body({3, 1.9})};
  bodies[2].name = "crate";
  EXPECT_EQ(hits_of("contact-begin", {}, bodies, 120).size(), 3U);
  EXPECT_EQ(hits_of("contact-begin@crate", {}, bodies, 120).size(), 2U);
  EXPECT_EQ(hits_of("contact-begin@1,3", {}, bodies, 120).size(), 2U);
  EXPECT_EQ(hits_of("contact-begin@3+crate", {}, bodies, 120).size(), 1U);
  EXPECT_TRUE(hits_of("contact-begin@1+3", {}, bodies, 120).empty());
}

TEST(Breakpoint, RefusesConditionsThatMakeNoSense) {
  const World world({}, column_of(1));
  for (const char* text :
       {"", "deep", "depth=", "depth=-1", "depth=nan", "depth=1x", "tunnel=3", "normal-flip=181", "jitter@",
        "jitter@2", "jitter@nobody", "jitter@0,", "depth@0+1,0"})
    EXPECT_THROW(monitor::parse_condition(text, world), std::invalid_argument) << text;
  EXPECT_EQ(monitor::parse_condition("depth>0.5@1", world).limit, 0.5);
}

TEST(Breakpoint, ReadsARecordingsClaimsAndPosesAndForgivesATeleport) {
  World world({}, {box_body({0, 0}, {0.02, 5}, BodyType::fixed), ball_body({-2, 0}, 0.1)});
  const std::vector<BodyId> ids = world.bodies();
  monitor::Monitor monitor;
  monitor.set_plan(
      {{{monitor::BreakKind::normal_flip}, {monitor::BreakKind::tunnel}, {monitor::BreakKind::speed_jump}},
       {}});
  std::uint64_t frame = 0;
  const auto show = [&](double x, double normal_x, bool teleported) {
    world.set_pose(ids[1], {x, 0}, 0);
    world.detect();
    const std::array claimed{
        ContactView{.a = ids[0], .b = ids[1], .normal = {normal_x, 0}, .colliding = true}};
    std::vector<monitor::BreakKind> kinds;
    for (const monitor::BreakHit& hit :
         monitor.after_step({world, frame++, true, claimed, std::span(&ids[1], teleported ? 1 : 0)}))
      kinds.push_back(hit.kind);
    return kinds;
  };
  for (int i = 0; i < 3; ++i) EXPECT_TRUE(show(-2, 1, false).empty());
  EXPECT_EQ(show(-2, -1, false), std::vector{monitor::BreakKind::normal_flip});
  EXPECT_EQ(show(2, -1, false), (std::vector{monitor::BreakKind::tunnel, monitor::BreakKind::speed_jump}));
  EXPECT_TRUE(show(-2, -1, true).empty());
}

TEST(Watch, ARestingBoxPressesWithItsWeight) {
  World world({.sleep = false}, column_of(1));
  const std::vector<BodyId> ids = world.bodies();
  monitor::Monitor monitor;
  monitor.set_plan({{}, {{ids[0], ids[1]}, {ids[1], {}}}});
  for (int i = 0; i <= 120; ++i) {
    world.detect();
    monitor.after_step({world, world.step_count()});
    world.step();
  }
  const std::vector<monitor::Watch> watches = monitor.report()->watches;
  ASSERT_EQ(watches[0].samples.size(), 121U);
  const monitor::WatchSample& last = watches[0].samples.back();
  EXPECT_TRUE(last.touching);
  EXPECT_NEAR(last.impulse, 10.0 / 60, 1e-3);
  EXPECT_NEAR(last.depth, 0.5 - last.center_b->y, 1e-4);
  EXPECT_NEAR(last.normal_angle, pi / 2, 1e-3);
  EXPECT_NEAR(watches[1].samples.back().normal_angle, -pi / 2, 1e-3);
}

}  // namespace
}  // namespace sat
