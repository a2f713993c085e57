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

struct AdapterRuntime {
  const char* language;
  const char* file;
  const char* build;  // shell commands, run in the file's folder
  const char* run;
};

void PrintTo(const AdapterRuntime& runtime, std::ostream* out) { *out << runtime.language; }

class Adapters : public testing::TestWithParam<AdapterRuntime> {};

TEST_P(Adapters, PassTheCheckAsPrinted) {
  const AdapterRuntime& runtime = GetParam();
  const std::string tool = words_of(std::string(runtime.build) + ' ' + runtime.run)[0];
  if (run_program({"sh", "-c", "command -v " + tool}).status != 0)
    GTEST_SKIP() << tool << " is not installed";
  const TempDir folder;
  folder.write(runtime.file, run_satscope({"adapter", runtime.language}).out);
  const auto in_folder = [&folder](const char* command) {
    return std::vector<std::string>{"sh", "-c", std::string("cd \"$0\"; ") + command, folder.path()};
  };
  ASSERT_EQ(run_program(in_folder(runtime.build)).status, 0);
  const CheckRun run("--count 200 --timeout 60", in_folder(runtime.run));
  EXPECT_EQ(run.outcome.status, 0) << run.outcome.out << run.outcome.err;
  EXPECT_FALSE(run.says("buffers") || run.says("gave no"));
}

INSTANTIATE_TEST_SUITE_P(
    , Adapters,
    testing::Values(AdapterRuntime{"c++", "adapter.cpp", "c++ adapter.cpp -o adapter", "./adapter"},
                    AdapterRuntime{"Python", "adapter.py", "", "python3 adapter.py"},
                    AdapterRuntime{"javascript", "adapter.js", "", "node adapter.js"},
                    AdapterRuntime{"csharp", "adapter.cs", "mcs adapter.cs", "mono adapter.exe"},
                    AdapterRuntime{"lua", "adapter.lua", "", "lua5.4 adapter.lua"},
                    AdapterRuntime{"gdscript", "adapter.gd", "", "godot3-server -s adapter.gd"}));

TEST(AdapterCommand, PrintsTheCaptureHeaderAndRefusesOtherNames) {
  EXPECT_EQ(run_satscope({"adapter", "capture"}).out,
            read_whole_file(source_path("assets/adapters/satscope_capture.h")));
  const Outcome unknown = run_satscope({"adapter", "cobol"});
  EXPECT_EQ(unknown.status, 2);
  EXPECT_NE(unknown.err.find("cpp, python, javascript"), std::string::npos);
}

}  // namespace
}  // namespace sat::test
