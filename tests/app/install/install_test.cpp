// Installs from the build that is already there, into scratch folders.
#include <gmock/gmock.h>

#include <filesystem>
#include <sstream>

#include "tests/support/process.hpp"

namespace sat::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

std::string build_folder() { return fs::path(satscope_binary()).parent_path(); }

std::string output_of(const std::vector<std::string>& command) {
  const Outcome outcome = run_program(command);
  EXPECT_EQ(outcome.status, 0) << command[0] << ":\n" << outcome.out << outcome.err;
  return outcome.out;
}

// Naming the component keeps the manifest of a real installation from being overwritten.
void install_into(const std::string& prefix) {
  output_of({"cmake", "--install", build_folder(), "--prefix", prefix, "--strip", "--component", "satscope"});
}

// The checkout cannot be deleted under a test. But the program cannot find it either: no installed file
// holds its path, other than as a source file's name in a message.
void expect_no_path_to_the_checkout(const std::string& prefix) {
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(prefix)) {
    if (!entry.is_regular_file() || entry.path().extension() == ".md") continue;
    const std::string bytes = read_whole_file(entry.path());
    for (const std::string& folder : {fs::path(source_path("x")).parent_path().string(), build_folder()})
      for (std::size_t at = bytes.find(folder); at != std::string::npos; at = bytes.find(folder, at + 1)) {
        const std::string_view path = bytes.c_str() + at;
        const bool whole_path =
            at == 0 || std::string_view("\0\":; \n", 6).find(bytes[at - 1]) != std::string_view::npos;
        EXPECT_TRUE(!whole_path || path.ends_with("pp") || path.ends_with(".h"))
            << entry.path() << ": " << path.substr(0, 200);
      }
  }
}

void expect_it_runs_alone(const std::string& prefix, const TempDir& elsewhere) {
  expect_no_path_to_the_checkout(prefix);
  const auto run = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"env", "-i", "-C", elsewhere.path(), "HOME=" + elsewhere.path(),
                                         "SDL_VIDEODRIVER=offscreen", prefix + "/bin/satscope"});
    return output_of(arguments);
  };
  EXPECT_THAT(run({"run", "stack", "--steps", "2", "--json"}), HasSubstr("\"hash\""));
  EXPECT_EQ(run({"list", "--json"}), run_satscope({"list", "--json"}).out);
  EXPECT_EQ(run({"adapter", "capture"}), read_whole_file(prefix + "/include/satscope_capture.h"));
  run({"--screenshot", "window.png", "--frames", "1"});
  EXPECT_THAT(elsewhere.read("window.png"), testing::StartsWith("\x89PNG"));
}

TEST(Install, TheProgramRunsFromAnyFolderAndAGameBuildsAgainstTheLibrary) {
  const TempDir dir;
  install_into(dir.path("first place"));
  const std::string prefix = dir.path("moved");
  fs::rename(dir.path("first place"), prefix);
  expect_it_runs_alone(prefix, dir);

  output_of({"cmake", "-G", "Ninja", "-S", prefix + "/share/doc/satscope/example-game", "-B",
             dir.path("game"), "-DCMAKE_PREFIX_PATH=" + prefix});
  output_of({"cmake", "--build", dir.path("game")});
  const std::string played = output_of({dir.path("game/example_game")});
  EXPECT_THAT(played, HasSubstr("Jumped"));
  EXPECT_THAT(played, HasSubstr("Collected the coin"));
  const std::string libraries = output_of({"ldd", dir.path("game/example_game")});
  EXPECT_THAT(libraries, HasSubstr(prefix));
  for (const char* graphics : {"libSDL", "libGL", "libepoxy"})
    EXPECT_THAT(libraries, testing::Not(HasSubstr(graphics)));
}

TEST(Install, TheDebianPackageIsWhole) {
  if (!fs::exists("/etc/debian_version")) GTEST_SKIP() << "it takes Debian's tools to find the dependencies";
  const TempDir dir;
  output_of({"cpack", "--config", build_folder() + "/CPackConfig.cmake", "-B", dir.path(), "-D",
             "CPACK_DEBIAN_FILE_NAME=satscope.deb"});
  const std::string depends = output_of({"dpkg-deb", "--field", dir.path("satscope.deb"), "Depends"});
  for (const char* package : {"libsdl2", "libepoxy0", "libhwy1", "libstdc++6", "libgl1"})
    EXPECT_THAT(depends, HasSubstr(package));
  EXPECT_THAT(depends, testing::Not(HasSubstr("-dev")));

  output_of({"dpkg-deb", "--extract", dir.path("satscope.deb"), dir.path("root")});
  EXPECT_THAT(dir.read("root/usr/share/applications/satscope.desktop"), HasSubstr("\nIcon=satscope\n"));
  EXPECT_THAT(dir.read("root/usr/share/icons/hicolor/scalable/apps/satscope.svg"), HasSubstr("<svg"));
  EXPECT_THAT(dir.read("root/usr/share/man/man1/satscope.1"), HasSubstr(".TH SATSCOPE 1"));
  EXPECT_THAT(dir.read("root/usr/share/doc/satscope/copyright"), HasSubstr("MIT"));
  expect_it_runs_alone(dir.path("root/usr"), dir);
}

TEST(Install, ACloneLacksNothingThatTheBuildReads) {
  if (!fs::exists(source_path(".git"))) GTEST_SKIP() << "this is not a git checkout";
  EXPECT_EQ(output_of({"git", "-c", "safe.directory=*", "-C", source_path(""), "ls-files", "--others",
                       "--ignored", "--exclude-standard", "app", "assets", "core", "render", "scenes", "ui"}),
            "");
}

TEST(Install, TheManPageHasEveryCommand) {
  const std::string page = read_whole_file(source_path("app/install/satscope.1.in"));
  const std::string help = run_satscope({"--help"}).out;
  std::istringstream lines(help.substr(help.find("Subcommands:")));
  int commands = 0;
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("  ") || line.size() < 3 || line[2] == ' ') continue;
    EXPECT_THAT(page, HasSubstr("\n\\fB" + line.substr(2, line.find(' ', 2) - 2) + "\\fR"));
    ++commands;
  }
  EXPECT_GE(commands, 10);
}

}  // namespace
}  // namespace sat::test
