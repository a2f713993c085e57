// The shortest way out of a concave pair, against oracles that know nothing of pieces.
#include <gtest/gtest.h>

#include "core/geometry/random_shapes.hpp"
#include "core/narrow/pair/pair_test.hpp"
#include "tests/support/oracle.hpp"

namespace sat::test {
namespace {

Vec2 way_out_between(const Shape& a, const Shape& b) {
  return way_out_of({a, {}}, {b, {}}, test_pair({a, {}}, {b, {}})).value();
}

TEST(WayOut, PartsThePairAndNothingShorterDoes) {
  Random random(8);
  int longer_than_the_contact = 0;
  for (int trial = 0; trial < 120; ++trial) {
    const Shape a = random_concave_shape(random, {}, 3);
    const Shape b = (trial % 2 == 0 ? random_concave_shape : random_convex_shape)(
        random, random_point(random, {}, 1), random.uniform(0.3, 3));
    const PairAnswer answer = test_pair({a, {}}, {b, {}});
    if (!answer.colliding) continue;
    const Vec2 way = way_out_between(a, b);
    const auto is_free = [&](Vec2 move) { return oracle_distance(a, transformed(b, {move})) > 0; };
    // The free space may end in a sharp tip.
    bool free_nearby = false;
    for (int i = 0; i < 4000 && !free_nearby; ++i)
      free_nearby = is_free(way + random_direction(random) * 1e-7);
    ASSERT_TRUE(free_nearby) << trial;
    for (int i = 0; i < 60; ++i)
      ASSERT_FALSE(
          is_free(random_direction(random) * length(way) * (i % 2 == 0 ? 0.999 : random.uniform(0, 1))))
          << trial;
    ASSERT_LE(answer.depth, length(way) + 1e-9) << trial;
    longer_than_the_contact += length(way) > 1.01 * answer.depth ? 1 : 0;
  }
  EXPECT_GT(longer_than_the_contact, 20);
}

// Unit columns side by side, each overlapping the last by a cell or more.
struct Skyline {
  std::vector<std::pair<int, int>> columns;  // bottom and top

  Skyline(Random& random, int width) {
    for (int x = 0; x < width; ++x) columns.emplace_back(random.integer(-2, 0), random.integer(1, 3));
  }

  Polygon outline(Vec2 offset) const {
    Polygon polygon;
    const auto width = static_cast<int>(columns.size());
    for (int i = 0; i < 2 * width; ++i) {
      const int x = i < width ? i : 2 * width - 1 - i;
      const auto [bottom, top] = columns[static_cast<std::size_t>(x)];
      for (const int end : {0, 1})
        polygon.vertices.push_back(offset + (i < width ? Vec2{x + end, bottom} : Vec2{x + 1 - end, top}));
    }
    return polygon;
  }

  bool overlaps(const Skyline& other, Vec2 offset) const {
    for (std::size_t i = 0; i < columns.size(); ++i)
      for (std::size_t j = 0; j < other.columns.size(); ++j)
        if (std::abs(static_cast<double>(j) + offset.x - static_cast<double>(i)) < 1 &&
            other.columns[j].first + offset.y < columns[i].second &&
            columns[i].first < other.columns[j].second + offset.y)
          return true;
    return false;
  }
};

// Here edges lie on edges and pegs fit slots exactly. Every way out ends on the lattice of halves.
TEST(WayOut, IsExactOnAGrid) {
  Random random(9);
  for (int trial = 0; trial < 300; ++trial) {
    const Skyline a(random, 6);
    const Skyline b(random, random.integer(1, 3));
    const Vec2 offset = Vec2{random.integer(-2, 10), random.integer(-8, 8)} / 2.0;
    double shortest = HUGE_VAL;
    for (int x = -14; x <= 14; ++x)
      for (int y = -20; y <= 20; ++y)
        if (const Vec2 move = Vec2{x, y} / 2.0; !a.overlaps(b, offset + move))
          shortest = std::min(shortest, length(move));
    const PairAnswer answer = test_pair({a.outline({}), {}}, {b.outline(offset), {}});
    ASSERT_EQ(answer.depth > 0, shortest > 0) << trial;
    ASSERT_LE(answer.depth, shortest + 1e-9) << trial;
    ASSERT_NEAR(length(way_out_between(a.outline({}), b.outline(offset))), shortest, 1e-9) << trial;
  }
}

TEST(WayOut, ABoxThatFillsPartOfAShapeIsDeepInIt) {
  const Polygon steps{{{0, 0}, {2, 0}, {2, 1}, {3, 1}, {3, 2}, {1, 2}, {1, 1}, {0, 1}}, {}};
  EXPECT_NEAR(test_pair({steps, {}}, {make_box(1, 0.5, {2, 1.5}), {}}).depth, 1, 1e-12);
}

TEST(WayOut, ASegmentLeavesACornerAsItWouldAConvexOne) {
  const Polygon bracket{{{0, 0}, {4, 0}, {4, 1}, {1, 1}, {1, 3}, {0, 3}}, {}};
  const Segment across{{3.7, 0.99}, {4.5, 0.97}};
  const PairAnswer answer = test_pair({bracket, {}}, {across, {}});
  EXPECT_NEAR(answer.depth, -oracle_gap(make_box(2, 0.5, {2, 0.5}), across), 1e-12);
  EXPECT_GT(answer.normal.y, 0.99);
}

TEST(WayOut, ASegmentAlongACutIsInsideAndOneAcrossASlotIsNot) {
  const Polygon cup{{{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}, {}};
  // One of these is a cut, however the cup is cut up.
  for (const Vec2 end : {Vec2{0, 0}, {0, 1}, {1, 0}})
    EXPECT_GT(test_pair({cup, {}}, {Segment{{1, 1}, end}, {}}).depth, 0.4);
  const PairAnswer spanning = test_pair({cup, {}}, {Segment{{1, 2}, {2, 2}}, {}});
  EXPECT_TRUE(spanning.colliding);
  EXPECT_EQ(spanning.depth, 0);
  EXPECT_NEAR(length(way_out_between(cup, Segment{{0.9, 2}, {1.9, 2}}) - Vec2{0.1, 0}), 0, 1e-9);
}

}  // namespace
}  // namespace sat::test
