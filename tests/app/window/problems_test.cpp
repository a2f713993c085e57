// The Problems panel and the repro dialog, in the real window.
#include <gtest/gtest.h>

#include "tests/support/window_driver.hpp"

namespace sat::test {
namespace {

constexpr std::string_view flawed_level = R"({"satscope": 1, "bodies": [
  {"type": "static", "shapes": [{"type": "polygon", "vertices": [[0, 0], [4, 0], [4, 1], [0, 1]]}]},
  {"type": "static", "shapes": [{"type": "polygon", "vertices": [[4.01, 0], [8, 0], [8, 1], [4.01, 1]]}]},
  {"type": "static", "shapes": [{"type": "polygon", "vertices": [[0, 3], [2, 3], [0, 5], [2, 5]]}]}]})";

TEST(ProblemsPanel, ZoomsToAFindingFixesItAndUndoesTheFix) {
  const TempDir dir;
  WindowDriver window({dir.write("level.json", flawed_level), "--paused"});
  const auto expect_problems = [&](const std::string& kinds) {
    window.wait_until("the problems are " + kinds,
                      [&] { return window.has("/problems") && window.text("/problems") == kinds; });
  };
  window.key("ctrl+shift+m");
  expect_problems(R"(["self-intersection","gap"])");

  const double zoom = window.number("/camera/zoom");
  window.click("gap 0");
  EXPECT_GT(window.number("/camera/zoom"), 4 * zoom);
  EXPECT_NEAR(window.point("/camera/center").x, 4.005, 1e-6);

  window.click("Close the gap");
  expect_problems(R"(["self-intersection"])");
  window.key("ctrl+z");
  expect_problems(R"(["self-intersection","gap"])");
  window.click("Fix all");
  expect_problems("[]");
}

TEST(ReproDialog, SavesTheInspectedPairAsATest) {
  WindowDriver window;
  window.key("ctrl+r");
  window.click("Python");
  window.click("Save…");
  const TempDir dir;
  window.key("ctrl+a");
  window.type(dir.path("mine.py"));
  window.key("Return");
  window.wait_until("the file is written", [&] { return std::filesystem::exists(dir.path("mine.py")); });
  EXPECT_NE(dir.read("mine.py").find("check(\"pentagon and kite\""), std::string::npos);
}

}  // namespace
}  // namespace sat::test
