#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "core/geometry/random_shapes.hpp"
#include "core/geometry/ring.hpp"
#include "core/narrow/pair/pair_test.hpp"
#include "tests/support/oracle.hpp"

namespace sat {
namespace {

class ConvexPairs : public testing::TestWithParam<NarrowPhase> {
 protected:
  static PairAnswer ask(const Shape& a, const Shape& b, double epsilon = default_epsilon) {
    return test_pair({a, {}}, {b, {}}, {.method = GetParam(), .epsilon = epsilon});
  }

  static void expect_oracle_answer(const Shape& a, const Shape& b, double tolerance) {
    const PairAnswer answer = ask(a, b);
    const double gap = test::oracle_gap(a, b);
    ASSERT_EQ(answer.colliding, gap <= default_epsilon);
    ASSERT_EQ(pair_collides({a, {}}, {b, {}}, {.method = GetParam()}), answer.colliding);
    ASSERT_FALSE(answer.concave);
    ASSERT_NEAR(answer.distance - answer.depth, std::abs(gap) <= default_epsilon ? 0 : gap, tolerance);
    ASSERT_NEAR(length(answer.normal), 1, 1e-12);
    ASSERT_NEAR(test::oracle_overlap_along(a, b, answer.normal), -gap, tolerance);
    ASSERT_EQ(answer.points.empty(), !answer.colliding);
    ASSERT_LE(answer.points.size(), 2U);
    for (const Vec2 point : answer.points) {
      const double from_a = test::oracle_distance(a, Circle{point, 0});
      const double from_b = test::oracle_distance(b, Circle{point, 0});
      ASSERT_LE(std::min(from_a, from_b), 1e-7);
      ASSERT_LE(std::max(from_a, from_b), answer.depth + 2 * default_epsilon);
    }
  }

  static std::pair<Shape, Shape> random_pair(std::uint64_t seed, Vec2 center = {}) {
    Random random(seed);
    Shape a = random_convex_shape(random, center, 2);
    return {a, random_convex_shape(random, random_point(random, center, 2), random.uniform(0.1, 2))};
  }
};

TEST_P(ConvexPairs, AgreeWithTheOracleNearAndFar) {
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    const bool far = seed % 2 == 1;
    const auto [a, b] = random_pair(seed, far ? Vec2{1e6, -1e6} : Vec2{});
    ASSERT_NO_FATAL_FAILURE(expect_oracle_answer(a, b, far ? 1e-8 : 1e-12)) << seed;
  }
}

TEST_P(ConvexPairs, AgreeWithTheOracleWhereEverythingCoincides) {
  Random random(7);
  const auto on_lattice = [&random]() -> Shape {
    const auto point = [&random] { return Vec2{random.integer(-2, 2), random.integer(-2, 2)}; };
    switch (random.integer(0, 3)) {
      case 0: return Circle{point(), random.integer(0, 4) / 2.0};
      case 1: return Capsule{point(), point(), random.integer(0, 2) / 2.0};
      default: return Polygon{convex_hull(Ring{point(), point(), point(), point()}), {}};
    }
  };
  for (int i = 0; i < 3000; ++i) {
    const Transform turn{{}, i % 2 == 0 ? 0 : random.uniform(0, 7)};
    const Shape a = transformed(on_lattice(), turn);
    ASSERT_NO_FATAL_FAILURE(expect_oracle_answer(a, transformed(on_lattice(), turn), 1e-12)) << i;
  }
}

TEST_P(ConvexPairs, TheMtvSeparatesAndNothingShorterDoes) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    const auto [a, b] = random_pair(seed);
    const PairAnswer answer = ask(a, b);
    RC_PRE(answer.depth > 0);
    RC_ASSERT(test::oracle_distance(a, transformed(b, {answer.normal * (answer.depth + 1e-6)})) > 0.9e-6);
    Random random(seed + 1);
    RC_ASSERT(test::oracle_gap(a, transformed(b, {random_direction(random) * answer.depth * 0.999})) < 0);
  }));
}

