#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "core/analysis/motion/jitter.hpp"
#include "core/analysis/motion/tunneling.hpp"
#include "core/geometry/decomposition/pieces.hpp"
#include "core/support/random.hpp"

namespace sat {
namespace {

bool ever_jitters(const std::function<double(double)>& height,
                  const std::function<double(double)>& angle = {}) {
  motion::JitterMeter meter;
  bool jittered = false;
  for (int frame = 0; frame < 300; ++frame)
    jittered = meter.observe({5, height(frame)}, angle ? angle(frame) : 0, 1) || jittered;
  return jittered;
}

TEST(JitterMeter, FindsLastingTremors) {
  EXPECT_TRUE(ever_jitters([](double t) { return 0.003 * std::fmod(t, 2); }));
  EXPECT_TRUE(ever_jitters([](double t) { return 0.02 * std::abs(std::sin(t / 3)); }));
  EXPECT_TRUE(ever_jitters([](double) { return 0; }, [](double t) { return 0.02 * std::sin(t); }));
}

TEST(JitterMeter, SparesMotionSettlingAndNoise) {
  EXPECT_FALSE(ever_jitters([](double t) { return 3 * std::abs(std::sin(t / 20)); }));
  EXPECT_FALSE(ever_jitters([](double t) { return std::sin(t); }));
  EXPECT_FALSE(ever_jitters([](double t) { return 0.05 * t; }, [](double t) { return 0.02 * std::sin(t); }));
  EXPECT_FALSE(ever_jitters([](double t) { return 0.1 * std::sin(t) * std::exp(-t / 40); }));
  EXPECT_FALSE(ever_jitters([](double t) { return 1e-4 * std::fmod(t, 2); }));
  EXPECT_FALSE(ever_jitters([](double) { return 0; }, [](double t) { return std::remainder(t, 2 * pi); }));
}

TEST(JitterMeter, TellsRockingInAHollowFromTremblingOnTheWay) {
  for (int period = 28; period <= 60; ++period) {
    motion::JitterMeter rocking;
    motion::JitterMeter trembling;
    bool trembled = false;
    for (int frame = 0; frame < 600; ++frame) {
      const double x = 0.1 * std::sin(2 * pi * frame / period);
      ASSERT_FALSE(rocking.observe({x, x * x}, -2 * x, 1)) << period;
      trembled = trembling.observe({x, 0.005 * (frame % 2)}, -2 * x, 1);
    }
    EXPECT_TRUE(trembled) << period;
  }
}

TEST(PassedThrough, HoldsJustWhenThePathCrossesTheWall) {
  const std::vector<Convex> ball = decompose(Circle{{}, 0.1}).pieces;
  const std::vector<Convex> wall = decompose(Segment{{0, -2}, {0, 2}}).pieces;
  Random random(3);
  int crossings = 0;
  for (int i = 0; i < 300; ++i) {
    const Pose place{{random.uniform(-9, 9), random.uniform(-9, 9)},
                     Rotation::from_angle(random.uniform(0, 7))};
    const Vec2 from{random.uniform(-3, -0.2), random.uniform(-4, 4)};
    const Vec2 to{random.uniform(0.2, 3) * (random.chance(0.3) ? -1 : 1), random.uniform(-4, 4)};
    const bool crosses = to.x > 0 && std::abs(from.y + (to.y - from.y) * from.x / (from.x - to.x)) < 2;
    const auto at =
        motion::passed_through({ball, {place.apply(from)}, {place.apply(to)}}, {wall, place, place});
    ASSERT_EQ(at.has_value(), crosses) << i;
    crossings += crosses ? 1 : 0;
  }
  EXPECT_GT(crossings, 50);
}

TEST(PassedThrough, CountsAMovingWallButNotASlowDrift) {
  const std::vector<Convex> ball = decompose(Circle{{}, 0.5}).pieces;
  const std::vector<Convex> wall = decompose(make_box(0.01, 2)).pieces;
  EXPECT_TRUE(motion::passed_through({ball, {}, {}}, {wall, {{-2, 0}}, {{2, 0}}}));
  EXPECT_FALSE(motion::passed_through({ball, {{-0.05, 0}}, {{0.05, 0}}}, {wall, {}, {}}));
  EXPECT_FALSE(motion::passed_through({ball, {{-1, 0}}, {{3, 0}}}, {wall, {}, {{4, 0}}}));
}

}  // namespace
}  // namespace sat
