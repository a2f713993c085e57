// The course, in the real window.
#include <gtest/gtest.h>

#include "tests/support/window_driver.hpp"

namespace sat::test {
namespace {

TEST(LessonWindow, ATaskIsDoneRememberedAndTakenToTheSandbox) {
  const TempDir home;
  {
    WindowDriver window({"--lesson", "containment"}, &home);
    EXPECT_FALSE(window.flag("/lesson/done"));
    window.drag(window.pixel_of_world({4.2, 0.8}), window.pixel_of_world({1, 1}));
    window.wait_until("the task is met", [&] { return window.flag("/lesson/done"); });
    window.click("Go on in the sandbox");
    window.wait_until("the sandbox shows the pair",
                      [&] { return !window.has("/lesson") && window.has("/inspector/depth"); });
    EXPECT_NEAR(window.number("/inspector/depth"), 1.4, 0.05);
    EXPECT_EQ(window.quit(), 0);
  }
  WindowDriver again({"--lesson", "containment"}, &home);
  EXPECT_EQ(again.number("/lesson/step"), 2);
  again.click("Next");
  again.click("choice 1");
  EXPECT_FALSE(again.flag("/lesson/done"));
  EXPECT_NE(again.text("/lesson/why_wrong").find("the shadows share"), std::string::npos);
  again.click("choice 2");
  again.wait_until("the answer is taken", [&] { return again.flag("/lesson/done"); });
  again.click("Next lesson");
  again.wait_until("the next lesson opens", [&] { return again.text("/lesson/name") == "round-shapes"; });
}

TEST(LessonWindow, TheLastTaskIsMetOnlyByAProgramThatPassesCheck) {
  WindowDriver window({"--lesson", "your-own-sat", "--lesson-step", "2"});
  window.click("Command");
  window.type("'" + satscope_binary() + "' pair --fault containment-overlap");
  window.click("Run check");
  window.wait_until("check has run", [&] { return window.has("/check/findings/0"); });
  EXPECT_EQ(window.text("/check/findings/0"), "containment-overlap");
  EXPECT_FALSE(window.flag("/lesson/done"));

  window.click("finding 0");
  window.click("Back to the lesson");
  window.wait_until("the lesson is back", [&] { return window.has("/lesson/step"); });
  EXPECT_EQ(window.number("/lesson/step"), 2);
  window.click("Show solution");
  window.wait_until("the model answer passes", [&] { return window.flag("/lesson/done"); });
}

TEST(LessonWindow, TheLastTaskNeedsPolygonsNormalsAndDepths) {
  const TempDir folder;
  const std::string untouched = folder.write("adapter.py", run_satscope({"adapter", "python"}).out);
  std::string verdicts = read_whole_file(source_path("assets/solutions/sat.py"));
  const std::string numbers = ", normal=normal, depth=depth";
  verdicts.erase(verdicts.find(numbers), numbers.size());
  WindowDriver window({"--lesson", "your-own-sat", "--lesson-step", "2"});
  for (const auto& [program, why] : {std::pair{untouched, "skipped polygons"},
                                     {folder.write("verdicts.py", verdicts), "a normal and a depth"}}) {
    window.click("Command");
    window.key("ctrl+a");
    window.type("python3 " + program);
    window.click("Run check");
    window.wait_until(why, [&] { return window.text("/lesson/why_wrong").find(why) != std::string::npos; });
    EXPECT_FALSE(window.flag("/lesson/done"));
  }
}

TEST(LessonWindow, PraiseGoesWhenTheStateContradictsIt) {
  WindowDriver window({"--lesson", "edge-normals", "--lesson-step", "2"});
  window.drag(window.pixel_of_world({3.7, 3.1}), window.pixel_of_world({2.3, 2.1}));
  window.wait_until("the task is met", [&] { return window.flag("/lesson/done"); });
  window.drag(window.pixel_of_world({2.3, 2.1}), window.pixel_of_world({1.2, 1}));
  window.wait_until("it is met no longer", [&] { return !window.flag("/lesson/done"); });
}

TEST(LessonWindow, TheArrowKeysWalkIntoAMistake) {
  WindowDriver window({"--lesson", "moving-a-character", "--lesson-step", "3", "--present"});
  EXPECT_GT(window.pixel_of("canvas", {1, 0}).x - window.pixel_of("canvas", {0, 0}).x, 0.6 * 1280);
  window.xdotool({"keydown", "Right"});
  window.wait_until("it has popped onto the wall", [&] { return window.flag("/lesson/done"); });
  window.xdotool({"keyup", "Right"});
}

TEST(LessonWindow, RefusesABadLessonOrFlag) {
  const TempDir home;
  const std::string file =
      home.write("mine.json", "{\"satscope_lesson\": 1,\n\"title\": \"T\",\n\"steps\": []}");
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"--lesson", file}, "mine.json: line 3"},
      {{"--lesson", "nothing"}, "shadows"},
      {{"--lesson", "mtv", "--lesson-step", "9"}, "steps 1 to 3"},
      {{"--language", "fr"}, "neither en nor zh"}};
  for (auto [command, says] : cases) {
    command.insert(command.begin(), {"env", "SDL_VIDEODRIVER=offscreen", "XDG_CONFIG_HOME=" + home.path(),
                                     "XDG_STATE_HOME=" + home.path(), satscope_binary(), "--screenshot",
                                     home.path("out.png")});
    const Outcome outcome = run_program(command);
    EXPECT_EQ(outcome.status, 2) << says;
    EXPECT_NE(outcome.err.find(says), std::string::npos) << outcome.err;
  }
}

}  // namespace
}  // namespace sat::test
