#include <gtest/gtest.h>

#include "core/geometry/ring.hpp"
#include "scenes/load/load.hpp"
#include "tests/support/process.hpp"

namespace sat::test {
namespace {

TEST(Convert, WritesConvexPiecesThatKeepTheirOverrides) {
  const TempDir folder;
  const Outcome outcome =
      run_satscope({"convert", "-", folder.path("out ü.JSON"), "--pieces"}, R"({"satscope": 1, "bodies": [
    {"shapes": [{"type": "polygon", "vertices": [[0, 0], [4, 0], [4, 4], [0, 4]], "holes": [[[1, 1], [2, 1], [1, 2]]], "layer": 8}]},
    {"shapes": [{"type": "polygon", "vertices": [[0, 0], [2, 2], [2, 0], [0, 2]]}, {"type": "circle", "radius": 1}]}]})");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_NE(outcome.err.find("bodies[1].shapes[0]: the polygon crosses itself"), std::string::npos)
      << outcome.err;
  Warnings warnings;
  const Scene scene = load_scene(folder.path("out ü.JSON"), warnings);
  double area = 0;
  for (const ShapeDef& piece : scene.bodies.at(0).shapes) {
    const Ring& ring = std::get<Polygon>(piece.shape).vertices;
    EXPECT_EQ(convex_hull(ring).size(), ring.size());
    EXPECT_EQ(piece.own->layer, 8U);
    area += signed_area(ring);
  }
  EXPECT_DOUBLE_EQ(area, 15.5);
  EXPECT_EQ(scene.bodies.at(1).shapes.size(), 2U);
}

TEST(Convert, ReadsPastedTextFromStandardInput) {
  const Outcome outcome = run_satscope({"convert", "-", "-"}, "\xEF\xBB\xBFv = {0, 0, 4.5f, 0, 0, 3};\r\n");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_NE(outcome.out.find("[[0, 0], [4.5, 0], [0, 3]]"), std::string::npos) << outcome.out;
}

TEST(Convert, BadInputLeavesTheOutputAsItWas) {
  const TempDir folder;
  const std::string input =
      folder.write("in.json", R"({"satscope": 1, "bodies": [{"shapes": [{"type": "star"}]}]})");
  const Outcome outcome = run_satscope({"convert", input, folder.write("out.json", "old")});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_NE(outcome.err.find(input + ": line 1, column 49, bodies[0].shapes[0].type: unknown shape"),
            std::string::npos)
      << outcome.err;
  EXPECT_EQ(folder.read("out.json"), "old");
  EXPECT_EQ(run_satscope({"convert", "sat-pair", folder.path("out.txt")}).status, 2);
}

}  // namespace
}  // namespace sat::test
