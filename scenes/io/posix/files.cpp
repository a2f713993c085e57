#include "scenes/io/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <utility>

#include "scenes/io/input_error.hpp"

namespace sat {
namespace {

class OpenFile {
 public:
  explicit OpenFile(const std::string& path)
      : name_(display_name(path)),
        descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) fail();
  }
  ~OpenFile() { close(descriptor_); }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;

  // 0 for a pipe.
  std::size_t known_size() const {
    struct stat status{};
    const bool plain = fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode);
    return plain ? static_cast<std::size_t>(status.st_size) : 0;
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

// With its slash, or empty.
std::string folder_part(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

// Unlike realpath, this also follows a link to a file that does not exist yet.
std::string follow_links(std::string path) {
  constexpr int most_links = 40;  // as many as Linux follows
  for (int i = 0; i < most_links; ++i) {
    std::array<char, PATH_MAX> buffer{};
    const ssize_t size = readlink(path.c_str(), buffer.data(), buffer.size());
    if (size <= 0) break;
    const std::string_view target(buffer.data(), static_cast<std::size_t>(size));
    path = target.front() == '/' ? "" : folder_part(path);
    path += target;
  }
  return path;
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

bool path_exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

bool is_plain_file(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

void remove_file(const std::string& path) { unlink(path.c_str()); }

std::int64_t process_id() { return getpid(); }

std::optional<FileStamp> stamp_of(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileStamp{status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec,
                   static_cast<std::uint64_t>(status.st_size), status.st_ino};
}

AtomicFile::AtomicFile(const std::string& path) : path_(path == "-" ? "standard output" : path) {
  // A quota on file size should be an error to report, as a full disk is, not the end of the process.
  std::signal(SIGXFSZ, SIG_IGN);
  if (path == "-") {
    std::fflush(stdout);
    descriptor_ = dup(STDOUT_FILENO);
    if (descriptor_ < 0) fail();
    return;
  }
  struct stat old{};
  const bool replacing = stat(path.c_str(), &old) == 0;
  if (!replacing && errno != ENOENT) fail();
  if (replacing && !S_ISREG(old.st_mode)) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) fail();
    return;
  }
  if (replacing && access(path.c_str(), W_OK) != 0) fail();

  target_ = follow_links(path);
  static std::atomic<unsigned> serial = 0;
  std::string temporary;
  do {
    temporary = fmt::format("{}.satscope-{}-{}.tmp", folder_part(target_), getpid(), serial++);
    descriptor_ = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replacing ? 0600 : 0666);
  } while (descriptor_ < 0 && errno == EEXIST);
  if (descriptor_ < 0) fail();
  temporary_ = std::move(temporary);
  swap_temporary(nullptr, temporary_.c_str());
  if (replacing) {
    // Only root may give a file away, and some file systems have no modes. Neither is worth losing a save.
    [[maybe_unused]] const int owned = fchown(descriptor_, old.st_uid, old.st_gid);
    fchmod(descriptor_, old.st_mode & 0777U);
  }
}

AtomicFile::~AtomicFile() { discard(); }

void AtomicFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void AtomicFile::commit() {
  if (!temporary_.empty() && fsync(descriptor_) != 0 && errno != EINVAL) fail();
  if (close(std::exchange(descriptor_, -1)) != 0) fail();
  if (!temporary_.empty() && rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  swap_temporary(temporary_.c_str(), nullptr);
  temporary_.clear();
}

void AtomicFile::abandon_all() noexcept {
  for (const std::atomic<const char*>& slot : open_temporaries)
    if (const char* path = slot) unlink(path);
}

void AtomicFile::discard() noexcept {
  if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
  if (!temporary_.empty()) unlink(temporary_.c_str());
  swap_temporary(temporary_.c_str(), nullptr);
  temporary_.clear();
}

void AtomicFile::fail() {
  const int cause = errno;
  discard();
  throw InputError(path_, "", fmt::format("cannot be written: {}", std::strerror(cause)));
}

}  // namespace sat
