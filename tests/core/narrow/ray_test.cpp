#include "core/narrow/pair/ray.hpp"

#include <gtest/gtest.h>

#include "core/geometry/random_shapes.hpp"
#include "tests/support/oracle.hpp"

namespace sat {
namespace {

double gap_from_point(Vec2 point, const Shape& shape) {
  return test::oracle_distance(Circle{point, 0}, shape);
}

// Holds every field to its definition. `step` is shorter than any feature of the shape.
void expect_true_cast(const Ray& ray, const Shape& shape, const std::optional<RayCast>& cast, double step) {
  const Segment whole{ray.from, ray.at(ray.endless ? 1e3 : 1)};
  ASSERT_EQ(cast.has_value(), test::oracle_distance(whole, shape) <= 1e-12);
  if (!cast) return;
  const double nudge = step / length(ray.travel);
  EXPECT_LE(length(cast->point - ray.at(cast->fraction)), 1e-12);
  EXPECT_NEAR(length(cast->normal), 1, 1e-12);
  for (int k = 0; k <= 8; ++k)
    EXPECT_LE(gap_from_point(ray.at(std::lerp(cast->fraction, cast->exit, k / 8.0)), shape), 1e-11);
  EXPECT_GT(gap_from_point(ray.at(cast->exit + nudge), shape), 0);
  if (cast->fraction == 0) return;
  EXPECT_FALSE(cast->inside);
  EXPECT_GT(test::oracle_distance(Segment{ray.from, ray.at(cast->fraction - nudge)}, shape), 0);
  EXPECT_LE(dot(cast->normal, ray.travel), 1e-12);
}

TEST(CastRay, AgreesWithTheOracleOnAnyShape) {
  Random random(12);
  int hits = 0;
  int from_inside = 0;
  for (int i = 0; i < 4000 && !HasFailure(); ++i) {
    SCOPED_TRACE(i);
    const PlacedShape placed{(i % 2 == 0 ? random_concave_shape : random_convex_shape)(random, {}, 2),
                             {random_point(random, {}, 1), random.uniform(-3, 3), {i % 5 == 0 ? -1 : 1, 1}}};
    const Shape shape = transformed(placed.shape, placed.transform);
    const Ray ray{random_point(random, {}, 3), random_direction(random) * random.uniform(0.5, 6), i % 3 == 0};
    const std::optional<RayCast> cast = cast_ray_at(ray, placed);
    expect_true_cast(ray, shape, cast, 1e-7);
    if (!cast) continue;
    ++hits;
    from_inside += int{cast->inside};
    EXPECT_EQ(cast->inside, test::oracle_contains(shape, ray.from));
    if (!cast->inside) {
      EXPECT_NEAR(gap_from_point(cast->point + cast->normal * 1e-7, shape), 1e-7, 1e-12);
    }
  }
  EXPECT_GT(hits, 800);
  EXPECT_GT(from_inside, 100);
}

// On a lattice, rays run through vertices, along edges and along the cuts between pieces.
TEST(CastRay, AgreesWithTheOracleWhereEverythingLinesUp) {
  const std::array<Shape, 7> shapes{
      make_box(2, 1),
      Polygon{{{-3, -3}, {3, -3}, {3, 3}, {1, 3}, {1, 0}, {-1, -1}, {-1, 3}, {-3, 1}}, {}},
      Polygon{make_box(3, 3).vertices, {{{-1, 0}, {0, 2}, {2, 0}, {0, -1}}}},
      Chain{{{-3, 0}, {-1, 0}, {1, 0}, {2, 2}, {3, -1}}},
      Segment{{-2, -1}, {2, 1}},
      Capsule{{-1, 0}, {2, 0}, 1},
      Circle{{1, 1}, 0}};
  Random random(13);
  const auto lattice_point = [&] {
    return Vec2{std::round(random.uniform(-4, 4)), std::round(random.uniform(-4, 4))};
  };
  for (std::size_t i = 0; i < 7000 && !HasFailure(); ++i) {
    SCOPED_TRACE(i);
    const Shape& shape = shapes[i % shapes.size()];
    const Ray ray{lattice_point(), lattice_point(), i % 2 == 0};
    if (ray.travel == Vec2{}) continue;
    const std::optional<RayCast> cast = cast_ray_at(ray, {shape, {}});
    expect_true_cast(ray, shape, cast, 1e-4);

    const Vec2 far{1e14, -3e12};
    const std::optional<RayCast> moved =
        cast_ray_at({ray.from + far, ray.travel, ray.endless}, {transformed(shape, {far}), {}});
    ASSERT_EQ(moved.has_value(), cast.has_value());
    if (!cast) continue;
    EXPECT_EQ(moved->fraction, cast->fraction);
    EXPECT_EQ(moved->normal, cast->normal);
  }
}

TEST(CastRay, AnEdgeThatFacesTheRayGivesTheNormalAtACorner) {
  const RayCast along_top = cast_ray_at({{-5, 1}, {10, 0}}, {make_box(1, 1), {}}).value();
  EXPECT_EQ(along_top.fraction, 0.4);
  EXPECT_EQ(along_top.normal, Vec2(-1, 0));
  EXPECT_EQ(along_top.exit, 0.6);
  EXPECT_EQ(cast_ray_at({{-5, 0}, {10, 0}}, {Segment{{0, 0}, {1, 0}}, {}})->normal, Vec2(-1, 0));
  const Polygon ell{{{0, 0}, {4, 0}, {4, 1}, {1, 1}, {1, 4}, {0, 4}}, {}};
  EXPECT_EQ(cast_ray_at({{2, 3}, {-1, -2}}, {ell, {}})->normal, Vec2(0, 1));
  EXPECT_EQ(cast_ray_at({{-2, -1}, {2, 1}}, {ell, {}})->normal, Vec2(-1, 0));
}

TEST(CastRay, TheSurfaceIsNotInside) {
  const PlacedShape box{make_box(1, 1), {}};
  const RayCast leaving = cast_ray_at({{1, 0}, {3, 0}}, box).value();
  EXPECT_FALSE(leaving.inside);
  EXPECT_EQ(leaving.normal, Vec2(1, 0));
  EXPECT_EQ(leaving.exit, 0);
  const RayCast within = cast_ray_at({{0, 0}, {0.5, 0}}, box).value();
  EXPECT_TRUE(within.inside);
  EXPECT_EQ(within.normal, Vec2(-1, 0));
  EXPECT_EQ(within.exit, 2);
}

TEST(CastRay, ARayOfNoLengthIsAPoint) {
  const PlacedShape disc{Circle{{}, 1}, {}};
  EXPECT_TRUE(cast_ray_at({{0, 0}, {}}, disc).value().inside);
  EXPECT_EQ(cast_ray_at({{0, 1}, {}}, disc).value().normal, Vec2(0, 1));
  EXPECT_FALSE(cast_ray_at({{-2, 0}, {}, true}, disc));
}

TEST(CastRay, EpsilonCountsANearMissAndMovesNoHit) {
  const PlacedShape box{make_box(1, 1), {}};
  const Ray over{{-5, 1 + 1e-7}, {10, 0}};
  EXPECT_FALSE(cast_ray_at(over, box));
  EXPECT_NEAR(cast_ray_at(over, box, 1e-6).value().fraction, 0.4, 1e-6);
  EXPECT_EQ(cast_ray_at({{-5, 0}, {10, 0}}, box, 0.5).value().fraction, 0.4);
  EXPECT_EQ(cast_ray_at({{-5, 0}, {3.75, 0}}, box, 0.5).value().fraction, 1);
}

}  // namespace
}  // namespace sat
