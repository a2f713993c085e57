// The step's SAT against the readable one, and against the oracle.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "core/geometry/decomposition/pieces.hpp"
#include "core/geometry/random_shapes.hpp"
#include "core/narrow/pair/pair_test.hpp"
#include "core/narrow/step/line_cover.hpp"
#include "core/narrow/step/manifold.hpp"
#include "core/narrow/step/stand_in.hpp"
#include "core/support/instruction_sets.hpp"
#include "tests/support/oracle.hpp"

namespace sat::test {
namespace {

constexpr double step_margin = 0.02;

struct Subject {
  PlacedShape placed;
  Convex convex;

  Subject(Random& random, Shape shape)
      : placed{std::move(shape), {random_point(random, {}, 1), random.uniform(-4, 4)}},
        convex(decompose(placed.shape).pieces.at(0)) {}

  PosedConvex posed() const { return {convex.view(), placed.transform.pose()}; }
  Shape in_world() const { return transformed(placed.shape, placed.transform); }
};

Subject small_subject(Random& random) {
  for (;;)
    if (Subject subject(random, random_convex_shape(random, {}, 1));
        subject.convex.vertices.size() <= SmallHull::capacity)
      return subject;
}

// All the pairs in one call, so that unlike ones share a vector.
std::vector<Manifold> manifolds_by_kernel(std::span<const Subject> subjects) {
  std::vector<SmallHull> hulls;
  for (const Subject& subject : subjects) hulls.push_back(pack_hull(subject.convex.view()));
  const auto facing_of = [](const Pose& pose) { return Vec2f(pose.rotation.cos, pose.rotation.sin); };
  std::vector<ManifoldJob> jobs;
  for (std::size_t i = 0; i + 1 < subjects.size(); ++i) {
    const PosedConvex a = subjects[i].posed();
    const PosedConvex b = subjects[i + 1].posed();
    jobs.push_back({Vec2f(b.pose.position - a.pose.position), static_cast<float>(a.shape.radius),
                    static_cast<float>(b.shape.radius), facing_of(a.pose), facing_of(b.pose), &hulls[i],
                    &hulls[i + 1],
                    static_cast<std::uint32_t>(std::max(a.shape.vertices.size(), b.shape.vertices.size()))});
  }
  std::vector<LocalManifold> results(jobs.size());
  run_manifolds(jobs, step_margin, results);
  std::vector<Manifold> manifolds(results.size());
  for (std::size_t i = 0; i < results.size(); ++i)
    manifolds[i] = placed_at(results[i], subjects[i].posed().pose.position);
  return manifolds;
}

double difference_between(const Manifold& one, const Manifold& other) {
  if (one.count != other.count) return HUGE_VAL;
  double sum = one.count > 0 ? length(one.normal - other.normal) : 0;
  for (std::uint32_t i = 0; i < one.count; ++i)
    sum += length(one.points[i].position - other.points[i].position) +
           std::abs(one.points[i].separation - other.points[i].separation);
  return sum;
}

// `gap` is the true separation.
void assert_manifold_fits(const Manifold& manifold, const Subject& a, const Subject& b, double gap) {
  if (std::abs(gap - step_margin) < 2e-4) return;
  RC_ASSERT((manifold.count > 0) == (gap < step_margin));
  if (manifold.count == 0) return;
  RC_ASSERT(std::abs(oracle_overlap_along(a.in_world(), b.in_world(), manifold.normal) + gap) < 5e-4);
  // Clipping may cut the deepest vertex off, but never hides an overlap or invents one.
  RC_ASSERT(manifold.deepest().separation > gap - 5e-4);
  RC_ASSERT(manifold.deepest().separation < std::max(gap, gap / 2) + 5e-4);
  for (const Manifold::Point& point : std::span(manifold.points).first(manifold.count))
    for (const Subject* subject : {&a, &b})
      RC_ASSERT(oracle_distance(Circle{point.position, 0}, subject->in_world()) <
                std::abs(point.separation) / 2 + 1e-4);
}

TEST(StepKernels, EqualTheReadableSatOnEveryInstructionSet) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    Random random(seed);
    std::vector<Subject> subjects;
    for (int count = random.integer(2, 40); count > 0; --count) subjects.push_back(small_subject(random));
    const std::vector<Manifold> usual = manifolds_by_kernel(subjects);
    int unlike_scalar = 0;
    for (std::size_t i = 0; i < usual.size(); ++i) {
      const Subject& a = subjects[i];
      const Subject& b = subjects[i + 1];
      const PairAnswer readable = test_pair(a.placed, b.placed, {.epsilon = 0});
      assert_manifold_fits(usual[i], a, b, readable.distance - readable.depth);
      unlike_scalar +=
          difference_between(usual[i], manifold_by_sat(a.posed(), b.posed(), step_margin)) > 1e-3 ? 1 : 0;
    }
    RC_ASSERT(unlike_scalar <= 1);  // floats may settle a near tie the other way
    for_each_instruction_set([&](std::string_view) {
      const std::vector<Manifold> manifolds = manifolds_by_kernel(subjects);
      for (std::size_t i = 0; i < usual.size(); ++i)
        RC_ASSERT(difference_between(manifolds[i], usual[i]) == 0.0);
    });
  }));
}

