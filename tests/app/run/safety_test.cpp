// What a command must not do to the user's files or terminal.
#include <gtest/gtest.h>

#include "tests/support/process.hpp"

namespace sat::test {
namespace {

TEST(CommandSafety, NoOutputReplacesALevelOrTheInput) {
  const TempDir folder;
  std::filesystem::copy(source_path("tests/data/levels/tiled"), folder.path());
  const std::string tmx = folder.path("map.tmx");
  const std::string tmj = folder.write("map.json", folder.read("map.tmj"));
  const std::string svg = folder.write("shapes.svg", R"(<svg><circle cx="0" cy="0" r="1"/></svg>)");
  const std::string scene = folder.write("scene.json", run_satscope({"convert", "sat-pair", "-"}).out);
  for (const std::vector<std::string>& command :
       std::vector<std::vector<std::string>>{{"run", tmx, "--steps", "1", "--out", tmx},
                                             {"run", "stack", "--steps", "1", "--out", tmx},
                                             {"run", scene, "--steps", "1", "--capture", scene},
                                             {"convert", tmj, tmj},
                                             {"convert", svg, folder.path("./shapes.svg")},
                                             {"repro", scene, "--out", scene}}) {
    const std::string before = read_whole_file(command.back());
    const Outcome outcome = run_satscope(command);
    EXPECT_EQ(outcome.status, 2) << command[0] << " " << command.back();
    EXPECT_NE(outcome.err.find(command.back()), std::string::npos) << outcome.err;
    EXPECT_EQ(read_whole_file(command.back()), before);
  }
  const Outcome again = run_satscope({"run", scene, "--steps", "1", "--out", scene});
  EXPECT_EQ(std::pair(again.status, again.err), std::pair(0, std::string()));
}

TEST(CommandSafety, DroppingCommentsIsWarnedOf) {
  const TempDir folder;
  for (const auto& [text, warns] : {std::pair{R"({"satscope": 1, /* mine */ "bodies": []})", true},
                                    {R"({"satscope": 1, "name": "a\"//b", "bodies": []})", false}}) {
    const std::string path = folder.write("typed.json", text);
    EXPECT_EQ(run_satscope({"convert", path, path}).err.find("has comments") != std::string::npos, warns);
  }
}

// Sends the signal once `ready`, a Python expression, holds. Prints the exit status as a shell would give it.
Outcome signal_satscope(const TempDir& folder, const std::string& name, const std::string& ready,
                        std::vector<std::string> arguments) {
  const std::string script = R"(
import os, signal, subprocess, sys, time
os.chdir(sys.argv[1])
number = getattr(signal, sys.argv[2])
signal.signal(number, signal.SIG_DFL)
child = subprocess.Popen(sys.argv[4:], stdin=subprocess.PIPE)
def catches():
    return int(next(l for l in open(f"/proc/{child.pid}/status") if l.startswith("SigCgt")).split()[1], 16) & 2
def sleeps():
    return open(f"/proc/{child.pid}/stat").read().split()[2] == "S"
while child.poll() is None and not eval(sys.argv[3]):
    time.sleep(0.01)
child.send_signal(number)
status = child.wait()
print(status if status >= 0 else 128 - status, os.listdir())
)";
  arguments.insert(arguments.begin(), {"sh", "-c", R"(ulimit -c 0; exec "$@")", "sh", "python3", "-c", script,
                                       folder.path(), name, ready, satscope_binary()});
  return run_program(arguments);
}

TEST(CommandSafety, ASignalLeavesNoTemporaryFile) {
  for (const auto& [name, status] : {std::pair{"SIGINT", "130"}, {"SIGQUIT", "131"}}) {
    const TempDir folder;
    EXPECT_EQ(signal_satscope(folder, name, "os.listdir()",
                              {"run", "stack", "--steps", "1000000000", "--capture", "out.jsonl"})
                  .out,
              std::string(status) + " []\n");
  }
}

TEST(CommandSafety, InterruptingAWaitForInputIsNoError) {
  const TempDir folder;
  const Outcome outcome = signal_satscope(folder, "SIGINT", "catches() and sleeps()", {"diagnose", "-"});
  EXPECT_EQ(outcome.out, "130 []\n");
  EXPECT_EQ(outcome.err, "");
}

TEST(CommandSafety, ANameCannotDriveTheTerminal) {
  const std::string scene = R"({"satscope": 1, "bodies": [
    {"name": "a\u001b[2J\r\u009b", "shapes": [{"type": "polygon", "vertices": [[0, 0], [1, 0], [1, 0], [0, 1]]}]},
    {"name": "b\u001b]0;x\u0007", "shapes": [{"type": "circle", "center": [0, 0], "radius": 1}]}]})";
  for (const std::vector<std::string>& command :
       std::vector<std::vector<std::string>>{{"explain", "-"},
                                             {"lint", "-"},
                                             {"lint", "-", "--json"},
                                             {"run", "-", "--steps", "2", "--break", "depth"},
                                             {"repro", "-", "--as", "python"}}) {
    const Outcome outcome = run_satscope(command, scene);
    const std::string text = outcome.out + outcome.err;
    EXPECT_NE(text.find("[2J"), std::string::npos) << text;
    EXPECT_EQ(text.find_first_of("\x1b\r\x07\x9b"), std::string::npos) << command[0];
  }
}

}  // namespace
}  // namespace sat::test
