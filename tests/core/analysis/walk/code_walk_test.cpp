#include "core/analysis/walk/code_walk.hpp"

#include <gtest/gtest.h>

#include "core/analysis/walk/notation.hpp"
#include "core/geometry/ring.hpp"
#include "core/support/random.hpp"

namespace sat {
namespace {

std::string value_beside(const std::vector<walk::CodeLine>& lines, std::string_view code) {
  for (const walk::CodeLine& line : lines)
    if (line.text.find(code) != std::string::npos) return line.value;
  return "no such line";
}

TEST(CodeWalk, ShowsTheValuesOfAPairWorkedByHand) {
  const walk::CodeWalk walk =
      walk::walk_of(walk::Listing::sat, trace_pair({make_box(1, 1), {}}, {make_box(1, 1, {1.5, 0.25}), {}}));
  // The second axis is A's right side.
  const std::vector<walk::CodeLine> lines = walk.lines_at(walk.end_of_round(walk.end_of_round(0)));
  EXPECT_EQ(value_beside(lines, "for edge"), "A1");
  EXPECT_EQ(value_beside(lines, "axis = "), "(1, 0)");
  EXPECT_EQ(value_beside(lines, "project(A"), "-1, 1");
  EXPECT_EQ(value_beside(lines, "project(B"), "0.5, 2.5");
  EXPECT_EQ(value_beside(lines, "forward = "), "0.5");
  EXPECT_EQ(value_beside(lines, "back = "), "3.5");
  EXPECT_EQ(value_beside(lines, "depth = overlap"), "0.5");
  EXPECT_EQ(value_beside(lines, "return colliding"), "");
}

TEST(CodeWalk, EndsWithTheAnswerOfTheRealTest) {
  Random random(7);
  const auto polygon = [&] {
    return PlacedShape{
        make_regular_polygon(random.integer(3, 8), random.uniform(0.5, 2), random.uniform(0, 6)),
        {{random.uniform(-2, 2), random.uniform(-2, 2)}}};
  };
  for (int i = 0; i < 300; ++i) {
    const PlacedShape a = polygon();
    const Trace trace = trace_pair(a, polygon());
    const PairAnswer& answer = trace.answer;
    for (const walk::Listing listing : {walk::Listing::sat, walk::Listing::gjk}) {
      const walk::CodeWalk walk = walk::walk_of(listing, trace);
      const std::string_view last = walk.lines[walk.frames.back().line];
      ASSERT_NE(last.find(answer.colliding ? "return colliding" : "return apart"), std::string::npos) << last;
      if (listing == walk::Listing::gjk) {
        EXPECT_EQ(walk.frames.back().value, walk::short_number(answer.depth + answer.distance));
      } else if (answer.colliding) {
        const std::vector<walk::CodeLine> lines = walk.lines_at(walk.frames.size() - 1);
        EXPECT_EQ(value_beside(lines, "depth = overlap"), walk::short_number(answer.depth));
        EXPECT_EQ(value_beside(lines, "else -axis"), walk::short_vector(answer.normal));
      }
    }
  }
}

TEST(Notation, WritesShortNumbers) {
  EXPECT_EQ(walk::short_number(-0.0), "0");
  EXPECT_EQ(walk::short_number(0.12345), "0.123");
  EXPECT_EQ(walk::short_number(999.7), "1000");
  EXPECT_EQ(walk::short_number(2e-7), "2e-07");
  EXPECT_EQ(walk::short_vector({6e-17, -1}), "(0, -1)");
}

}  // namespace
}  // namespace sat
