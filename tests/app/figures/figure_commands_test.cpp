// `convert` to figures, and `bench`.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/support/process.hpp"

namespace sat::test {
namespace {

// Two overlapping squares; the second moves to the right at 6 a second.
constexpr std::string_view two_squares = R"({"satscope": 1, "settings": {"gravity": [0, 0]}, "bodies": [
  {"name": "<crate> & 箱", "sensor": true, "shapes": [{"type": "polygon", "vertices": [[0,0],[2,0],[2,2],[0,2]]}]},
  {"position": [1.5, 1], "velocity": [6, 0], "shapes": [{"type": "polygon", "vertices": [[0,0],[2,0],[2,2],[0,2]]}]}]})";

class Figures : public testing::Test {
 protected:
  Outcome convert(const std::string& name, const std::vector<std::string>& flags) const {
    std::vector<std::string> command{
        "env",     "-u", "DISPLAY",        "-u", "WAYLAND_DISPLAY", satscope_binary(),
        "convert", "-",  folder.path(name)};
    command.insert(command.end(), flags.begin(), flags.end());
    return run_program(command, two_squares);
  }

  std::string figure(const std::string& name, const std::vector<std::string>& flags) const {
    const Outcome outcome = convert(name, flags);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return folder.read(name);
  }

  TempDir folder;
};

// Each begins with a graphic control extension that keeps the frame before.
int gif_frames(const std::string& gif) {
  int frames = 0;
  for (std::size_t at = 0; (at = gif.find("\x21\xF9\x04\x05", at)) != std::string::npos; ++at) ++frames;
  return frames;
}

TEST_F(Figures, SvgHasTheChosenLayersAndNamesAsText) {
  const std::string usual = figure("a.svg", {});
  EXPECT_NE(usual.find("by 0.5"), std::string::npos);
  EXPECT_EQ(usual.find("crate"), std::string::npos);
  const std::string named = figure("b.SVG", {"--layers", "polygons,names"});
  EXPECT_NE(named.find(">&lt;crate&gt; &amp; 箱</text>"), std::string::npos);
  EXPECT_EQ(named.find("by 0.5"), std::string::npos);
}

TEST_F(Figures, StillIsTakenAfterTheStepsThroughTheGivenView) {
  // After 10 steps the second square spans x from 2.5 to 4.5, at 10 pixels a unit.
  const std::string svg =
      figure("a.svg", {"--steps", "10", "--size", "100x50", "--view", "0,0,10,5", "--layers", "polygons"});
  EXPECT_NE(svg.find(R"(points="25 40 45 40 45 20 25 20")"), std::string::npos) << svg;
}

TEST_F(Figures, PngNeedsNoDisplayAndHasTheSizeAsked) {
  const std::string png = figure("a.png", {"--size", "100x60", "--scale", "2"});
  EXPECT_EQ(png.substr(1, 3), "PNG");
  EXPECT_EQ(png.substr(16, 8), std::string("\0\0\0\xC8\0\0\0\x78", 8));
}

TEST_F(Figures, GifWalksTheAxesOrPlaysTheSteps) {
  const int axes = static_cast<int>(
      nlohmann::json::parse(run_satscope({"explain", "-", "--json"}, two_squares).out)["axes"].size());
  EXPECT_EQ(gif_frames(figure("walk.gif", {"--size", "96x64"})), axes + 1);
  EXPECT_EQ(gif_frames(figure("steps.gif", {"--size", "96x64", "--steps", "7", "--every", "3"})), 4);
}

TEST_F(Figures, BadFlagsAreNamedAndTheOldFileStays) {
  const std::vector<std::vector<std::string>> mistakes{{"--layers", "polygons,nonesuch"},
                                                       {"--size", "100"},
                                                       {"--size", "99999x10"},
                                                       {"--pair", "0", "2"},
                                                       {"--pair", "1", "1"},
                                                       {"--view", "1,1,0,2"},
                                                       {"--walk"}};
  folder.write("old.svg", "old");
  for (const std::vector<std::string>& flags : mistakes) {
    const Outcome outcome = convert("old.svg", flags);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_NE(outcome.err.find(flags[0]), std::string::npos) << outcome.err;
    EXPECT_EQ(folder.read("old.svg"), "old");
  }
  EXPECT_EQ(convert("a.json", {"--steps", "3"}).status, 2);
}

TEST(Bench, JsonReportsEveryMethod) {
  const Outcome outcome = run_satscope({"bench", "-", "--json"}, two_squares);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const nlohmann::json scene = nlohmann::json::parse(outcome.out)["scenes"][0];
  EXPECT_EQ(scene["moving_boxes"], 2);
  std::string names;
  for (const nlohmann::json& method : scene["broad_phases"]) {
    names += method["broad_phase"].get<std::string>() + " ";
    EXPECT_EQ(method["overlaps"], 1);
    EXPECT_EQ(method["agrees"], true);
  }
  EXPECT_EQ(names, "grid grid quadtree tree sap brute ");
  EXPECT_GE(scene["best_cell_size"], scene["cell_sizes"].front()["cell_size"]);
}

TEST(Bench, MarksWhatWasCutShortAndGivesNoSampleFiguresForIt) {
  const Outcome outcome = run_satscope({"bench", "swarm", "--json", "--time-limit", "0.001"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const nlohmann::json brute = nlohmann::json::parse(outcome.out)["scenes"][0]["broad_phases"].back();
  EXPECT_EQ(brute["cut_short"], true);
  EXPECT_TRUE(brute["step_ms"].is_null());
  EXPECT_GT(brute["estimated_step_ms"], 0);
}

TEST(Bench, PrintsATableAndRefusesAnUnknownScene) {
  const std::string table = run_satscope({"bench", "-"}, two_squares).out;
  for (const char* part : {"sweep and prune", "cell size", "fastest", "movers by circles"})
    EXPECT_NE(table.find(part), std::string::npos) << table;
  EXPECT_EQ(run_satscope({"bench", "no-such-scene"}).status, 2);
}

}  // namespace
}  // namespace sat::test
