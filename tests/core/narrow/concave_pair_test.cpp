#include <gtest/gtest.h>

#include "core/dynamics/body_pair.hpp"
#include "core/geometry/random_shapes.hpp"
#include "core/narrow/pair/sweep.hpp"
#include "tests/support/oracle.hpp"

namespace sat {
namespace {

// A floor whose top is y = 0, with teeth underneath that force many cuts up to it.
Polygon toothed_floor(int teeth) {
  Polygon floor{{{teeth, 0}, {0, 0}}, {}};
  for (int i = 0; i < teeth; ++i) floor.vertices.insert(floor.vertices.end(), {{i, -3}, {i + 0.5, -1}});
  floor.vertices.emplace_back(teeth, -3);
  return floor;
}

TEST(ConcavePairs, VerdictAndDistanceAreExact) {
  Random random(1);
  for (int i = 0; i < 600; ++i) {
    const Shape a = random_concave_shape(random, {}, 3);
    const Vec2 place = random_point(random, {}, 3);
    const Shape b =
        (i % 3 == 0 ? random_concave_shape : random_convex_shape)(random, place, random.uniform(0.1, 2));
    const double distance = test::oracle_distance(a, b);
    const PairOptions options{.method = i % 2 == 0 ? NarrowPhase::sat : NarrowPhase::gjk};
    const PairAnswer answer = test_pair({a, {}}, {b, {}}, options);
    ASSERT_TRUE(answer.concave);
    ASSERT_EQ(answer.colliding, distance <= default_epsilon) << i;
    ASSERT_EQ(pair_collides({a, {}}, {b, {}}, options), answer.colliding) << i;
    ASSERT_NEAR(answer.distance, distance, 1e-12) << i;
    ASSERT_NEAR(length(answer.normal), 1, 1e-9) << i;
    ASSERT_EQ(answer.points.empty(), !answer.colliding) << i;
    ASSERT_EQ(answer.depth > 0, answer.colliding) << i;
  }
}

TEST(ConcavePairs, CutsAndJointsNeverSupplyTheNormal) {
  Chain rail;
  for (int i = 0; i <= 40; ++i) rail.vertices.emplace_back(i * 0.25, 0);
  Random random(2);
  for (int i = 0; i < 300; ++i) {
    const Transform world{random_point(random, {}, 100), random.uniform(0, 7)};
    const double depth = i % 7 == 0 ? 0 : random.uniform(0.01, 0.3);
    const Vec2 center{i % 5 == 0 ? random.integer(6, 14) / 2.0 : random.uniform(3, 7), 0.5 - depth};
    const Shape floor = i % 2 == 0 ? Shape{toothed_floor(10)} : rail;
    const Shape rider =
        i % 3 == 0 ? Shape{Circle{center, 0.5}} : make_box(random.uniform(0.01, 2), 0.5, center);
    const Vec2 up = world.pose().rotation.apply({0, 1});
    const PairAnswer answer = test_pair({floor, world}, {rider, world});
    ASSERT_NEAR(answer.depth, depth, 1e-9) << i;
    ASSERT_NEAR(dot(answer.normal, up), 1, 1e-9) << i;
    ASSERT_NEAR(dot(test_pair({rider, world}, {floor, world}).normal, up), -1, 1e-9) << i;
  }
}

TEST(ConcavePairs, TheDeeperWallOfACornerWins) {
  const PlacedShape corner{Polygon{{{0, 0}, {10, 0}, {10, 4}, {4, 4}, {4, 10}, {0, 10}}, {}}, {}};
  const PairAnswer wedged = test_pair(corner, {make_box(1, 1, {4.95, 4.9}), {}});
  EXPECT_NEAR(wedged.depth, 0.1, 1e-12);
  EXPECT_NEAR(wedged.normal.y, 1, 1e-12);
  // Buried across the cut, whichever way that runs.
  const PairAnswer buried = test_pair(corner, {make_box(0.1, 0.1, {1, 1.05}), {}});
  EXPECT_NEAR(buried.depth, 1.1, 0.051);
  EXPECT_NEAR(std::min(buried.normal.x, buried.normal.y), -1, 1e-12);
}

TEST(ConcavePairs, HolesAndLoopsAreEmpty) {
  const Ring inner = make_box(2, 2).vertices;
  for (const Shape& frame : {Shape{Polygon{make_box(3, 3).vertices, {inner}}}, Shape{Chain{inner, true}}}) {
    EXPECT_NEAR(test_pair({frame, {}}, {Circle{{0.5, 0}, 1}, {}}).distance, 0.5, 1e-12);
    EXPECT_NEAR(test_pair({frame, {}}, {Circle{{1.25, 0}, 1}, {}}).normal.x, -1, 1e-12);
  }
}

TEST(ConcavePairs, ASelfCrossingPolygonIsRefusedByItsEdges) {
  try {
    test_pair({Circle{{}, 1}, {}}, {Polygon{{{0, 0}, {2, 0}, {0, 2}, {2, 2}}, {}}, {}});
    FAIL();
  } catch (const std::invalid_argument& error) {
    EXPECT_STREQ(error.what(), "shape B: the polygon crosses itself: edge 1 crosses edge 3 at (1, 1)");
  }
}

TEST(SweepPair, FindsTheFirstContactOfAnyShapes) {
  Random random(3);
  int hits = 0;
  for (int i = 0; i < 40; ++i) {
    const PlacedShape a{random_concave_shape(random, {}, 1), {{-2, 0}, 1}};
    const PlacedShape b{random_convex_shape(random, {}, 1), {{2, random.uniform(-2, 2)}}};
    const Motion move_a{{3, 0}, random.uniform(-9, 9), std::nullopt};
    const Motion move_b{{-1, 0}, random.uniform(-1, 1), Vec2{2, 0}};
    const auto distance_at = [&](double time) {
      return test::oracle_distance(transformed(a.shape, transform_at(a, move_a, time)),
                                   transformed(b.shape, transform_at(b, move_b, time)));
    };
    const std::optional<Impact> impact = sweep_pair(a, move_a, b, move_b);
    if (impact) {
      ++hits;
      ASSERT_NEAR(distance_at(impact->time), 0, 1e-9) << i;
    }
    for (int k = 10; k < 40; ++k) ASSERT_GT(distance_at((impact ? impact->time : 1) * k / 40), 0) << i;
  }
  EXPECT_GT(hits, 15);
  EXPECT_LT(hits, 40);
}

TEST(DecidingShapes, AreTheDeepestThatTheLayersAllow) {
  BodyDef a;
  a.shapes = {{Circle{{-5, 0}, 1}},
              {Circle{{1, 0}, 1}},
              {Circle{{1.5, 0}, 1}},
              {Polygon{{{0, 0}, {3, 0}, {0, 3}, {3, 3}}, {}}}};
  a.shapes[2].own = ShapeOverrides{.mask = 2};
  BodyDef b;
  b.position = {2, 0};
  EXPECT_FALSE(deciding_shapes(a, b));
  b.shapes = {{make_box(0.5, 0.5)}};
  EXPECT_EQ(deciding_shapes(a, b)->shape_a, 2U);
  EXPECT_EQ(deciding_shapes(a, b, FilterRule::both)->shape_a, 1U);
  b.position = {-20, 0};
  EXPECT_EQ(deciding_shapes(a, b)->shape_a, 0U);
}

}  // namespace
}  // namespace sat
