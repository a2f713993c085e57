// The figures that the window shows of a run, and the settings that change them.
#include <gtest/gtest.h>

#include "tests/support/window_driver.hpp"

namespace sat::test {
namespace {

TEST(TuningWindow, ASettingShowsItsLayerIsMarkedAndIsNoUnsavedWork) {
  WindowDriver window({"pyramid", "--at-step", "20"});
  window.command("layer epsilon");
  ASSERT_FALSE(window.flag("/layers/epsilon") || window.flag("/layers/cells"));
  window.click_at(window.pixel_of("Tune EPSILON", {0.3, 0.5}));
  EXPECT_NE(window.text("/legend").find("band shows from"), std::string::npos);
  window.click_at(window.pixel_of("Tune EPSILON", {0.9, 0.5}));
  EXPECT_NE(window.text("/legend").find("bands that meet"), std::string::npos);
  window.click("Reset tuned EPSILON");
  window.click("Tune Cell size");
  EXPECT_TRUE(window.flag("/layers/cells"));
  window.click("Reset tuned Cell size");
  window.click("Tune Iterations");
  EXPECT_TRUE(window.flag("/tabs/Quality"));
  EXPECT_EQ(window.text("/quality/marks"),
            "[[20,\"Iterations 1 → " + window.text("/settings/solver_iterations") + "\"]]");
  EXPECT_FALSE(window.flag("/unsaved"));
  EXPECT_EQ(window.quit(), 0);
}

TEST(TuningWindow, APinnedRunIsPlottedBesideTheNextAndAWatchHasAPast) {
  WindowDriver window({"stack", "--substeps", "1", "--no-sleep", "--at-step", "60"});
  window.click("tab Quality");
  window.wait_until("the past is plotted", [&] { return window.number("/quality/samples") == 61; });
  const double soft = window.number("/quality/Deepest overlap");
  window.click("Pin run");
  window.click("tab Settings");
  window.click("Sub-steps");
  window.click("Rerun");
  window.wait_until("it has caught up", [&] { return window.number("/step") > 60; });
  EXPECT_EQ(window.number("/quality/pinned/frame"), window.number("/step"));
  window.click("Frame");
  window.retype("Go to frame", "60");
  window.wait_until("it is there",
                    [&] { return window.number("/step") == 60 && !window.flag("/quality/filling"); });
  EXPECT_EQ(window.number("/quality/pinned/Deepest overlap"), soft);
  EXPECT_LT(window.number("/quality/Deepest overlap"), soft / 4);
  EXPECT_NE(window.text("/legend").find("pinned run"), std::string::npos);

  window.click_at(window.point("/bodies/3/pixel"));
  window.command("watch the selection");
  window.wait_until("the watch has every frame", [&] {
    return window.number("/debugger/samples") == window.number("/debugger/last_frame") + 1;
  });
}

TEST(TuningWindow, TheFunnelNarrowsAndCompareCountsAsItDoes) {
  WindowDriver window({"pyramid", "--at-step", "10"});
  window.command("compare broad");
  window.wait_until("the methods are measured", [&] { return window.number("/compare/methods") >= 1; });
  EXPECT_EQ(window.text("/compare/rows/0/0"), "grid, rebuilt (auto 1.5)");
  EXPECT_EQ(window.number("/compare/rows/0/1"), window.number("/funnel/1"));
  EXPECT_EQ(window.number("/compare/rows/0/2"), window.number("/funnel/2"));
  EXPECT_EQ(window.text("/compare/remark"), "");

  window.click("Frame");
  window.retype("Go to frame", "600");
  window.wait_until("it is there", [&] { return window.number("/step") == 600; });
  EXPECT_GT(window.number("/contacts"), 300);
  EXPECT_EQ(window.text("/funnel"), "[0,0,0,0]");
}

TEST(TuningWindow, ALimitBelongsToItsScene) {
  // Under brute force it is reached soon.
  WindowDriver window({"swarm", "--broad-phase", "brute", "--paused"});
  window.click("Find my limit");
  window.wait_until("it is found", [&] { return window.number("/limit") > 0; });
  window.click("Stack");
  window.wait_until("the stack is open", [&] { return window.text("/scene") == "stack"; });
  EXPECT_EQ(window.number("/limit"), 0);
}

TEST(TuningWindow, TheTableAddsUpAndTheMtvMovesWhatCanMove) {
  const TempDir folder;
  WindowDriver window({folder.write("pair.json", R"({"satscope": 1, "bodies": [
    {"shapes": [{"type": "polygon", "vertices": [[81.5, 90], [97.5, 90], [97.5, 106], [81.5, 106]]}]},
    {"type": "static", "shapes": [{"type": "polygon", "vertices": [[96, 80], [128, 80], [128, 112], [96, 112]]}]}]})")});
  EXPECT_EQ(window.text("/inspector/table/1"), R"(["81.5","97.5","96.0","128","1.5","A1"])");
  EXPECT_EQ(window.text("/inspector/moved"), "A");
  EXPECT_GE(window.pixel_of("legend", {0, 0}).y, window.pixel_of("canvas", {0, 1}).y);

  window.drop_file(folder.write("concave.json", R"({"satscope": 1, "name": "concave", "bodies": [
    {"type": "static", "shapes": [{"type": "polygon", "vertices": [[0, 0], [6, 0], [6, 3], [3, 3], [3, 6], [0, 6]]}]},
    {"position": [1.7, 1.9], "shapes": [{"type": "circle", "center": [0, 0], "radius": 0.4}]}]})"));
  window.wait_until("it is inspected",
                    [&] { return window.text("/scene") == "concave" && window.has("/inspector"); });
  EXPECT_EQ(window.text("/inspector/moved"), "B");
  EXPECT_NE(window.text("/inspector/passed_over").find("across a cut"), std::string::npos)
      << window.text("/inspector");
  EXPECT_TRUE(!window.has("/inspector/axis") ||
              window.text("/inspector/table/" + window.text("/inspector/axis") + "/5") != "A cut");
}

}  // namespace
}  // namespace sat::test
