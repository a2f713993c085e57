// Saving, building and the settings file, in the real window.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "scenes/load/load.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/window_driver.hpp"

namespace sat::test {
namespace {

constexpr std::string_view two_balls_over_ground = R"({"satscope": 1, "bodies": [
  {"type": "static", "shapes": [{"type": "polygon", "vertices": [[-9, -1], [9, -1], [9, 0], [-9, 0]]}]},
  {"position": [-3, 6], "shapes": [{"type": "circle", "center": [0, 0], "radius": 1}]},
  {"position": [3, 6], "friction": 0.2, "shapes": [{"type": "circle", "center": [0, 0], "radius": 1}]}]})";

Scene scene_in(const std::string& path) {
  Warnings warnings;
  return load_scene(path, warnings);
}

void name_the_file(WindowDriver& window, const std::string& path) {
  window.wait_until("the name can be typed", [&] { return window.flag("/typing"); });
  window.type(path);
  window.key("Return");
}

TEST(SavingWindow, SaveKeepsTheLayoutAndTheFrameIsSavedApart) {
  const TempDir folder;
  const std::string path = folder.write("built.json", two_balls_over_ground);
  WindowDriver window({path});
  window.key("5");
  window.click_at(window.pixel_of_world({0, 5}));
  const Vec2 placed = window.point("/bodies/3/at");
  window.key("space");
  window.wait_until("they fall", [&] { return window.number("/step") > 15; });
  window.key("ctrl+s");
  window.wait_until("it is saved", [&] { return !window.flag("/unsaved"); });
  const Scene saved = scene_in(path);
  ASSERT_EQ(saved.bodies.size(), 4U);
  EXPECT_EQ(saved.bodies[1].position, Vec2(-3, 6));
  EXPECT_EQ(saved.bodies[3].position, placed);
  EXPECT_EQ(saved.bodies[3].velocity, Vec2(0, 0));

  window.key("space");
  window.command("save this frame");
  name_the_file(window, folder.path("frame.json"));
  EXPECT_EQ(scene_in(folder.path("frame.json")).bodies[3].position, window.point("/bodies/3/at"));
  EXPECT_EQ(scene_in(path), saved);
}

TEST(SavingWindow, CommentsAreDroppedOnlyAfterAsking) {
  const TempDir folder;
  const std::string typed = "// my notes\n" + std::string(two_balls_over_ground);
  WindowDriver window({folder.write("typed.json", typed)});
  window.key("ctrl+s");
  window.click("Cancel");
  EXPECT_EQ(folder.read("typed.json"), typed);
  window.key("ctrl+s");
  window.click("Save a copy…");
  window.click("Save");
  EXPECT_EQ(folder.read("typed.json"), typed);
  EXPECT_EQ(scene_in(folder.path("typed-copy.json")).bodies.size(), 3U);

  folder.write("typed-copy.json", typed);
  window.key("ctrl+s");
  window.click("Drop the comments");
  EXPECT_EQ(folder.read("typed-copy.json").find("my notes"), std::string::npos);
}

TEST(SavingWindow, TwoWindowsKeepEachOthersSettings) {
  const TempDir home;
  home.write("config/satscope/settings.json",
             R"({"satscope_settings": 1, "extra": {"lessons.done.separating-axis": "111"}})");
  WindowDriver one({}, &home);
  WindowDriver other({}, &home);
  one.command("light theme");
  EXPECT_EQ(one.quit(), 0);
  other.command("layer aabbs");
  EXPECT_EQ(other.quit(), 0);
  const nlohmann::json saved = nlohmann::json::parse(home.read("config/satscope/settings.json"));
  EXPECT_EQ(saved["light_theme"], true);
  EXPECT_EQ(saved["layers"]["aabbs"], true);
  EXPECT_EQ(saved["extra"]["lessons.done.separating-axis"], "111");
}

TEST(BuildingWindow, AChainIsTerrainAndSprayOverlapsNothing) {
  const TempDir folder;
  WindowDriver window;
  window.key("ctrl+n");
  window.key("9");
  for (const Vec2 joint : {Vec2{-5, 4}, {0, 2}, {5, 4}}) window.click_at(window.pixel_of_world(joint));
  window.key("Return");
  EXPECT_EQ(window.text("/bodies/1/body/type"), "static");
  EXPECT_FALSE(window.has("/pair")) << "the ground is not drawn to be inspected";
  window.key("0");
  for (int press = 0; press < 8; ++press) window.click_at(window.pixel_of_world({0, 2}));
  window.key("ctrl+s");
  name_the_file(window, folder.path("sprayed.json"));
  const std::vector<BodyDef> bodies = scene_in(folder.path("sprayed.json")).bodies;
  ASSERT_GT(bodies.size(), 10U);
  const auto placed = [&](std::size_t i) {
    return transformed(bodies[i].shapes[0].shape, bodies[i].transform());
  };
  for (std::size_t i = 0; i < bodies.size(); ++i)
    for (std::size_t j = 0; j < i; ++j)
      EXPECT_GT(oracle_distance(placed(i), placed(j)), 0) << i << " and " << j;
}

TEST(BuildingWindow, OneEditGoesToAllThatAreSelected) {
  const TempDir folder;
  WindowDriver window({folder.write("balls.json", two_balls_over_ground), "--tab", "Body"});
  window.click_at(window.pixel_of_world({-3, 6}));
  window.click_at(window.pixel_of_world({3, 6}), "ctrl");
  window.retype("Position y", "4");
  window.retype("Angle, °", "90");
  window.click("Friction##differs");
  EXPECT_EQ(window.point("/bodies/1/at"), Vec2(-3, 4));
  EXPECT_EQ(window.point("/bodies/2/at"), Vec2(3, 4));
  EXPECT_EQ(window.number("/bodies/1/turn"), pi / 2);
  EXPECT_EQ(window.number("/bodies/2/turn"), pi / 2);
  window.wait_until("they no longer differ", [&] { return !window.shows("Friction##differs"); });
  window.key("ctrl+z");
  window.key("ctrl+z");
  EXPECT_EQ(window.number("/bodies/1/turn"), 0);
  EXPECT_EQ(window.number("/bodies/2/turn"), 0);
}

TEST(BuildingWindow, APastedShapeTurnsAboutItself) {
  WindowDriver window({"--tab", "Body"});
  window.set_clipboard("[(100, 50), (140, 50), (140, 70), (100, 70)]");
  window.click("Paste shapes");
  window.click("Open as a new scene");
  window.click_at(window.pixel_of_world({120, 60}));
  const Vec2 center = window.point("/bodies/0/pixel");
  EXPECT_LT(length(center - window.pixel_of_world({120, 60})), 0.01);
  window.retype("Angle, °", "30");
  EXPECT_EQ(window.number("/bodies/0/turn"), 30 * pi / 180);
  EXPECT_LT(length(window.point("/bodies/0/pixel") - center), 0.01);
}

}  // namespace
}  // namespace sat::test
