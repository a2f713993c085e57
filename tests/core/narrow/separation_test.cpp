#include "core/narrow/separation.hpp"

#include <gtest/gtest.h>

#include "core/geometry/decomposition/pieces.hpp"
#include "core/geometry/random_shapes.hpp"
#include "core/geometry/ring.hpp"
#include "tests/support/oracle.hpp"

namespace sat {
namespace {

Convex convex_of(const Shape& shape) { return decompose(shape).pieces.at(0); }

// Small whole numbers make shapes touch, coincide and line up far more often than chance would.
Shape lattice_shape(Random& random) {
  Ring points(static_cast<std::size_t>(random.integer(1, 5)));
  for (Vec2& point : points) point = {random.integer(-2, 2), random.integer(-2, 2)};
  return Polygon{convex_hull(points), {}};
}

void expect_true_separation(const Shape& a, const Shape& b) {
  const Separation found = separation_of(convex_of(a).view(), {}, convex_of(b).view(), {});
  const double gap = test::oracle_gap(a, b);
  ASSERT_NEAR(found.gap, gap, 1e-12);
  ASSERT_NEAR(length(found.normal), 1, 1e-12);
  ASSERT_NEAR(test::oracle_overlap_along(a, b, found.normal), -gap, 1e-12);
  ASSERT_NEAR(length(found.point_b - found.point_a - found.normal * gap), 0, 1e-9);
}

TEST(Separation, AgreesWithTheOracle) {
  Random random(1);
  for (int i = 0; i < 1500; ++i) {
    const Shape a = random_convex_shape(random, {}, 2);
    const Shape b = random_convex_shape(random, random_point(random, {}, 2.5), random.uniform(0.1, 2));
    ASSERT_NO_FATAL_FAILURE(expect_true_separation(a, b)) << i;
  }
}

TEST(Separation, HandlesCoincidentTouchingAndFlatShapes) {
  Random random(2);
  for (int i = 0; i < 4000; ++i) {
    // Half are turned, so that the coincidences hold only to within rounding.
    const Transform turn{{}, i % 2 == 0 ? 0 : random.uniform(0, 7)};
    const Shape a = transformed(lattice_shape(random), turn);
    ASSERT_NO_FATAL_FAILURE(expect_true_separation(a, transformed(lattice_shape(random), turn))) << i;
  }
}

TEST(Separation, HandlesConcentricPolygonsOfManyVertices) {
  const Convex ring = convex_of(make_regular_polygon(2000, 1));
  EXPECT_NEAR(separation_of(ring.view(), {}, ring.view(), {}).gap, -2 * std::cos(pi / 2000), 1e-12);
  Random random(3);
  for (int i = 0; i < 10; ++i)
    expect_true_separation(random_convex_polygon(random, 40, {}, 1, random.uniform(0.01, 1)),
                           random_convex_polygon(random, 30, random_point(random, {}, 0.3), 1));
}

TEST(TimeOfImpact, IsTheFirstContactOfSpinningShapesFarFromTheOrigin) {
  Random random(4);
  int hits = 0;
  for (int i = 0; i < 300; ++i) {
    const Convex a = convex_of(random_convex_shape(random, {}, 1));
    const Convex b = convex_of(i % 2 == 0 ? random_convex_shape(random, {}, 1) : make_box(1, 0.01));
    const auto sweep_from = [&](Vec2 start) {
      return Sweep{{start, Rotation::from_angle(random.uniform(0, 7))},
                   random_point(random, {}, 3),
                   random.uniform(-1, 1) * (i % 3 == 0 ? 40 : 0.5),
                   random_point(random, start, 0.5)};
    };
    const Sweep first = sweep_from({1e6, 1e6});
    const Sweep second = sweep_from(Vec2{1e6, 1e6} + random_direction(random) * 2.1);
    const auto gap_at = [&](double t) {
      return separation_of(a.view(), first.at(t), b.view(), second.at(t)).gap;
    };

    const std::optional<double> time = time_of_impact(a.view(), first, b.view(), second, 0.005, 1e-6);
    if (time) {
      ++hits;
      ASSERT_NEAR(gap_at(*time), 0.005, 1.1e-6) << i;
    }
    for (int k = 0; k <= 200; ++k) ASSERT_GT(gap_at(time.value_or(1) * k / 200), 0.005 - 1e-8) << i;
  }
  EXPECT_GT(hits, 50);
}

TEST(TimeOfImpact, PassesNearMisses) {
  const Convex floor = convex_of(make_box(1000, 1, {0, -1}));
  const Convex box = convex_of(make_box(0.5, 0.5));
  const auto over_floor = [&](double height, double rotation) {
    const Sweep sweep{{{0, height}, {}}, {500, 0}, rotation, {0, height}};
    return time_of_impact(floor.view(), {}, box.view(), sweep, 0, 1e-9);
  };
  EXPECT_EQ(over_floor(0.5 + 1e-8, 0), std::nullopt);
  EXPECT_EQ(over_floor(std::sqrt(0.5) + 1e-8, 1e6), std::nullopt);
  EXPECT_NEAR(over_floor(std::sqrt(0.5) - 1e-8, 100).value(), pi / 4 / 100, 1e-5);
}

TEST(TimeOfImpact, AllowsOverlapWithANegativeTarget) {
  const Convex box = convex_of(make_box(1, 1));
  const Sweep sinking{{{0, 1.9}, {}}, {0, -1}, 0, {0, 1.9}};
  EXPECT_NEAR(time_of_impact(box.view(), {}, box.view(), sinking, -0.3, 1e-9).value(), 0.2, 1e-8);
  EXPECT_EQ(time_of_impact(box.view(), {}, box.view(), sinking, 0, 1e-9), 0);
}

}  // namespace
}  // namespace sat
