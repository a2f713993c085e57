// The timeline, breakpoints, editing and autosave, in the real window.
#include <gtest/gtest.h>

#include <filesystem>

#include "tests/support/window_driver.hpp"

namespace sat::test {
namespace {

// The crate lands after about 12 steps.
std::string falling_crate_file(const TempDir& folder) {
  return folder.write("crate.json", R"({"satscope": 1, "bodies": [
    {"name": "floor", "type": "static", "shapes": [{"type": "polygon", "vertices": [[-5, -1], [5, -1], [5, 0], [-5, 0]]}]},
    {"name": "crate", "position": [0, 0.2], "shapes": [{"type": "polygon", "vertices": [[0, 0], [1, 0], [1, 1], [0, 1]]}]}]})");
}

TEST(DebuggerWindow, BreaksOnAContactThenRewindsAndReturnsToTheMark) {
  const TempDir folder;
  WindowDriver window({falling_crate_file(folder), "--at-step", "3", "--tab", "Breakpoints"});
  window.wait_until("it is at step 3", [&] { return window.number("/step") == 3; });
  EXPECT_EQ(window.number("/direction"), 0);
  const double zoom = window.number("/camera/zoom");
  window.click("Contact begins");
  window.key("space");
  window.wait_until("the hit is shown", [&] { return window.has("/selection/1"); });
  const double hit = window.number("/step");
  EXPECT_NEAR(hit, 12, 1);
  EXPECT_EQ(window.number("/direction"), 0);
  EXPECT_EQ(window.number("/debugger/marks"), 1);
  EXPECT_GT(window.number("/camera/zoom"), zoom);

  window.key("comma");
  EXPECT_EQ(window.number("/step"), hit - 1);
  window.drag(window.pixel_of("Timeline", {0.9, 0.7}), window.pixel_of("Timeline", {0.5, 0.7}));
  EXPECT_NEAR(window.number("/step"), hit / 2, 0.5);
  window.key("shift+comma");
  window.wait_until("it has played back to the start", [&] { return window.number("/step") == 0; });
  window.click("Latest hit");
  EXPECT_EQ(window.number("/step"), hit);
}

TEST(DebuggerWindow, CopiesPastesAndUndoesAndGetsTheWorkBackAfterACrash) {
  const TempDir home;
  {
    WindowDriver window({falling_crate_file(home), "--paused"}, &home);
    window.key("ctrl+f");
    window.type("cra");
    window.key("Return");
    EXPECT_EQ(window.number("/outliner_rows"), 1);
    window.click("Outliner body 1");
    window.key("ctrl+c");
    window.key("ctrl+v");
    EXPECT_EQ(window.number("/body_count"), 3);
    window.key("ctrl+z");
    EXPECT_EQ(window.number("/body_count"), 2);
    EXPECT_FALSE(window.flag("/unsaved"));
    window.key("ctrl+y");
    window.wait_until("it is autosaved", [&] {
      for (const auto& entry : std::filesystem::recursive_directory_iterator(home.path()))
        if (entry.path().parent_path().filename() == "autosave" && entry.path().extension() == ".json")
          return true;
      return false;
    });
    window.kill();
  }
  WindowDriver window({}, &home);
  window.click("Restore");
  window.wait_until("the work is back", [&] { return window.number("/body_count") == 3; });
  EXPECT_TRUE(window.flag("/unsaved"));
}

}  // namespace
}  // namespace sat::test
