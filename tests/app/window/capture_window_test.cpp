// Captures and the Bug Lab, in the real window.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <fstream>

#include "tests/support/window_driver.hpp"

namespace sat::test {
namespace {

const char* const falling_ball_start =
    R"({"satscope_capture": 1}
{"frame": 0, "bodies": [{"id": 1, "type": "static", "shapes": [{"type": "polygon", "vertices": [[-4, -2], [4, -2], [4, 0], [-4, 0]]}]}, {"id": 2, "position": [0, 2], "shapes": [{"type": "circle", "center": [0, 0], "radius": 1}]}], "contacts": []}
)";

// The ball sinks into the floor from frame 6, and the engine's normal points the wrong way.
std::string falling_ball_frames(int first, int last) {
  std::string text;
  for (int frame = first; frame <= last; ++frame) {
    const double y = 2 - 0.18 * frame;
    text += fmt::format(
        R"({{"frame": {}, "bodies": [{{"id": 2, "position": [0, {}]}}], "contacts": [{}]}})", frame, y,
        y < 1 ? fmt::format(R"({{"a": 1, "b": 2, "normal": [0, -1], "depth": {}}})", 1 - y) : "");
    text += '\n';
  }
  return text;
}

void await_in_capture(WindowDriver& window, const std::string& key, const std::string& value) {
  const std::string pointer = "/capture/" + key;
  window.wait_until(key + " is " + value,
                    [&] { return window.has(pointer) && window.text(pointer) == value; });
}

TEST(CaptureWindow, AFindingLeadsToItsFrame) {
  const TempDir folder;
  WindowDriver window({folder.write("run.jsonl", falling_ball_start + falling_ball_frames(1, 9))});
  await_in_capture(window, "kinds/0", "wrong-normal");
  EXPECT_EQ(window.number("/capture/mistakes"), 0);
  EXPECT_EQ(window.text("/legend").find("mistake"), std::string::npos);
  window.click("wrong-normal 0");
  await_in_capture(window, "frame", "6");
  EXPECT_EQ(window.number("/capture/mistakes"), 1);
  EXPECT_NEAR(window.number("/inspector/depth"), 0.08, 1e-9);
  window.key("comma");
  await_in_capture(window, "frame", "5");
  window.key("space");
  await_in_capture(window, "frame", "9");
  window.wait_until("the inspector has followed",
                    [&] { return std::abs(window.number("/inspector/depth") - 0.62) < 1e-9; });
}

// From frame 12 the player is held 2 short of the wall, and in the air.
std::string player_that_sticks() {
  std::string text = R"({"satscope_capture": 1}
{"frame": 0, "bodies": [{"id": "wall", "type": "static", "shapes": [{"type": "polygon", "vertices": [[51, -99], [80, -99], [80, 99], [51, 99]]}]}, {"id": "player", "type": "kinematic", "shapes": [{"type": "polygon", "vertices": [[0, 0], [16, 0], [16, 16], [0, 16]]}]}]}
)";
  for (int frame = 1; frame < 40; ++frame)
    text += fmt::format(
        R"({{"frame": {}, "bodies": [{{"id": "player", "position": [{}, {}], "move": [3, -2]}}]}})"
        "\n",
        frame, 3 * std::min(frame, 11), -2 * std::min(frame, 11));
  return text;
}

TEST(CaptureWindow, AMovementFindingShowsItsMoveAndBreaks) {
  const TempDir folder;
  WindowDriver window({folder.write("run.jsonl", player_that_sticks()), "--tab", "Breakpoints"});
  await_in_capture(window, "faults/0", "move-undone");

  window.click("Snags");
  window.key("space");
  window.wait_until("the breakpoint is hit", [&] { return window.shows("Latest hit"); });
  EXPECT_EQ(window.number("/capture/frame"), 12);

  window.click("snag 0");
  window.wait_until("the move is drawn",
                    [&] { return window.text("/legend").find("Wanted move") != std::string::npos; });
}

// Of two rays at a ball, the second is said to miss it.
std::string guard_with_two_rays() {
  std::string text = R"({"satscope_capture": 1, "poses": "tested"})"
                     "\n";
  for (int frame = 0; frame < 20; ++frame)
    text += fmt::format(
        R"({{"frame": {}, "bodies": [{{"id": "ball", "position": [0, {}], "sprite": [-2, -2, 2, 2], )"
        R"("shapes": [{{"type": "circle", "center": [0, 0], "radius": 2}}]}}], "rays": [)"
        R"({{"from": [-4, 1], "to": [4, 1], "hit": "ball"}}, {{"from": [-4, -1], "to": [4, -1], "hit": null}}]}}{})",
        frame, frame * 0.01, '\n');
  return text;
}

