#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/geometry/decomposition/pieces.hpp"
#include "core/geometry/predicates.hpp"
#include "core/geometry/ring.hpp"
#include "core/support/random.hpp"
#include "tests/support/process.hpp"

namespace sat {
namespace {

Ring only_piece(const Shape& shape) {
  const Decomposition parts = decompose(shape);
  EXPECT_EQ(parts.pieces.size(), 1U);
  return parts.pieces.empty() ? Ring{} : parts.pieces[0].vertices;
}

TEST(Orientation, AgreesWithWideIntegersWhereDoublesFail) {
  __extension__ using Wide = __int128;
  Random random(1);
  int rounded_wrong = 0;
  for (int i = 0; i < 5000; ++i) {
    const auto whole = [&](double range) { return std::round(random.uniform(-range, range)); };
    const Vec2 a{whole(1e17), whole(1e17)};
    const Vec2 b{whole(1e3), whole(1e3)};
    const Vec2 along = b + (a - b) * random.uniform(0, 1);
    const Vec2 c{std::round(along.x), std::round(along.y)};
    const auto minus = [](double p, double q) { return static_cast<Wide>(p) - static_cast<Wide>(q); };
    const Wide exact = minus(b.x, a.x) * minus(c.y, a.y) - minus(b.y, a.y) * minus(c.x, a.x);
    ASSERT_EQ(orientation(a, b, c), int{exact > 0} - int{exact < 0});
    rounded_wrong += int{(cross(b - a, c - a) > 0) != (exact > 0)};
  }
  EXPECT_GT(rounded_wrong, 100);
}

TEST(Convex, EitherWindingWithRepeatedAndCollinearVertices) {
  const Ring square{{0, 0}, {2, 0}, {2, 2}, {0, 2}};
  EXPECT_EQ(only_piece(Polygon{{{0, 0}, {0, 2}, {2, 2}, {2, 0}}, {}}), square);
  EXPECT_EQ(only_piece(Polygon{{{0, 0}, {1, 0}, {2, 0}, {2, 0}, {2, 2}, {0, 2}, {0, 0}}, {}}), square);
  EXPECT_EQ(decompose(Polygon{square, {}}).pieces[0].normals, (Ring{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}));
}

TEST(Convex, ARoundedMidpointDoesNotMakeAPolygonConcave) {
  Random random(2);
  for (int i = 0; i < 1000; ++i) {
    const int sides = random.integer(3, 9);
    const Vec2 center = Vec2{random.uniform(-1, 1), random.uniform(-1, 1)} * (i % 2 == 0 ? 1e6 : 1.0);
    Polygon polygon = make_regular_polygon(sides, random.uniform(0.01, 9), random.uniform(0, 6), center);
    Ring& ring = polygon.vertices;
    ring.insert(ring.begin() + 1, ring[0] + (ring[1] - ring[0]) * random.uniform(0.1, 0.9));
    ring.emplace_back(std::nextafter(ring[0].x, 0.0), ring[0].y);  // closed, as cos(2 pi) would
    if (random.chance(0.5)) std::reverse(ring.begin(), ring.end());
    ASSERT_EQ(std::ssize(only_piece(polygon)), sides) << i;
  }
}

TEST(Convex, ARealDentIsConcaveHoweverFarAway) {
  for (const double far : {0.0, 1e6}) {
    const Polygon dented{{{0, 0}, {0.5, 1e-7}, {1, 0}, {1, 1}, {0, 1}}, {}};
    EXPECT_TRUE(decompose(transformed(dented, {{far, far}})).concave());
  }
}

TEST(Convex, APentagramCrossesItself) {
  const Ring p = make_regular_polygon(5, 1).vertices;
  EXPECT_TRUE(decompose(Polygon{{p[0], p[2], p[4], p[1], p[3]}, {}}).crossing);
}

TEST(Convex, FlatShapesAreSegmentsAndPoints) {
  EXPECT_EQ(only_piece(Polygon{{{1, 1}, {3, 3}, {0, 0}, {2, 2}}, {}}), (Ring{{3, 3}, {0, 0}}));
  EXPECT_EQ(only_piece(Polygon{{{0, 0}, {0.1, 0.3}, {0.2, 0.6}, {0.3, 0.9}}, {}}).size(), 2U);
  EXPECT_EQ(only_piece(Polygon{{{1, 2}, {1, 2}, {1, 2}}, {}}), (Ring{{1, 2}}));
  EXPECT_EQ(only_piece(Capsule{{1, 2}, {1, 2}, 3}), (Ring{{1, 2}}));
  EXPECT_EQ(only_piece(make_box(1e14, 1e-3)).size(), 4U);
}

TEST(Convex, AChainHasASegmentForEachLink) {
  const Ring path{{0, 0}, {1, 0}, {1, 0}, {1, 1}};
  EXPECT_EQ(decompose(Chain{path, false}).pieces.size(), 2U);
  EXPECT_EQ(decompose(Chain{path, true}).pieces.size(), 3U);
  EXPECT_EQ(decompose(Chain{{{0, 0}, {1, 0}}, true}).pieces.size(), 1U);
}

TEST(Moments, ABoxFarFromTheOrigin) {
  const AreaMoments moments = moments_of_shape(make_box(1, 0.5, {1e12, -1e12}));
  EXPECT_DOUBLE_EQ(moments.area, 2);
  EXPECT_EQ(moments.centroid, Vec2(1e12, -1e12));
  EXPECT_NEAR(moments.inertia, 2 * (4.0 + 1) / 12, 1e-14);
}

TEST(Moments, RoundShapesMatchTheirOutlines) {
  for (const Shape& shape : {Shape{Circle{{3, 1}, 2}}, Shape{Capsule{{1, 1}, {4, 3}, 0.7}}}) {
    const AreaMoments round = moments_of_shape(shape);
    const AreaMoments outline = moments_of_shape(transformed(shape, {{}, 0, {1, 1 + 1e-12}}));
    EXPECT_NEAR(outline.area / round.area, 1, 1e-3);
    EXPECT_NEAR(outline.inertia / round.inertia, 1, 2e-3);
    EXPECT_NEAR(length(outline.centroid - round.centroid), 0, 1e-9);
  }
}

TEST(Moments, AFrameIsABoxLessItsHole) {
  const AreaMoments frame = moments_of_shape(Polygon{make_box(2, 2).vertices, {make_box(1, 1).vertices}});
  EXPECT_NEAR(frame.inertia, (256.0 - 16) / 6, 1e-12);
}

TEST(Transformed, ScalesThenRotatesThenTranslates) {
  const auto placed = std::get<Segment>(transformed(Segment{{1, 0}, {0, 1}}, {{10, 20}, pi / 2, {2, -3}}));
  EXPECT_NEAR(length(placed.a - Vec2{10, 22}), 0, 1e-14);
  EXPECT_NEAR(length(placed.b - Vec2{13, 20}), 0, 1e-14);
  EXPECT_EQ(transformed(Circle{{1, 0}, 1}, {{}, 0, {-2, 2}}), Shape(Circle{{-2, 0}, 2}));
}

TEST(Transformed, AnEllipseIsWithinATenthOfAPercent) {
  const Ring ellipse = only_piece(transformed(Circle{{}, 1}, {{}, 0, {5, 1}}));
  for (int degrees = 0; degrees < 360; ++degrees) {
    const Vec2 direction = Rotation::from_angle(degrees * pi / 180).apply({1, 0});
    double reach = 0;
    for (const Vec2 point : ellipse) reach = std::max(reach, dot(point, direction));
    EXPECT_NEAR(reach / std::hypot(5 * direction.x, direction.y), 1, 1e-3);
  }
}

TEST(Rings, CleaningHullAndPointLocation) {
  const Ring untidy{{1, 0}, {2, 0}, {2, 2}, {2, 5}, {2, 2}, {1, 1}, {0, 2}, {0, 2}, {0, 0}};
  EXPECT_EQ(clean_ring(untidy), (Ring{{2, 0}, {2, 2}, {1, 1}, {0, 2}, {0, 0}}));
  EXPECT_EQ(convex_hull(untidy), (Ring{{0, 0}, {2, 0}, {2, 5}, {0, 2}}));
  const Polygon frame{make_box(2, 2).vertices, {make_box(1, 1).vertices}};
  EXPECT_EQ(locate_point({1.5, 1}, frame), PointPlace::inside);
  EXPECT_EQ(locate_point({1, 0}, frame), PointPlace::boundary);
  EXPECT_EQ(locate_point({0, 0}, frame), PointPlace::outside);
  EXPECT_EQ(locate_point({-3, 2}, frame), PointPlace::outside);
}

TEST(Outlines, ThoseThatBrokeOtherLibraries) {
  std::ifstream file(test::source_path("tests/data/outlines.jsonl"));
  int cases = 0;
  for (std::string line; std::getline(file, line); ++cases) {
    const nlohmann::json record = nlohmann::json::parse(line);
    Polygon polygon;
    for (const auto& point : record["shape"]["vertices"])
      polygon.vertices.emplace_back(point[0].get<double>(), point[1].get<double>());
    EXPECT_NEAR(moments_of_shape(polygon).area / record["area"].get<double>(), 1, 1e-9) << record["id"];
  }
  EXPECT_EQ(cases, 6);
}

}  // namespace
}  // namespace sat
