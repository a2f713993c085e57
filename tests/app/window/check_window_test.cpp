// The Check tab, and the user's own answer in the inspector, in the real window.
#include <gtest/gtest.h>

#include <csignal>

#include "scenes/io/files.hpp"
#include "tests/support/window_driver.hpp"

namespace sat::test {
namespace {

void fill_in(WindowDriver& window, const std::string& field, const std::string& text) {
  window.click(field);
  window.key("ctrl+a");
  window.type(text);
}

void await_check_runs(WindowDriver& window, int count) {
  window.wait_until("the check has run", [&] { return window.number("/check/runs") == count; });
}

TEST(CheckWindow, SavesAnAdapterOnlyAfterAskingAndRunsIt) {
  const TempDir folder;
  const std::string path = folder.write("my sat.py", "precious");
  WindowDriver window({"--tab", "Check"});
  window.click("Save adapter…");
  fill_in(window, "File name", path);
  window.key("Return");
  window.pixel_of("Replace");
  EXPECT_EQ(read_file(path), "precious");
  window.click("Replace");
  window.click("Run check");
  await_check_runs(window, 1);
  EXPECT_EQ(window.text("/check/command/0"), "python3");
  EXPECT_TRUE(window.flag("/check/passed")) << window.text("/check");
  EXPECT_TRUE(window.has("/check/notes/0"));  // of all that the sample does not answer
}

TEST(CheckWindow, AsksMovesAndShowsTheRoom) {
  WindowDriver window({"--tab", "Check"});
  window.click("moves");
  window.click("pairs");
  fill_in(window, "Command", "'" + satscope_binary() + "' pair --fault ghost-seam");
  window.key("Return");
  await_check_runs(window, 1);
  EXPECT_EQ(window.text("/check/findings/0"), "ghost-seam");
  window.click("finding 0");
  window.wait_until("the example shows", [&] { return window.text("/check/example") == "0"; });
  EXPECT_NE(window.text("/legend").find("The move that is asked for"), std::string::npos);
}

TEST(CheckWindow, AnExampleLiesOverUnsavedWorkUntilTheFaultIsMended) {
  const TempDir folder;
  const std::string program = "exec '" + satscope_binary() + "' pair";
  const std::string script = folder.write("mine.sh", program + " --fault flipped-normal\n");
  WindowDriver window({"--tab", "Check"});
  window.drag(window.point("/bodies/0/pixel"), window.point("/bodies/0/pixel") - Vec2{40, 0});
  ASSERT_TRUE(window.flag("/unsaved"));
  const std::string bodies = window.text("/bodies");

  fill_in(window, "Command", "sh '" + script + "'");
  window.key("Return");
  await_check_runs(window, 1);
  EXPECT_EQ(window.text("/check/findings/0"), "flipped-normal");
  window.click("finding 0");
  window.wait_until("the example shows", [&] { return window.text("/check/example") == "0"; });
  EXPECT_NE(window.text("/legend").find("Wrong"), std::string::npos);

  folder.write("mine.sh", program + "\n");
  await_check_runs(window, 2);
  EXPECT_TRUE(window.flag("/check/passed"));
  window.wait_until("the scene is back as it was", [&] { return window.text("/bodies") == bodies; });
  EXPECT_EQ(window.text("/check/example"), "null");
  EXPECT_TRUE(window.flag("/unsaved"));
}

TEST(CheckWindow, AnIgnoredFaultBecomesANoteUntilItIsTakenBack) {
  WindowDriver window({"--tab", "Check"});
  window.click("rays");
  window.click("pairs");
  fill_in(window, "Command", "'" + satscope_binary() + "' pair --fault ray-unbounded");
  window.key("Return");
  await_check_runs(window, 1);
  ASSERT_EQ(window.text("/check/findings"), R"(["ray-unbounded"])");
  window.click("finding 0");
  window.wait_until("the example shows", [&] { return window.text("/check/example") == "0"; });
  EXPECT_NE(window.text("/legend").find("Where they stop it"), std::string::npos);

  window.click("Ignore this fault");
  await_check_runs(window, 2);
  EXPECT_TRUE(window.flag("/check/passed"));
  EXPECT_NE(window.text("/check/notes").find("ray-unbounded"), std::string::npos);
  window.click("Stop ignoring ray-unbounded");
  await_check_runs(window, 3);
  EXPECT_FALSE(window.flag("/check/passed"));
}

TEST(CheckWindow, CancelEndsAProgramThatHangs) {
  const TempDir home;
  const std::string pid_file = home.path("pid");
  const std::string script =
      home.write("hang.sh", "echo $$ > \"$1.new\"; mv \"$1.new\" \"$1\"; exec sleep 9999\n");
  WindowDriver window({"--tab", "Check"});
  window.click("What to allow");
  fill_in(window, "Timeout", "9999");
  fill_in(window, "Command", "sh '" + script + "' '" + pid_file + "'");
  window.click("Run check");
  window.wait_until("the program has started", [&] { return path_exists(pid_file); });
  const int pid = std::stoi(read_file(pid_file));
  window.click("Cancel");
  window.wait_until("the program has gone", [&] { return kill(pid, 0) != 0; });
  EXPECT_FALSE(window.flag("/check/running"));
  EXPECT_EQ(window.number("/check/runs"), 0);
}

TEST(CheckWindow, TellsWhyABuildFailed) {
  WindowDriver window({"--tab", "Check"});
  fill_in(window, "Build", "sh -c 'echo 100%s wrong >&2; exit 3'");
  fill_in(window, "Command", "true");
  window.click("Run check");
  await_check_runs(window, 1);
  EXPECT_EQ(window.text("/check/failure"), "The build exited with status 3.\n100%s wrong");
}

TEST(OwnAnswerWindow, ListsTheFaultsThatGiveItAndSwitchesOneOn) {
  WindowDriver window({"fault:flipped-normal", "--tab", "Bug Lab"});
  window.click("Fault on");
  window.click("What did your code answer?");
  window.click("A hit");
  EXPECT_EQ(window.text("/own_answer/mistake"), "none");
  const Vec2 normal = window.point("/inspector/normal");
  fill_in(window, "Normal", std::to_string(-normal.x) + ", " + std::to_string(-normal.y));
  EXPECT_EQ(window.text("/own_answer/mistake"), "wrong-normal");
  window.click("flipped-normal");
  window.click("Switch it on");
  window.wait_until("our engine gives that answer too",
                    [&] { return length(window.point("/inspector/normal") + normal) < 1e-9; });
  window.click("No hit");
  EXPECT_EQ(window.text("/own_answer/mistake"), "missed");
}

}  // namespace
}  // namespace sat::test
