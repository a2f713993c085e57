#include <fstream>
#include <thread>

#include "tests/app/check/check_run.hpp"

namespace sat::test {
namespace {

CheckRun check_unruly(const std::string& way, const std::string& flags = "") {
  return {"--count 110 " + flags, python_program("unruly.py", way)};
}

// A process that has been killed may wait a while for its parent to collect it.
bool process_ends(const std::string& pid) {
  for (int tries = 0; tries < 500; ++tries) {
    std::string status;
    if (!std::getline(std::ifstream("/proc/" + pid + "/stat"), status) ||
        status.find(") Z") != std::string::npos)
      return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

TEST(UnrulyProgram, AHangShowsTheInputAndTheRunGoesOn) {
  const CheckRun run = check_unruly("hangs-on-segments", "--timeout 2");
  ASSERT_EQ(run.names(), words_of("?hang"));
  EXPECT_EQ(run.report["findings"][0]["example"]["a"]["type"], "segment");
  EXPECT_TRUE(run.says("No answer came in 2 s"));
  EXPECT_GT(run.report["answered"], 80);
}

TEST(UnrulyProgram, ACrashShowsItsLastWords) {
  const CheckRun run = check_unruly("crashes-on-capsules");
  ASSERT_EQ(run.names(), words_of("?crash"));
  EXPECT_TRUE(run.says("exited with status 1") && run.says("what is a capsule?") &&
              run.says("The input was"));
  EXPECT_GT(run.report["answered"], 80);
  EXPECT_TRUE(CheckRun("", {"sh", "-c", "kill -SEGV $$"}).says("killed by signal 11"));
}

TEST(UnrulyProgram, BufferedOutputIsCheckedInBatches) {
  const CheckRun run = check_unruly("buffers", "--timeout 2");
  EXPECT_EQ(run.outcome.status, 0);
  EXPECT_TRUE(run.says("buffers its output"));
  EXPECT_EQ(run.report["not_asked"], 0);
}

TEST(UnrulyProgram, NoiseIsNotedAndIgnored) {
  const CheckRun run = check_unruly("chatters");
  EXPECT_EQ(run.outcome.status, 0);
  EXPECT_TRUE(run.says("ignored as noise") && run.says("café"));
  EXPECT_EQ(CheckRun("--timeout 0.05", {"yes"}).names(), words_of("?hang"));
}

TEST(UnrulyProgram, BadAnswersAreFindings) {
  EXPECT_EQ(check_unruly("nan").names(), words_of("?not-a-number"));
  EXPECT_EQ(check_unruly("prints-a-dict").names(), words_of("?malformed"));
  EXPECT_TRUE(check_unruly("errors").says("out of cheese"));
}

TEST(UnrulyProgram, TestingNothingIsNoPass) {
  EXPECT_EQ(check_unruly("skips").outcome.status, 2);
  const CheckRun missing("", {"no-such-program"});
  EXPECT_EQ(missing.outcome.status, 2);
  EXPECT_NE(missing.outcome.err.find("cannot start \"no-such-program\""), std::string::npos);
}

TEST(UnrulyProgram, NoChildIsLeftBehind) {
  for (const auto& [way, status] : {std::pair{"spawns", 0}, {"spawns-and-interrupts", 130}}) {
    const TempDir folder;
    const std::string kept = folder.write("kept.jsonl", "before");
    EXPECT_EQ(check_unruly(way + (' ' + folder.path("pids")), "--save " + kept).outcome.status, status);
    EXPECT_EQ(folder.read("kept.jsonl"), status == 0 ? "" : "before");
    const std::vector<std::string> pids = words_of(folder.read("pids"));
    ASSERT_EQ(pids.size(), 2U);
    for (const std::string& pid : pids) EXPECT_TRUE(process_ends(pid)) << way;
  }
}

}  // namespace
}  // namespace sat::test
