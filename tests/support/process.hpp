// Scratch folders and child processes for tests.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace sat::test {

// Debian 13 has no package of it.
#if __has_include(<chipmunk/chipmunk.h>)
inline constexpr bool has_chipmunk = true;
#else
inline constexpr bool has_chipmunk = false;
#endif

// A fresh folder, removed with its contents on destruction.
class TempDir {
 public:
  TempDir();
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  std::string path(std::string_view name = "") const { return (root_ / name).string(); }
  // Writes a file, and any folders above it. Returns its path.
  std::string write(std::string_view name, std::string_view content) const;
  std::string read(std::string_view name) const;

 private:
  std::filesystem::path root_;
};

struct Outcome {
  int status = 0;  // 128 plus the signal's number for a process that was killed
  std::string out;
  std::string err;
};

Outcome run_program(const std::vector<std::string>& command, std::string_view input = "");
Outcome run_satscope(std::vector<std::string> arguments, std::string_view input = "");

std::string satscope_binary();
// A path in the repository, such as "tests/data/pairs.jsonl".
std::string source_path(std::string_view relative);
std::string read_whole_file(const std::string& path);

}  // namespace sat::test
