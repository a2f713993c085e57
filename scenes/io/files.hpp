// Reading and writing files. Failures throw InputError, with the path and the system's reason.
// What needs the operating system is defined in posix/.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "scenes/io/limits.hpp"

namespace sat {

// How messages name a path: "-" is "standard input".
inline std::string display_name(const std::string& path) { return path == "-" ? "standard input" : path; }

// All the bytes of a file, or of standard input for "-". More than `limit` of them are refused.
std::string read_file(const std::string& path, std::size_t limit = limits::file_bytes);
// At most the first `count` bytes.
std::string read_file_start(const std::string& path, std::size_t count);

bool path_exists(const std::string& path);
// Not a folder, a pipe or a device.
bool is_plain_file(const std::string& path);

// Does nothing if it cannot.
void remove_file(const std::string& path);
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
// was. Its permissions are kept, and a symbolic link is written through. "-" is standard output.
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