TEST(CaptureWindow, ARayIsInspectedByAClick) {
  const TempDir folder;
  WindowDriver window({folder.write("run.jsonl", guard_with_two_rays())});
  await_in_capture(window, "mistakes", "1");
  EXPECT_NE(window.text("/legend").find("Sprite"), std::string::npos);
  window.click_at(window.pixel_of_world({0, 1}));
  await_in_capture(window, "ray", "0");
  window.click("Next ray");
  await_in_capture(window, "ray", "1");
  window.click_at(window.pixel_of_world({0, 0}));
  window.wait_until("the ray is left", [&] { return !window.has("/capture/ray"); });
  EXPECT_TRUE(window.has("/selection/0"));
}

TEST(CaptureWindow, AWrongHitSelectsItsRay) {
  const TempDir folder;
  WindowDriver window({folder.write("run.jsonl", guard_with_two_rays())});
  window.click("wrong-hit 0");
  await_in_capture(window, "ray", "1");
  window.click("Inspect");
  window.click("Previous ray");
  await_in_capture(window, "ray", "0");
}

TEST(CaptureWindow, ASpriteThatDoesNotFitSelectsItsBodyAlone) {
  const TempDir folder;
  WindowDriver window({folder.write("run.jsonl", R"({"satscope_capture": 1}
{"frame": 0, "bodies": [{"id": 1, "sprite": [0, 0, 2, 2], "shapes": [{"type": "circle", "center": [0, 0], "radius": 1}]}]}
)")});
  window.click("sprite-mismatch 0");
  window.wait_until("the body is selected", [&] { return window.has("/selection/0"); });
  EXPECT_FALSE(window.has("/selection/1"));
  EXPECT_NE(window.text("/legend").find("Sprite that does not fit"), std::string::npos);
}

TEST(CaptureWindow, ABreakpointStopsOnTheEnginesContact) {
  const TempDir folder;
  WindowDriver window({folder.write("run.jsonl", falling_ball_start + falling_ball_frames(1, 9))});
  await_in_capture(window, "last_frame", "9");
  window.click("tab Breakpoints");
  window.click("Contact begins");
  window.key("space");
  window.wait_until("the hit is shown", [&] { return window.has("/selection/1"); });
  EXPECT_EQ(window.number("/capture/frame"), 6);
}

TEST(CaptureWindow, FollowsAGameThatStartsLateAndRestarts) {
  const TempDir folder;
  const std::string path = folder.path("live.jsonl");
  WindowDriver window({path, "--follow"});
  folder.write("live.jsonl", falling_ball_start + falling_ball_frames(1, 3));
  await_in_capture(window, "frame", "3");
  std::ofstream(path, std::ios::app) << falling_ball_frames(4, 8) << R"({"frame": 9, "bod)";
  await_in_capture(window, "frame", "8");
  await_in_capture(window, "kinds/0", "wrong-normal");
  folder.write("live.jsonl", falling_ball_start + falling_ball_frames(1, 2));
  await_in_capture(window, "frame", "2");
}

TEST(CaptureWindow, IsFollowedAndDiagnosedWithJobsInSlices) {
  const TempDir folder;
  const std::string path = folder.write("live.jsonl", falling_ball_start + falling_ball_frames(1, 3));
  WindowDriver window({path, "--follow"}, nullptr, {"SATSCOPE_JOBS=slices"});
  await_in_capture(window, "frame", "3");
  std::ofstream(path, std::ios::app) << falling_ball_frames(4, 8);
  await_in_capture(window, "frame", "8");
  await_in_capture(window, "kinds/0", "wrong-normal");
}

TEST(BugLabWindow, LeadsFromASymptomToAWitness) {
  WindowDriver window({"--tab", "Bug Lab"});
  window.click("Troubleshoot");
  window.click("Overlapping, but missed");
  EXPECT_TRUE(window.flag("/layers/candidates"));
  window.click("winding");
  window.click("Show me");
  window.wait_until("the witness is open", [&] { return window.text("/scene") == "fault:winding"; });
  EXPECT_EQ(window.number("/contacts"), 0);
  window.click("Fault on");
  window.wait_until("the overlap is found", [&] { return window.number("/contacts") == 1; });
}

}  // namespace
}  // namespace sat::test
