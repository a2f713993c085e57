#include "core/analysis/walk/shadow_figures.hpp"

#include <gtest/gtest.h>

#include "core/analysis/walk/notation.hpp"
#include "core/support/random.hpp"

namespace sat {
namespace {

TEST(ShadowFigures, ShowTheHalfPixelThatMakesTheOverlap) {
  const Trace trace = trace_pair({make_box(8, 8), {{89.5, 100}}}, {make_box(16, 16), {{112, 100}}});
  const AxisTest& winner = trace.sat.axes[*trace.sat.winner];
  const walk::ShadowFigures::Row row = walk::ShadowFigures(trace).row(winner);
  EXPECT_EQ(winner.axis.x > 0 ? row.a_max + " " + row.b_min : row.a_min + " " + row.b_max,
            winner.axis.x > 0 ? "97.5 96.0" : "-97.5 -96.0");
  EXPECT_EQ(row.overlap, "1.5");
  EXPECT_EQ(winner.axis.x > 0 ? row.a_min : row.a_max, winner.axis.x > 0 ? "81.5" : "-81.5");
}

TEST(ShadowFigures, EveryRowAddsUpAsItIsWritten) {
  Random random(1);
  int fine = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    const double size = std::pow(10.0, random.uniform(-4, 6));
    const Vec2 at =
        Vec2{random.uniform(-1, 1), random.uniform(-1, 1)} * size * std::pow(10.0, random.uniform(-1, 4));
    const PlacedShape a{make_regular_polygon(random.integer(3, 6), size), {at, random.uniform(-3, 3)}};
    PlacedShape b{make_regular_polygon(random.integer(3, 6), size * random.uniform(0.1, 2)),
                  {at + Vec2{size * random.uniform(0, 1), 0}, random.uniform(-3, 3)}};
    const PairAnswer first = test_pair(a, b);
    b.transform.position +=
        first.normal * (first.depth * (1 + random.uniform(-1, 1) * std::pow(10.0, random.uniform(-6, 0))));
    const Trace trace = trace_pair(a, b);
    for (const AxisTest& test : trace.sat.axes) {
      const walk::ShadowFigures::Row row = walk::ShadowFigures(trace).row(test);
      const double worked_out =
          std::min(std::stod(row.a_max) - std::stod(row.b_min), std::stod(row.b_max) - std::stod(row.a_min));
      fine += row.overlap == "≈0" ? 1 : 0;
      ASSERT_NEAR(row.overlap == "≈0" ? 0 : std::stod(row.overlap), worked_out, 1e-9)
          << row.a_min << " " << row.a_max << ", " << row.b_min << " " << row.b_max << " in trial " << trial;
      if (row.overlap != "≈0" && worked_out != 0) {
        EXPECT_EQ(worked_out > 0, test.overlap > 0);
      }
    }
  }
  EXPECT_GT(fine, 0);
}

TEST(AnsweringAxis, IsNeverACutThatTheContactIgnores) {
  // The small box straddles the cut at the inner corner, deep in the L.
  const PlacedShape ell{Polygon{{{0, 0}, {6, 0}, {6, 3}, {3, 3}, {3, 6}, {0, 6}}}, {}};
  Random random(2);
  int passed_over = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const Trace trace = trace_pair(
        ell, {make_box(0.4, 0.3), {{random.uniform(0, 4), random.uniform(0, 4)}, random.uniform(-1, 1)}});
    if (!trace.answer.colliding) continue;
    const std::optional<std::size_t> axis = walk::answering_axis(trace);
    if (axis) {
      EXPECT_NEAR(trace.sat.axes[*axis].overlap, trace.answer.depth, 1e-5);
    }
    const bool differs = std::abs(trace.sat.axes[*trace.sat.winner].overlap - trace.answer.depth) > 1e-5;
    EXPECT_TRUE(!differs || !walk::why_winner_is_passed_over(trace).empty());
    passed_over += differs ? 1 : 0;
  }
  EXPECT_GT(passed_over, 10);
}

}  // namespace
}  // namespace sat
