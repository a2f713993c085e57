#include "scenes/io/files.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include "tests/fuzz/targets.hpp"
#include "tests/scenes/files/refusal.hpp"
#include "tests/support/process.hpp"

namespace sat {
namespace {

namespace fs = std::filesystem;

std::ptrdiff_t files_in(const test::TempDir& folder) {
  return std::distance(fs::directory_iterator(folder.path()), {});
}

TEST(AtomicFile, KeepsPermissionsAndWritesThroughLinks) {
  const test::TempDir folder;
  const auto mode = fs::perms::owner_all | fs::perms::group_read;
  fs::permissions(folder.write("real", "old"), mode);
  fs::create_symlink("real", folder.path("link"));
  fs::create_symlink("absent", folder.path("dangling"));
  write_file(folder.path("link"), "new");
  write_file(folder.path("dangling"), "made");
  EXPECT_TRUE(fs::is_symlink(folder.path("link")));
  EXPECT_EQ(folder.read("real"), "new");
  EXPECT_EQ(fs::status(folder.path("real")).permissions(), mode);
  EXPECT_EQ(folder.read("absent"), "made");
  EXPECT_EQ(files_in(folder), 4);
}

TEST(AtomicFile, AFullDiskOrAnAbandonedWriteLeavesTheOldFileAndNoOther) {
  const test::TempDir folder;
  const std::string path = folder.write("out", "old");
  AtomicFile(path).write("abandoned");

  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{100, usual.rlim_max};
  setrlimit(RLIMIT_FSIZE, &small);
  const auto refused =
      test::refuses([&] { write_file(path, std::string(1000, 'x')); }, path + ": cannot be written");
  setrlimit(RLIMIT_FSIZE, &usual);
  EXPECT_TRUE(refused);
  EXPECT_EQ(folder.read("out"), "old");
  EXPECT_EQ(files_in(folder), 1);
  EXPECT_TRUE(test::refuses([&] { write_file(folder.path("no/such/folder"), ""); }, "No such file"));
}

TEST(Load, RefusesWhatIsMissingOrTooLargeWithoutReadingIt) {
  const test::TempDir folder;
  EXPECT_TRUE(test::refuses_source("no-such-scene", "no such file or built-in scene"));
  EXPECT_TRUE(test::refuses_source(folder.path("absent.json"), "absent.json: cannot be read"));
  EXPECT_TRUE(test::refuses_source(folder.path(), "Is a directory"));
  const std::string path = folder.write("huge.json", R"({"satscope": 1, "bodies": [)");
  fs::resize_file(path, limits::file_bytes + 1);
  EXPECT_TRUE(test::refuses_source(path, "huge.json: is larger than the limit of 1024 MiB"));
}

TEST(Load, TellsFormatsByContentBeforeEndings) {
  const std::string circle = R"({"type": "circle", "radius": 1})";
  const std::vector<std::pair<std::string, SourceKind>> cases{
      {R"(/* a */ {"name": "x", "bodies": [], "satscope": 1})", SourceKind::scene},
      {R"({satscope: 1, bodies: [[0, 0], [1, 0], [0, 1]]})", SourceKind::scene},
      {R"({"satscope_capture": 1})", SourceKind::capture},
      {R"({"satscope_lesson": 1, "scenes": {"a": {"satscope": 1}}})", SourceKind::lesson},
      {R"({"id": 1, "a": )" + circle + R"(, "b": )" + circle + "}\n", SourceKind::pairs},
      {R"({"height": 3, "layers": [{"data": [0, 0,)", SourceKind::tiled},
      {"<?xml version=\"1.0\"?>\n<!-- a -->\n<map/>", SourceKind::tiled},
      {"; a\n[gd_scene format=3]", SourceKind::godot},
      {R"({"a": [[0, 0], [1, 0], [0, 1]], "b": [[0, 0], [1, 0], [0, 1]]})", SourceKind::pasted},
      {R"({"type": "Polygon", "coordinates": []})", SourceKind::pasted},
      {"<svg/>", SourceKind::pasted},
  };
  for (const auto& [text, kind] : cases) EXPECT_EQ(kind_of_text(text, "file.json"), kind) << text;
  EXPECT_EQ(kind_of_text("garbage", "LEVEL.TMX"), SourceKind::tiled);
  EXPECT_EQ(kind_of_source("sat-pair"), SourceKind::builtin);
}

// The fuzzers' seeds, and every input with which they found a bug.
TEST(Fuzz, KeptInputsAreReadOrRefused) {
  for (const auto& [name, target] : fuzz::targets) {
    int accepted = 0;
    for (const fs::directory_entry& input :
         fs::directory_iterator(test::source_path("tests/data/fuzz/" + name))) {
      SCOPED_TRACE(input.path().string());
      try {
        target(test::read_whole_file(input.path().string()));
        ++accepted;
      } catch (const InputError& error) {
        EXPECT_FALSE(input.path().filename().string().starts_with("seed-")) << error.what();
      }
    }
    EXPECT_GT(accepted, 0) << name;
  }
}

}  // namespace
}  // namespace sat