TEST_P(ConvexPairs, SwappingTheShapesMirrorsTheAnswer) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    const auto [a, b] = random_pair(seed);
    const PairAnswer forward = ask(a, b);
    const PairAnswer backward = ask(b, a);
    RC_ASSERT(forward.colliding == backward.colliding);
    RC_ASSERT(std::abs(forward.depth - backward.depth) + std::abs(forward.distance - backward.distance) <
              1e-12);
    RC_ASSERT(length(forward.normal + backward.normal) < 1e-9);
  }));
}

TEST_P(ConvexPairs, TransformsAreScaleThenRotationThenTranslation) {
  Random random(8);
  for (int i = 0; i < 200; ++i) {
    const auto place = [&random] {
      return PlacedShape{
          random_convex_polygon(random, 5, {1, 0}, 1),
          {random_point(random, {5, 5}, 1), random.uniform(0, 7), random_point(random, {}, 2)}};
    };
    const PlacedShape a = place();
    const PlacedShape b = place();
    const PairAnswer answer = test_pair(a, b, {.method = GetParam(), .epsilon = 0});
    ASSERT_NEAR(answer.distance - answer.depth,
                test::oracle_gap(transformed(a.shape, a.transform), transformed(b.shape, b.transform)),
                1e-12);
  }
}

TEST_P(ConvexPairs, EpsilonIsEuclideanBetweenCorners) {
  const Shape a = make_box(1, 1);
  const Shape b = make_box(1, 1, {2.3, 2.4});
  EXPECT_FALSE(ask(a, b, 0.45).colliding);
  EXPECT_NEAR(ask(a, b, 0.45).distance, 0.5, 1e-12);
  const PairAnswer touching = ask(a, b, 0.55);
  EXPECT_TRUE(touching.colliding);
  EXPECT_EQ(touching.depth + touching.distance, 0);
  EXPECT_NEAR(length(touching.normal - Vec2{0.6, 0.8}), 0, 1e-12);
  EXPECT_EQ(ask(a, make_box(1, 1, {1.9, 0}), 0.2).depth, 0);
}

TEST_P(ConvexPairs, FacesMeetAtTwoPoints) {
  std::vector<Vec2> points = ask(make_box(2, 1), make_box(1, 1, {1.5, 1.75})).points;
  ASSERT_EQ(points.size(), 2U);
  if (points[0].x > points[1].x) std::swap(points[0], points[1]);
  EXPECT_EQ(points, (std::vector<Vec2>{{0.5, 0.75}, {2, 0.75}}));
  EXPECT_EQ(ask(make_box(2, 1), Capsule{{-1, 1.25}, {1, 1.25}, 0.5}).points.size(), 2U);
}

TEST_P(ConvexPairs, ManyVerticesChangeNothing) {
  Random random(9);
  for (int i = 0; i < 12; ++i)
    expect_oracle_answer(random_convex_polygon(random, 45, {}, 1, random.uniform(0.01, 1)),
                         random_convex_polygon(random, 30, random_point(random, {}, 1.5), 1), 1e-12);
  // Quadratic work would be a billion steps.
  EXPECT_NEAR(ask(make_regular_polygon(20000, 1), make_regular_polygon(20000, 1, 1, {0.5, 0})).depth, 1.5,
              1e-7);
}

TEST_P(ConvexPairs, SinglePrecisionFailsOnlyFarFromTheOrigin) {
  const auto depth_at = [](double x) {
    return test_pair({make_box(1, 1), {{x, 0}}}, {make_box(1, 1), {{x + 1.7, 0}}},
                     {.method = GetParam(), .precision = Precision::single})
        .depth;
  };
  EXPECT_NEAR(depth_at(0), 0.3, 1e-6);
  EXPECT_EQ(depth_at(3e6), 0.25);
}

INSTANTIATE_TEST_SUITE_P(, ConvexPairs, testing::Values(NarrowPhase::sat, NarrowPhase::gjk),
                         [](const auto& named) { return std::string(name_of(named.param)); });

}  // namespace
}  // namespace sat
