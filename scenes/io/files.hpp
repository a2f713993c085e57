// Reading and writing files. Failures throw InputError, with the path and the system's reason.
// What needs the operating system is defined in posix/ and windows/. Paths are UTF-8 everywhere.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "scenes/io/limits.hpp"

namespace sat {

// How messages name a path: "-" is "standard input", and a link goes without the scene that it holds.
inline std::string display_name(const std::string& path) {
  return path == "-" ? "standard input" : path.substr(0, path.find("#satscope"));
}

#ifdef _WIN32
inline constexpr std::string_view path_separators = "/\\";
#else
inline constexpr std::string_view path_separators = "/";
#endif

// With its last separator, or empty.
inline std::string folder_of(std::string_view path) {
  return std::string(path.substr(0, path.find_last_of(path_separators) + 1));
}
inline std::string file_name_of(std::string_view path) {
  return std::string(path.substr(path.find_last_of(path_separators) + 1));
}

// Without what some system forbids in one. On Windows "fault:winding" would be a hidden stream of "fault".
inline std::string as_file_name(std::string name) {
  for (char& c : name)
    if (std::string_view("/\\:*?\"<>|").find(c) != std::string_view::npos) c = '-';
  return name;
}

// A descriptor, or -1 with the reason in errno.
int open_to_read(const std::string& path);

// All the bytes of a file, or of standard input for "-". More than `limit` of them are refused.
std::string read_file(const std::string& path, std::size_t limit = limits::file_bytes);
// At most the first `count` bytes.
std::string read_file_start(const std::string& path, std::size_t count);

bool path_exists(const std::string& path);
// Not a folder, a pipe or a device.
bool is_plain_file(const std::string& path);

// Does nothing if it cannot.
void remove_file(const char* path) noexcept;
inline void remove_file(const std::string& path) { remove_file(path.c_str()); }
// For names that no other running program picks.
std::int64_t process_id();

// Differs after the file is written or replaced.
struct FileStamp {
  std::int64_t modified_ns = 0;
  std::uint64_t size = 0;
  std::uint64_t inode = 0;
  bool operator==(const FileStamp&) const = default;
};
std::optional<FileStamp> stamp_of(const std::string& path);

// Replaces a file all at once, on commit. Until then, and after any failure, the old file stays as it
// was. A symbolic link is written through. Its permissions are kept, except on Windows, where it takes its
// folder's. "-" is standard output.
class AtomicFile {
 public:
  explicit AtomicFile(const std::string& path);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  // Unbuffered: give it large pieces.
  void write(std::string_view bytes);
  void commit();

  // Removes the temporary files of all that are open. For a signal handler, as the program ends.
  static void abandon_all() noexcept;

 private:
  std::string name_for_temporary() const;
  void set_temporary(std::string path) noexcept;
  void discard() noexcept;
  [[noreturn]] void fail();

  std::string path_;
  std::string target_;     // with links followed
  std::string temporary_;  // empty for a pipe or a device, which is written in place
  int descriptor_ = -1;
};

inline void write_file(const std::string& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace sat
