#include "scenes/io/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace sat {

std::optional<FileLock> FileLock::try_to_take(const std::string& path) {
  FileLock lock(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (!lock.held() || flock(lock.descriptor_, LOCK_EX | LOCK_NB) != 0) return std::nullopt;
  // Its last owner may have removed the file between our opening and locking it.
  struct stat status{};
  if (fstat(lock.descriptor_, &status) != 0 || status.st_nlink == 0) return std::nullopt;
  return lock;
}

FileLock::~FileLock() {
  if (held()) close(descriptor_);
}

}  // namespace sat
