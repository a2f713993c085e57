#include "scenes/io/files.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <utility>

#include "scenes/io/input_error.hpp"

namespace sat {
namespace {

class OpenFile {
 public:
  explicit OpenFile(const std::string& path)
      : name_(display_name(path)), descriptor_(path == "-" ? dup(STDIN_FILENO) : open_to_read(path)) {
    if (descriptor_ < 0) fail();
  }
  ~OpenFile() { close(descriptor_); }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;

  // 0 for a pipe.
  std::size_t known_size() const {
    struct stat status{};
    const bool plain = fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode);
    return plain ? static_cast<std::size_t>(std::min<std::uint64_t>(status.st_size, SIZE_MAX)) : 0;
  }

  std::string read_up_to(std::size_t count) const {
    std::string bytes;
    bytes.reserve(std::min(known_size(), count));
    std::array<char, 65536> block{};
    while (bytes.size() < count) {
      const ssize_t got = read(descriptor_, block.data(), std::min(block.size(), count - bytes.size()));
      if (got == 0) break;
      if (got < 0 && errno != EINTR) fail();
      if (got > 0) bytes.append(block.data(), static_cast<std::size_t>(got));
    }
    return bytes;
  }

 private:
  [[noreturn]] void fail() const {
    throw InputError(name_, "", fmt::format("cannot be read: {}", std::strerror(errno)));
  }

  std::string name_;
  int descriptor_;
};

// The paths that abandon_all removes. A command has two files open at most.
std::array<std::atomic<const char*>, 16> open_temporaries;

void swap_temporary(const char* old, const char* now) {
  for (std::atomic<const char*>& slot : open_temporaries)
    if (const char* expected = old; slot.compare_exchange_strong(expected, now)) return;
}

}  // namespace

std::string read_file(const std::string& path, std::size_t limit) {
  const OpenFile file(path);
  if (file.known_size() <= limit) {
    std::string bytes = file.read_up_to(limit);
    if (bytes.size() < limit || file.read_up_to(1).empty()) return bytes;
  }
  throw InputError(display_name(path), "",
                   fmt::format("is larger than the limit of {} MiB", limit / limits::mebibyte));
}

std::string read_file_start(const std::string& path, std::size_t count) {
  return OpenFile(path).read_up_to(count);
}

AtomicFile::~AtomicFile() { discard(); }

void AtomicFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

std::string AtomicFile::name_for_temporary() const {
  static std::atomic<unsigned> serial = 0;
  return fmt::format("{}.satscope-{}-{}.tmp", folder_of(target_), process_id(), serial++);
}

void AtomicFile::set_temporary(std::string path) noexcept {
  swap_temporary(temporary_.c_str(), nullptr);
  temporary_ = std::move(path);
  if (!temporary_.empty()) swap_temporary(nullptr, temporary_.c_str());
}

void AtomicFile::abandon_all() noexcept {
  for (const std::atomic<const char*>& slot : open_temporaries)
    if (const char* path = slot) remove_file(path);
}

void AtomicFile::discard() noexcept {
  if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
  if (!temporary_.empty()) remove_file(temporary_.c_str());
  set_temporary({});
}

void AtomicFile::fail() {
  const int cause = errno;
  discard();
  throw InputError(path_, "", fmt::format("cannot be written: {}", std::strerror(cause)));
}

}  // namespace sat
