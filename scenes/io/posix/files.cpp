#include "scenes/io/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdio>
#include <utility>

namespace sat {
namespace {

// Unlike realpath, this also follows a link to a file that does not exist yet.
std::string follow_links(std::string path) {
  constexpr int most_links = 40;  // as many as Linux follows
  for (int i = 0; i < most_links; ++i) {
    std::array<char, PATH_MAX> buffer{};
    const ssize_t size = readlink(path.c_str(), buffer.data(), buffer.size());
    if (size <= 0) break;
    const std::string_view target(buffer.data(), static_cast<std::size_t>(size));
    path = target.front() == '/' ? "" : folder_of(path);
    path += target;
  }
  return path;
}

}  // namespace

int open_to_read(const std::string& path) { return open(path.c_str(), O_RDONLY | O_CLOEXEC); }

bool path_exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

bool is_plain_file(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

void remove_file(const char* path) noexcept { unlink(path); }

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
  std::string temporary;
  do {
    temporary = name_for_temporary();
    descriptor_ = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replacing ? 0600 : 0666);
  } while (descriptor_ < 0 && errno == EEXIST);
  if (descriptor_ < 0) fail();
  set_temporary(std::move(temporary));
  if (replacing) {
    // Only root may give a file away, and some file systems have no modes. Neither is worth losing a save.
    [[maybe_unused]] const int owned = fchown(descriptor_, old.st_uid, old.st_gid);
    fchmod(descriptor_, old.st_mode & 0777U);
  }
}

void AtomicFile::commit() {
  if (!temporary_.empty() && fsync(descriptor_) != 0 && errno != EINVAL) fail();
  if (close(std::exchange(descriptor_, -1)) != 0) fail();
  if (!temporary_.empty() && rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  set_temporary({});
}

}  // namespace sat
