// Pasting, reloading and the character, in the real window.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/support/window_driver.hpp"

namespace sat::test {
namespace {

// A wall whose left face is at `x`, in two tiles, on a floor.
std::string map_with_wall_at(int x) {
  return fmt::format(R"(<map orientation="orthogonal" tilewidth="16" tileheight="16"><objectgroup>
    <object x="{0}" y="0" width="16" height="100"/><object x="{0}" y="100" width="16" height="100"/>
    <object x="-100" y="0" width="16" height="200"/><object x="-100" y="200" width="156" height="16"/>
    </objectgroup></map>)",
                     x);
}

TEST(Importing, PreviewsPastedTextBeforeItChangesAnything) {
  WindowDriver window;
  window.set_clipboard("{10, 20, 50.5, 20, 30, -15.25, 7}");
  window.key("ctrl+v");
  window.wait_until("the text is refused",
                    [&] { return window.has("/paste") && window.flag("/paste/refused"); });
  window.key("Escape");
  window.wait_until("the preview has gone", [&] { return !window.has("/paste"); });
  EXPECT_EQ(window.text("/scene"), "sat-pair");

  window.key("ctrl+v");
  window.set_clipboard("a = [(500, 20), (550, 20), (530, -15)]\ncircle x=540 y=20 r=5");
  window.key("ctrl+v");
  window.wait_until("two bodies show",
                    [&] { return window.has("/paste") && window.number("/paste/bodies") == 2; });
  EXPECT_NEAR(window.point("/camera/center").x, 525, 1);
  window.click("y points down");
  window.click("Open as a new scene");
  window.wait_until("it is the scene", [&] { return window.text("/scene") == "Pasted shapes"; });
  EXPECT_TRUE(window.flag("/camera/y_down"));
  EXPECT_EQ(window.number("/contacts"), 1);
  EXPECT_TRUE(window.flag("/unsaved"));

  window.key("ctrl+v");
  window.click("Add to this scene");
  window.wait_until("they are added", [&] { return window.has("/bodies/3"); });
}

TEST(Importing, ABannersLastButtonIsInReachOverANarrowCanvas) {
  WindowDriver window({"--size", "960x640"});
  window.set_clipboard("[(0, 0), (2, 0), (2, 1)]");
  window.key("ctrl+v");
  EXPECT_GT(window.pixel_of("Cancel").y, window.pixel_of("y points down", {0.5, 1}).y);
  window.click("Cancel");
  window.wait_until("the preview has gone", [&] { return !window.has("/paste"); });
}

TEST(Importing, SwitchesHowPastedNumbersAreRead) {
  WindowDriver window;
  window.set_clipboard("Rect(10, 20, 4, 6)\nhull = [(10, 20), (11, 20), (10, 21)]\nkick(3, 4)");
  window.key("ctrl+v");
  window.wait_until("it is previewed", [&] { return window.has("/paste"); });
  EXPECT_EQ(window.number("/paste/missed"), 2);
  EXPECT_EQ(window.point("/paste/max"), (Vec2{14, 26}));
  window.click("Centre 1");
  window.wait_until("it is about its centre", [&] { return window.point("/paste/min") == Vec2{8, 17}; });
  window.click("Half size 1");
  window.wait_until("it is twice as large", [&] { return window.point("/paste/min") == Vec2{6, 14}; });
  window.click("Separate points 2");
  window.wait_until("the points are bodies", [&] { return window.number("/paste/bodies") == 4; });
  window.click("Open as a new scene");
  window.wait_until("they are the scene", [&] { return window.text("/scene") == "Pasted shapes"; });
  EXPECT_TRUE(window.has("/bodies/3"));
}

TEST(Importing, OpensADroppedLevelAndPreviewsADroppedLog) {
  const TempDir folder;
  WindowDriver window;
  window.drop_file(folder.write("my lével.TMX", map_with_wall_at(40)));
  window.wait_until("the level is open", [&] { return window.text("/scene") == "my lével"; });
  EXPECT_EQ(window.point("/bodies/0/at").x, 40);

  window.drop_file(folder.write("game.log", "12:04:55 hull = [(0, 0), (4, 0), (0, 3)]"));
  window.wait_until("it is previewed",
                    [&] { return window.has("/paste") && window.number("/paste/bodies") == 1; });
  EXPECT_EQ(window.text("/scene"), "my lével");
}

TEST(Importing, TicksWhatIsSolidAndKeepsWhatWasLeftOutInProblems) {
  const TempDir folder;
  const auto map = [](const char* cells) {
    return fmt::format(R"(<map tilewidth="16" tileheight="16"><tileset firstgid="1"/>
      <tileset firstgid="9" source="gone.tsx"/>
      <layer name="Collision" width="3" height="1"><data encoding="csv">1,0,0</data></layer>
      <layer name="Le##dge%s" width="3" height="1"><data encoding="csv">{}</data></layer>
      <objectgroup name="Things"><object y="32" width="8" height="8"/></objectgroup></map>)",
                       cells);
  };
  WindowDriver window({folder.write("level.tmx", map("0,1,1"))});
  EXPECT_EQ(window.text("/messages"), "[]");
  EXPECT_TRUE(window.flag("/tabs/Problems") && window.flag("/tabs/Level"));
  EXPECT_NE(window.text("/left_out/0").find("gone.tsx"), std::string::npos);
  const auto wait_for_bodies = [&](int count) {
    window.wait_until("the level is read again", [&] { return window.number("/body_count") == count; });
  };
  wait_for_bodies(2);
  window.click("layer:Le##dge%s");
  wait_for_bodies(4);
  window.click("layer:Collision");
  wait_for_bodies(3);
  window.click("objects of layer:Things");
  window.wait_until("the object is a sensor", [&] { return window.has("/bodies/2/body/sensor"); });
  EXPECT_EQ(window.text("/level/flags"), "--solid 'layer:Le##dge%s' --sensor layer:Things");
  EXPECT_FALSE(window.flag("/unsaved"));

  folder.write("level.tmx", map("0,0,1"));
  wait_for_bodies(2);
  EXPECT_EQ(window.point("/bodies/0/at").x, 32);
  EXPECT_NE(window.text("/left_out/0").find("gone.tsx"), std::string::npos);
}

TEST(Importing, WalksACharacterAndReloadsTheLevelWithoutLosingWork) {
  const TempDir folder;
  WindowDriver window({folder.write("level.tmx", map_with_wall_at(40))});
  window.key("b");
  window.click_at(window.pixel_of_world({20, 80}));
  window.wait_until("the character is there", [&] { return window.has("/character"); });
  window.xdotool({"keydown", "Right"});
  window.wait_until("it has slid down the wall and past the seam",
                    [&] { return window.point("/character/at").y > 190; });
  window.xdotool({"keyup", "Right"});
  window.wait_until("it has landed", [&] { return window.text("/character/state") == "on the floor"; });
  EXPECT_NEAR(window.point("/character/at").x, 35.2, 0.01);
  window.key("space");

  const Vec2 center = window.point("/camera/center");
  folder.write("level.tmx", map_with_wall_at(400));
  window.wait_until("it is reloaded",
                    [&] { return window.point("/bodies/0/at").x == 400 && window.has("/character"); });
  EXPECT_EQ(window.point("/camera/center"), center);

  window.key("ctrl+a");
  window.key("Delete");
  folder.write("level.tmx", map_with_wall_at(60));
  window.click("Keep my edits");
  EXPECT_FALSE(window.has("/bodies/0"));
}

}  // namespace
}  // namespace sat::test
