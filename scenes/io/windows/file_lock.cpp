#include "scenes/io/file_lock.hpp"

#include <io.h>

#include <cerrno>

#include "scenes/io/windows/win32.hpp"

namespace sat {

// The lock is having the file open and not sharing it. Its owner may still remove it.
std::optional<FileLock> FileLock::try_to_take(const std::string& path) {
  FileLock lock(win32::descriptor_of(win32::open_file(path, GENERIC_WRITE, FILE_SHARE_DELETE, OPEN_ALWAYS)));
  if (lock.held()) return lock;
  if (errno == EBUSY) errno = EWOULDBLOCK;
  return std::nullopt;
}

FileLock::~FileLock() {
  if (held()) _close(descriptor_);
}

}  // namespace sat
