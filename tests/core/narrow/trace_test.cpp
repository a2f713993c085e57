#include "core/narrow/pair/trace.hpp"

#include <gtest/gtest.h>

#include "core/faults/catalogue.hpp"
#include "core/geometry/random_shapes.hpp"
#include "core/geometry/ring.hpp"
#include "tests/support/oracle.hpp"

namespace sat {
namespace {

TEST(Trace, EveryNumberMatchesTheGeometry) {
  Random random(1);
  for (int i = 0; i < 300; ++i) {
    const Shape a = random_convex_shape(random, {100, 50}, 2);
    const Shape b = random_convex_shape(random, random_point(random, {100, 50}, 2), 1);
    const Trace trace = trace_pair({a, {}}, {b, {}});
    const double gap = test::oracle_gap(a, b);
    ASSERT_EQ(trace.answer.normal, test_pair({a, {}}, {b, {}}).normal);
    ASSERT_EQ(trace.sat.first_separating.has_value(), !trace.answer.colliding);
    ASSERT_NEAR(trace.sat.axes[*trace.sat.winner].overlap, -gap, 1e-11);
    for (const AxisTest& axis : trace.sat.axes) {
      ASSERT_NEAR(axis.overlap, test::oracle_overlap_along(a, b, axis.push), 1e-11);
      ASSERT_NEAR(axis.a.max.value - axis.b.min.value, test::oracle_overlap_along(a, b, axis.axis), 1e-11);
      ASSERT_NEAR(dot(axis.b.max.point, axis.axis), axis.b.max.value, 1e-11);
      ASSERT_NEAR(test_axis(trace, axis.axis).overlap, axis.overlap, 1e-11);
    }
    ASSERT_NEAR(trace.gjk.result.gap, gap, 1e-11);
    ASSERT_NEAR(test::oracle_gap(Polygon{trace.gjk.difference, {}}, Circle{{}, trace.gjk.radius}), gap,
                1e-11);
    ASSERT_EQ(trace.gjk.epa.empty(), gap + trace.gjk.radius > 0);
    for (const EpaIteration& step : trace.gjk.epa) {
      ASSERT_NEAR(dot(step.polytope[step.edge].point, step.normal), step.distance, 1e-11);
      ASSERT_NEAR(dot(step.polytope[(step.edge + 1) % step.polytope.size()].point, step.normal),
                  step.distance, 1e-11);
    }
  }
}

TEST(Trace, NamesEdgesAsTheUserNumberedThem) {
  const Polygon clockwise{{{0, 0}, {0, 0}, {0, 2}, {2, 2}, {2, 0}}, {}};
  const Trace trace = trace_pair({clockwise, {}}, {make_box(1, 0.5, {2.75, 1}), {}});
  const AxisTest& winner = trace.sat.axes[*trace.sat.winner];
  EXPECT_EQ(trace.a.given_edge[winner.feature]->edge, 3U);
  EXPECT_EQ(trace.a.given_vertex[winner.feature], 4U);
  EXPECT_EQ(std::count_if(trace.sat.axes.begin(), trace.sat.axes.end(), [](const auto& t) { return t.tied; }),
            3);
  EXPECT_EQ(trace.sat.clip->kept, trace.answer.points);
}

TEST(Trace, AddsTheClosestPointsAxisOnlyBetweenCorners) {
  const auto last_kind = [](Vec2 place) {
    return trace_pair({make_box(1, 1), {}}, {make_box(1, 1), {place}}).sat.axes.back().kind;
  };
  EXPECT_EQ(last_kind({3, 3}), AxisKind::closest_points);
  EXPECT_EQ(last_kind({3, 1}), AxisKind::edge_normal);
}

TEST(Trace, BigOutlinesTestFewPieces) {
  Chain wave;
  for (int i = 0; i < 3000; ++i) wave.vertices.emplace_back(i, std::sin(i * 0.37) + 1e-3 * i);
  const Trace trace = trace_pair({wave, {}}, {wave, {{0, 0.1}}});
  EXPECT_FALSE(trace.answer.colliding);
  EXPECT_LT(trace.tested.size(), 4 * wave.vertices.size());
}

TEST(Trace, LongSliversDoNotMakeTheSearchQuadratic) {
  // Slanted teeth that interleave without touching: the boxes of nearly all their pieces overlap.
  const auto comb = [](double sign) {
    Polygon shape{{{0, -2 * sign}}, {}};
    for (int i = 0; i < 100; ++i)
      shape.vertices.insert(shape.vertices.end(), {{i, 0}, {i + 200 * sign, 200 * sign}, {i + 0.25, 0}});
    shape.vertices.emplace_back(100, -2 * sign);
    return shape;
  };
  const Shape upper = transformed(comb(-1), {{201.5, 201}});
  EXPECT_NEAR(test_pair({comb(1), {}}, {upper, {}}).distance, test::oracle_distance(comb(1), upper), 1e-12);

  Polygon gear = make_regular_polygon(2000, 100);
  for (std::size_t i = 0; i < gear.vertices.size(); i += 2) gear.vertices[i] *= 1.001;
  const Trace trace = trace_pair({gear, {}}, {gear, {{}, 0.3}});
  EXPECT_TRUE(trace.answer.colliding);
  EXPECT_LT(trace.tested.size(), 20 * gear.vertices.size());
}
TEST(Faults, EachActsWhereItsMistakeWould) {
  const Polygon wedge{{{0, 0}, {4, 0}, {0, 3}}, {}};
  const Shape box = make_box(1, 1);
  struct Witness {
    Fault fault;
    PlacedShape a;
    PlacedShape b;
    bool colliding;
    std::optional<Vec2> normal;
    std::optional<double> depth;
  };
  const PlacedShape off_slope{make_box(0.5, 0.5, {3, 2.5}), {}};
  const std::vector<Witness> witnesses{
      {faults::named("one-polygon-axes"), off_slope, {wedge}, true},
      {faults::named("edge-as-axis"), {wedge}, off_slope, true},
      {faults::named("missing-closing-edge"), {Polygon{{{0, 3}, {0, 0}, {4, 0}}, {}}}, off_slope, true},
      {faults::named("projection-from-zero"), {box, {{5, 0}}}, {box, {{9, 0}}}, true},
      {faults::named("swapped-interval"), {box}, {box, {{1, 0}}}, false},
      {faults::named("unnormalized-axis"), {box}, {box, {{1.5, 0}}}, true, Vec2{1, 0}, 1},
      {faults::named("containment-overlap"), {make_box(5, 5)}, {box}, true, {}, 2},
      {faults::named("center-direction"),
       {Polygon{{{0, 0}, {30, 0}, {0, 30}}, {}}},
       {make_box(50, 50, {12, 12})},
       true,
       Vec2{0, 1},
       62},
      {faults::named("unoriented-normal"), {box}, {box, {{0, 1.5}}}, true, Vec2{0, -1}, 0.5},
      {faults::named("flipped-normal"), {box}, {box, {{1.5, 0}}}, true, Vec2{-1, 0}, 0.5},
      {faults::named("winding"),
       {Polygon{{{0, 0}, {0, 3}, {4, 0}}, {}}},
       {make_box(1, 1, {1.5, 1.5})},
       false},
      {faults::named("zero-length-edge"), {Polygon{{{0, 0}, {4, 0}, {0, 3}, {0, 0}}, {}}}, {box}, false},
      {faults::named("missing-circle-axis"), {box}, {Circle{{1.8, 1.8}, 1}}, true},
      {faults::named("missing-segment-axis"), {Segment{{0, 0}, {1, 0}}}, {Segment{{2, 0}, {3, 0}}}, true},
      {faults::named("coincident-centers"), {Circle{{1, 1}, 1}}, {Circle{{1, 1}, 2}}, true, Vec2{0, 0}, 3},
      {faults::named("concave-as-convex"), {Polygon{{{0, 0}, {9, 0}, {1, 1}, {0, 9}}, {}}}, off_slope, true},
      {faults::named("epsilon-too-large"), {box}, {box, {{2.1, 0}}}, true},
      {faults::named("float-precision"), {box, {{1e7, 0}}}, {box, {{1e7 + 2.3, 0}}}, true},
      {faults::named("unrotated-normals"), {box, {{}, pi / 4}}, {box, {{2, 2}}}, true},
      {faults::named("scaled-normals"),
       {make_regular_polygon(4, 1), {{}, 0, {8, 1}}},
       {make_box(0.1, 0.1, {4, 0.8})},
       true},
      {faults::named("transform-order"), {box, {{5, 0}, pi}}, {box, {{-5, 0}}}, true},
  };
  for (const Witness& w : witnesses) {
    SCOPED_TRACE(name_of(w.fault));
    const PairAnswer right = test_pair(w.a, w.b);
    const PairAnswer wrong = trace_pair(w.a, w.b, {.overrides = faults::pair_overrides(w.fault)}).answer;
    EXPECT_EQ(wrong.colliding, w.colliding);
    EXPECT_EQ(wrong.normal, w.normal.value_or(wrong.normal));
    EXPECT_EQ(wrong.depth, w.depth.value_or(wrong.depth));
    EXPECT_TRUE(wrong.colliding != right.colliding || wrong.normal != right.normal ||
                wrong.depth != right.depth);
  }
}

TEST(Faults, TraceAnyPairInEitherPrecision) {
  Random random(2);
  for (int i = 0; i < 1040; ++i) {
    const auto place = [&] {
      return PlacedShape{
          (random.chance(0.2) ? random_concave_shape : random_convex_shape)(random, {}, 1),
          {random_point(random, Vec2{i % 3 == 0 ? 1e8 : 0}, 1), random.uniform(0, 7), {1, -1}}};
    };
    const PlacedShape a = place();
    const PlacedShape b = place();
    const PairOptions options{.precision = random.chance(0.3) ? Precision::single : Precision::full,
                              .overrides = faults::pair_overrides(faults::all()[i % faults::all().size()])};
    const Trace trace = trace_pair(a, b, options);
    ASSERT_EQ(trace.answer.colliding, pair_collides(a, b, options)) << i;
    ASSERT_TRUE(std::isfinite(trace.answer.depth + trace.answer.distance + length(trace.answer.normal))) << i;
    ASSERT_EQ(trace.a.vertices.size(), trace.a.given_edge.size());
  }
}

}  // namespace
}  // namespace sat
