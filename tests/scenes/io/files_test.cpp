#include "scenes/io/files.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include "scenes/io/input_error.hpp"
#include "tests/scenes/refusal.hpp"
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

}  // namespace
}  // namespace sat
