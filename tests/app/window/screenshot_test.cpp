// The window's command, with no display.
#include <gtest/gtest.h>

#include "tests/support/process.hpp"

namespace sat::test {
namespace {

Outcome run_without_display(const TempDir& home, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(),
                   {"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "SDL_VIDEODRIVER",
                    "XDG_RUNTIME_DIR=" + home.path(), "XDG_CONFIG_HOME=" + home.path(),
                    "XDG_STATE_HOME=" + home.path(), satscope_binary()});
  return run_program(arguments);
}

TEST(WindowCommand, SavesAPictureAfterTheGivenSteps) {
  const TempDir home;
  const Outcome outcome =
      run_without_display(home, {"stack", "--screenshot", home.path("out.png"), "--frames", "7", "--size",
                                 "800x600", "--substeps", "9", "--report-state", home.path("state.json")});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(home.read("out.png").substr(12, 12), std::string("IHDR\0\0\x03\x20\0\0\x02\x58", 12));
  EXPECT_NE(home.read("state.json").find(R"("step": 7,)"), std::string::npos);
  EXPECT_NE(home.read("state.json").find(R"("substeps": 9)"), std::string::npos);
}

TEST(WindowCommand, SaysWhatToDoWithNoDisplay) {
  const TempDir home;
  const Outcome outcome = run_without_display(home, {});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_NE(outcome.err.find("xvfb-run"), std::string::npos) << outcome.err;
}

TEST(WindowCommand, RefusesBadInputBeforeOpening) {
  const TempDir home;
  const std::string file = home.write("new.json", R"({"satscope": 99, "bodies": []})");
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{file}, "new.json"},
      {{"no-such-scene"}, "no-such-scene"},
      {{"--size", "12"}, "--size"},
      {{"--cell-size", "-1"}, "--cell-size"},
      {{"--tab", "Nowhere"}, "Nowhere"}};
  for (auto [arguments, named] : cases) {
    arguments.insert(arguments.end(), {"--screenshot", home.path("out.png")});
    const Outcome outcome = run_without_display(home, arguments);
    EXPECT_EQ(outcome.status, 2) << named;
    EXPECT_NE(outcome.err.find(named), std::string::npos) << outcome.err;
  }
  EXPECT_FALSE(std::filesystem::exists(home.path("out.png")));
}

}  // namespace
}  // namespace sat::test