TEST(StepKernels, BoundsHoldTheTurnedVerticesOnEveryInstructionSet) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    Random random(seed);
    const Polygon polygon = random_convex_polygon(random, random.integer(3, 8), {}, 1);
    const Transform turn{.angle = random.uniform(-4, 4)};
    const Aabb expected = bounds_of(transformed(polygon, turn));
    const SmallHull hull = pack_hull(make_convex(polygon.vertices).view());
    const BoundsJob job{&hull, Vec2f(std::cos(turn.angle), std::sin(turn.angle))};
    for_each_instruction_set([&](std::string_view) {
      TurnedBounds bounds{};
      run_bounds({&job, 1}, {&bounds, 1});
      RC_ASSERT(length(Vec2(bounds.min) - expected.min) + length(Vec2(bounds.max) - expected.max) < 1e-6);
    });
  }));
}

TEST(StepManifolds, FitTheOracleForHullsOfAnySize) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    Random random(seed);
    const Subject a(random,
                    random_convex_polygon(random, random.integer(3, 60), {}, 1, random.uniform(0.05, 1)));
    const Subject b = random.chance(0.5) ? small_subject(random)
                                         : Subject(random, random_convex_polygon(random, 40, {}, 1));
    const double gap = oracle_gap(a.in_world(), b.in_world());
    assert_manifold_fits(manifold_by_sat(a.posed(), b.posed(), step_margin), a, b, gap);
    assert_manifold_fits(manifold_by_sat(b.posed(), a.posed(), step_margin), b, a, gap);
    const Manifold by_gjk = manifold_by_gjk(a.posed(), b.posed(), step_margin);
    RC_ASSERT((by_gjk.count > 0) == (gap <= step_margin));
    RC_ASSERT(by_gjk.count == 0 || std::abs(by_gjk.deepest().separation - gap) < step_margin / 4);
  }));
}

TEST(StepManifolds, StandInsFitTheOracle) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    Random random(seed);
    const auto make = [&]() -> std::pair<StandIn, Shape> {
      const Vec2 center = random_point(random, {}, 1);
      const Vec2 half{random.uniform(0.1, 1), random.uniform(0.1, 1)};
      if (random.chance(0.5)) return {{{center, center}, half.x}, Circle{center, half.x}};
      return {{{center - half, center + half}, 0}, make_box(half.x, half.y, center)};
    };
    const auto [a, shape_a] = make();
    const auto [b, shape_b] = make();
    const Manifold manifold = manifold_of_stand_ins(a, b, 10);
    RC_ASSERT(std::abs(manifold.deepest().separation - oracle_gap(shape_a, shape_b)) < 1e-9);
    RC_ASSERT(std::abs(manifold.deepest().separation +
                       oracle_overlap_along(shape_a, shape_b, manifold.normal)) < 1e-9);
  }));
}

TEST(LineCover, HoldsJustThePointsWithinReach) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    Random random(seed);
    const Subject subject = small_subject(random);
    const Vec2 origin = random_point(random, {}, 1);
    const Vec2 direction = random_direction(random);
    const Stretch covered = stretch_covered(subject.posed(), 0.1, origin, direction);
    for (int i = -30; i <= 30; ++i)
      RC_ASSERT(covered.contains(0.1 * i) ==
                (oracle_distance(Circle{origin + direction * (0.1 * i), 0}, subject.in_world()) <= 0.1));
  }));
}

}  // namespace
}  // namespace sat::test
