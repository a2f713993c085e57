#include <gtest/gtest.h>

#include "core/geometry/random_shapes.hpp"
#include "core/narrow/pair/sweep.hpp"
#include "tests/support/oracle.hpp"

namespace sat {
namespace {

bool blocked_moving(const Shape& a, Vec2 travel, const Shape& b) {
  return sweep_blocked({a, {}}, {travel}, {b, {}}, {});
}

TEST(SweepBlocked, AgreesWithTheOracleAlongThePath) {
  Random random(14);
  int blocked = 0;
  for (int i = 0; i < 150; ++i) {
    const PlacedShape a{random_convex_shape(random, {-2, 0}, 1), {}};
    const PlacedShape b{random_convex_shape(random, {0, random.uniform(-2, 2)}, 1), {}};
    const Motion motion{{random.uniform(0, 4), 0}, i % 2 == 0 ? 0 : random.uniform(-2, 2)};
    double least = 1;
    for (int k = 0; k <= 200; ++k)
      least = std::min(least,
                       test::oracle_gap(transformed(a.shape, transform_at(a, motion, k / 200.0)), b.shape));
    if (least > -1e-5 && least < 0.03) continue;  // the samples cannot tell
    EXPECT_EQ(sweep_blocked(a, motion, b, {}), least < 0) << i;
    blocked += int{least < 0};
  }
  EXPECT_GT(blocked, 25);
  EXPECT_LT(blocked, 110);
}

TEST(SweepBlocked, AShapeThatTouchesIsBlockedOnlyIfItPressesIn) {
  Random random(15);
  for (int i = 0; i < 300; ++i) {
    const Vec2 place = random_point(random, {}, i % 3 == 0 ? 1e6 : 1);
    const Shape b = random_convex_shape(random, place, 1);
    Shape a = random_convex_shape(random, place + random_direction(random) * 4.0, 1);
    const PairAnswer apart = test_pair({a, {}}, {b, {}});
    a = transformed(a, {apart.normal * apart.distance});
    ASSERT_NEAR(test::oracle_gap(a, b), 0, 1e-8);
    EXPECT_FALSE(blocked_moving(a, left_perp(apart.normal), b)) << i;
    EXPECT_FALSE(blocked_moving(a, -apart.normal, b)) << i;
    // Two sharp tips may slip past each other.
    const Vec2 push = apart.normal * 1e-3;
    EXPECT_EQ(blocked_moving(a, push, b), test::oracle_gap(transformed(a, {push}), b) < -default_epsilon)
        << i;
  }
}

TEST(SweepBlocked, SlidesAlongAConcaveFloorUpToItsWall) {
  const Polygon ell{{{0, 0}, {9, 0}, {9, 1}, {1, 1}, {1, 4}, {0, 4}}, {}};
  const Polygon crate = make_box(1, 1, {6, 2});
  EXPECT_FALSE(blocked_moving(crate, {-4, 0}, ell));
  EXPECT_TRUE(blocked_moving(crate, {-4.01, 0}, ell));
  EXPECT_TRUE(blocked_moving(make_box(1, 1, {6, 1.5}), {0, 5}, ell));
}

TEST(SweepBlocked, WhatHasNoWidthIsBlockedIfItGoesThrough) {
  const Circle point{{0, 0}, 0};
  EXPECT_TRUE(blocked_moving(point, {2, 0}, Segment{{1, -1}, {1, 1}}));
  EXPECT_TRUE(blocked_moving(point, {2, 0}, Chain{{{1, -1}, {1, 0}, {1.5, 1}}}));
  EXPECT_TRUE(blocked_moving(Segment{{0, -1}, {0, 1}}, {2, 0}, Segment{{1, -1}, {1, 1}}));
  EXPECT_FALSE(blocked_moving(point, {1, 0}, Segment{{1, -1}, {1, 1}}));
  EXPECT_FALSE(blocked_moving(point, {2, 0}, Segment{{1, 0}, {1, 1}}));
  EXPECT_FALSE(blocked_moving(point, {2, 0}, Segment{{1, 0}, {3, 0}}));
  const Polygon ell{{{0, 0}, {4, 0}, {4, 1}, {1, 1}, {1, 4}, {0, 4}}, {}};
  EXPECT_TRUE(blocked_moving(Circle{{2, 2}, 0}, {-3, -3}, ell));
  EXPECT_FALSE(blocked_moving(Circle{{5, 1}, 0}, {-4, 0}, ell));
}

}  // namespace
}  // namespace sat
