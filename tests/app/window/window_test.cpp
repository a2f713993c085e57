// The real window, driven as a user would.
#include <gtest/gtest.h>

#include "scenes/load/load.hpp"
#include "tests/support/window_driver.hpp"

namespace sat::test {
namespace {

bool mentions(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

TEST(Window, LoadsPlaysLintsAndThenIdlesWithJobsInSlices) {
  WindowDriver window({"--tab", "Problems"}, nullptr, {"SATSCOPE_JOBS=slices"});
  window.click("Stack");
  window.wait_until("the stack is playing",
                    [&] { return window.text("/scene") == "stack" && window.number("/step") > 20; });
  window.key("space");
  window.wait_until("lint has finished", [&] { return window.has("/problems"); });
  const double step = window.number("/step");
  window.key("o");
  EXPECT_EQ(window.number("/step"), step + 1);

  double drawn = -1;
  double built = 0;
  window.wait_until("a frame is built and not drawn", [&] {
    if (window.number("/frames_built") == built) return false;
    const bool idle = window.number("/frames_drawn") == drawn;
    built = window.number("/frames_built");
    drawn = window.number("/frames_drawn");
    return idle;
  });
  EXPECT_EQ(window.quit(), 0);
}

TEST(Window, RefusesAnUnknownJobRunner) {
  const TempDir folder;
  const Outcome outcome =
      run_program({"env", "SATSCOPE_JOBS=fibers", satscope_binary(), "--screenshot", folder.path("out.png")});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(mentions(outcome.err, "expected threads or slices"));
}

TEST(Window, DragsTurnsAndInspectsThePair) {
  WindowDriver window;
  ASSERT_EQ(window.text("/scene"), "sat-pair");
  EXPECT_EQ(window.text("/pair"), "[0,1]");
  EXPECT_EQ(window.number("/contacts"), 1);
  const double zoom = window.number("/camera/zoom");

  const Vec2 before = window.point("/bodies/1/at");
  const Vec2 grip = window.point("/bodies/1/pixel");
  window.drag(grip, grip + Vec2{120, 30});
  EXPECT_NEAR(window.point("/bodies/1/at").x - before.x, 120 / zoom, 1e-9);
  EXPECT_NEAR(window.point("/bodies/1/at").y - before.y, -30 / zoom, 1e-9);
  EXPECT_EQ(window.number("/contacts"), 0);
  EXPECT_TRUE(window.flag("/unsaved"));

  const double angle = window.number("/bodies/1/turn");
  const Vec2 center = window.point("/bodies/1/pixel");
  window.drag(center + Vec2{40, 0}, center + Vec2{0, -40}, "shift");
  EXPECT_NEAR(window.number("/bodies/1/turn") - angle, pi / 2, 0.05);
  EXPECT_NEAR(length(window.point("/bodies/1/pixel") - center), 0, 1e-6);

  window.key("Escape");
  EXPECT_FALSE(window.has("/pair"));
  window.click_at(center);
  window.click_at(window.point("/bodies/0/pixel"), "ctrl");
  EXPECT_EQ(window.text("/pair"), "[1,0]");

  window.click("tab Body");
  window.click("pentagon##1");
  window.retype("Position x", "-0.1234567890123");
  EXPECT_EQ(window.point("/bodies/0/at").x, -0.1234567890123);
  window.retype("Position x", "nan");
  EXPECT_EQ(window.point("/bodies/0/at").x, -0.1234567890123);

  window.click_at(center);
  window.key("Delete");
  EXPECT_EQ(window.number("/body_count"), 1);
}

TEST(Window, PausesStepsAndTunesWhileItRuns) {
  WindowDriver window({"stack", "--no-sleep"});
  EXPECT_FALSE(window.flag("/settings/sleep"));
  window.wait_until("it runs", [&] { return window.number("/step") > 2; });
  window.click("tab Settings");
  window.click_at(window.pixel_of("EPSILON", {0.85, 0.5}));
  EXPECT_GT(window.number("/settings/epsilon"), 1e-3);
  window.drag(window.pixel_of("Iterations", {0.1, 0.5}), window.pixel_of("Iterations"));
  const double iterations = window.number("/settings/solver_iterations");
  EXPECT_GT(iterations, 4);
  window.click("Cell size");
  EXPECT_NEAR(window.number("/settings/cell_size"), 3.2, 0.5);
  EXPECT_EQ(window.number("/direction"), 1);

  window.key("space");
  EXPECT_EQ(window.number("/direction"), 0);
  const double paused_at = window.number("/step");
  window.click("Reset EPSILON");
  EXPECT_EQ(window.number("/settings/epsilon"), 1e-6);
  EXPECT_EQ(window.number("/step"), paused_at);
  window.key("period");
  EXPECT_EQ(window.number("/step"), paused_at + 1);
  window.key("r");
  EXPECT_EQ(window.number("/step"), 0);
  EXPECT_EQ(window.number("/settings/solver_iterations"), iterations);

  // The count acts when the slider is let go, and the new scene keeps the settings.
  window.click_at(window.pixel_of("Count", {0.2, 0.5}));
  window.wait_until("the smaller stack is there", [&] { return window.number("/body_count") < 5; });
  EXPECT_EQ(window.number("/settings/solver_iterations"), iterations);

  // Left alone, it comes to rest: frames are built now and then, and none is drawn.
  window.wait_until("an idle frame is not drawn", [&, drawn = -1.0, built = 0.0]() mutable {
    if (window.number("/frames_drawn") != drawn) {
      drawn = window.number("/frames_drawn");
      built = window.number("/frames_built");
    }
    return window.number("/frames_built") >= built + 2;
  });
}

TEST(Window, MovesTheCameraAndRemembersTheLayout) {
  const TempDir home;
  {
    WindowDriver window({}, &home);
    const Vec2 framed = window.point("/camera/center");
    const double zoom = window.number("/camera/zoom");
    const Vec2 corner = window.pixel_of("canvas", {0.1, 0.3});
    window.drag(corner, corner + Vec2{50, 0}, "", 3);
    EXPECT_NEAR(window.point("/camera/center").x, framed.x - 50 / zoom, 1e-9);
    const Vec2 under = window.point("/bodies/0/pixel");
    window.click_at(under, "", 4);
    EXPECT_GT(window.number("/camera/zoom"), zoom);
    EXPECT_LT(length(window.point("/bodies/0/pixel") - under), 0.5);
    window.key("Home");
    EXPECT_EQ(window.point("/camera/center"), framed);

    window.key("Tab");
    EXPECT_FALSE(window.shows("tab Scenes"));
    window.key("Tab");
    window.key("F1");
    EXPECT_TRUE(window.flag("/keys_listed"));
    window.key("Escape");
    EXPECT_FALSE(window.flag("/keys_listed"));

    window.click("tab Layers");
    window.click("AABBs");
    EXPECT_TRUE(mentions(window.text("/legend"), "AABB"));
    const Vec2 splitter = window.pixel_of("left splitter");
    window.drag(splitter, splitter + Vec2{60, 0});
    EXPECT_EQ(window.quit(), 0);
  }
  WindowDriver again({}, &home);
  EXPECT_TRUE(again.flag("/layers/aabbs"));
  EXPECT_NEAR(again.pixel_of("canvas", {0, 0}).x, 340, 1);
}

TEST(Window, BuildsASceneAndNeverDiscardsItUnasked) {
  const TempDir folder;
  WindowDriver window;
  window.key("ctrl+n");
  window.click("tool Box");
  window.drag(window.pixel_of_world({-4, 1}), window.pixel_of_world({-2, 3}));
  window.click("tool Draw polygon");
  for (const Vec2 corner : {Vec2{0, 0}, {3, 0}, {1, 1}, {0, 3}, {0, 0}})
    window.click_at(window.pixel_of_world(corner));
  ASSERT_EQ(window.number("/body_count"), 3);
  window.click("tool Vertices");
  window.drag(window.pixel_of_world({3, 0}), window.pixel_of_world({4, -2}));

  window.key("ctrl+o");
  window.type(folder.write("bad.json",
                           R"({"satscope": 1, "bodies": [{"shapes": [{"type": "circle", "radius": -1}]}]})"));
  window.key("Return");
  EXPECT_TRUE(mentions(window.text("/messages"), "bodies[0].shapes[0].radius"));
  window.click("Dismiss");
  window.click("tab Scenes");
  window.click("Stack");
  window.click("Cancel");
  ASSERT_EQ(window.number("/body_count"), 3);

  window.click("Stack");
  window.click("Save");
  window.wait_until("the name can be typed", [&] { return window.flag("/typing"); });
  window.type(folder.path("mine"));
  window.key("Return");
  EXPECT_EQ(window.text("/scene"), "stack");
  Warnings warnings;
  const Scene saved = load_scene(folder.path("mine.json"), warnings);
  ASSERT_EQ(saved.bodies.size(), 3);
  EXPECT_EQ(saved.bodies[0].type, BodyType::fixed) << "the ground";
  EXPECT_NEAR(bounds_of(saved.bodies[1].shapes[0].shape).size().x, 2, 0.06);
  const Ring& outline = std::get<Polygon>(saved.bodies[2].shapes[0].shape).vertices;
  ASSERT_EQ(outline.size(), 4);
  EXPECT_LT(length(saved.bodies[2].position + outline[1] - Vec2{4, -2}), 0.06);

  const double bodies = window.number("/body_count");
  window.key("0");
  window.click_at(window.pixel_of("canvas", {0.2, 0.3}));
  EXPECT_GT(window.number("/body_count"), bodies);
  window.key("ctrl+q");
  EXPECT_TRUE(window.shows("Discard"));
  EXPECT_EQ(window.quit("d"), 0);
}

TEST(Window, ThrowsABodyWhilePlaying) {
  const TempDir folder;
  WindowDriver window({folder.write("puck.json", R"({"satscope": 1, "settings": {"gravity": [0, 0]},
      "bodies": [{"shapes": [{"type": "circle", "center": [0, 0], "radius": 1}]}]})")});
  EXPECT_EQ(window.number("/direction"), 0);
  window.click("Play");
  const Vec2 grip = window.point("/bodies/0/pixel");
  const auto at = [&](double right) { return std::to_string(std::lround(grip.x + right)); };
  const std::string y = std::to_string(std::lround(grip.y));
  window.xdotool({"mousemove", at(0), y, "mousedown", "1", "mousemove", at(100), y});
  window.wait_until("it follows the pointer",
                    [&] { return window.point("/bodies/0/pixel").x > grip.x + 90; });
  // Paused, so that how far it has come at the release does not depend on the machine.
  window.key("space");
  window.xdotool({"mousemove", at(250), y});
  window.key("period");
  window.xdotool({"mouseup", "1"});
  const double speed = window.point("/bodies/0/body/velocity").x;
  EXPECT_GT(speed, 1);
  window.key("period");
  EXPECT_EQ(window.point("/bodies/0/body/velocity").x, speed);
}

}  // namespace
}  // namespace sat::test
