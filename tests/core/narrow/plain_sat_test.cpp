#include "core/narrow/plain_sat.hpp"

#include <gtest/gtest.h>

#include "core/geometry/random_shapes.hpp"
#include "core/narrow/pair/pair_test.hpp"
#include "tests/support/oracle.hpp"

namespace sat {
namespace {

Polygon polygon_as_people_give_it(Random& random, double size) {
  Polygon polygon = random_convex_polygon(random, random.integer(3, 9), random_point(random, {5, -3}, 1),
                                          size, random.uniform(0.05, 1));
  Ring& ring = polygon.vertices;
  if (random.chance(0.5)) std::reverse(ring.begin(), ring.end());
  if (random.chance(0.2)) ring.push_back(ring.front());
  return polygon;
}

TEST(PlainSat, AgreesWithTheGeneralTestAndTheOracle) {
  Random random(1);
  int hits = 0;
  constexpr int pairs = 3000;
  for (int i = 0; i < pairs; ++i) {
    const Polygon a = polygon_as_people_give_it(random, 2);
    const Polygon b = polygon_as_people_give_it(random, random.uniform(0.05, 2));  // often wholly inside
    const std::optional<plain::Mtv> mtv = plain::collide(a.vertices, b.vertices);
    const PairAnswer general = test_pair({a, {}}, {b, {}}, {.epsilon = 0});
    ASSERT_EQ(mtv.has_value(), general.colliding) << i;
    if (!mtv) continue;
    ++hits;
    ASSERT_NEAR(mtv->depth, general.depth, 1e-12) << i;
    ASSERT_NEAR(length(mtv->normal - general.normal), 0, 1e-9) << i;
    ASSERT_NEAR(test::oracle_overlap_along(a, b, mtv->normal), -test::oracle_gap(a, b), 1e-9) << i;
  }
  EXPECT_GT(hits, pairs / 4);
  EXPECT_LT(hits, pairs * 9 / 10);
}

TEST(PlainSat, TouchingCollidesWithNoDepth) {
  const auto mtv = plain::collide(make_box(1, 1).vertices, make_box(1, 1, {-2, 0.5}).vertices);
  ASSERT_TRUE(mtv);
  EXPECT_EQ(mtv->normal, Vec2(-1, 0));
  EXPECT_EQ(mtv->depth, 0);
}

}  // namespace
}  // namespace sat
