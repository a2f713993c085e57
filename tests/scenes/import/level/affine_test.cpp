#include "scenes/import/level/affine.hpp"

#include <gtest/gtest.h>

#include "core/geometry/decomposition/pieces.hpp"
#include "core/support/random.hpp"

namespace sat {
namespace {

TEST(Affine, ShearsACircleIntoItsEllipse) {
  Random random(5);
  for (int i = 0; i < 50; ++i) {
    const auto any = [&random] { return Vec2{random.uniform(-3, 3), random.uniform(-3, 3)}; };
    const Affine affine{any(), any(), any()};
    const Vec2 center = any();
    const Aabb bounds = bounds_of(mapped(Circle{center, 1}, affine));
    const Vec2 reach{std::hypot(affine.x.x, affine.y.x), std::hypot(affine.x.y, affine.y.y)};
    EXPECT_NEAR(length(bounds.max - (affine.apply(center) + reach)), 0, 0.01);
    EXPECT_NEAR(length(bounds.min - (affine.apply(center) - reach)), 0, 0.01);
  }
}

}  // namespace
}  // namespace sat
