#pragma once

#include <optional>
#include <string>
#include <utility>

namespace sat {

// An exclusive lock between processes. The system lets go of it when the process ends, however that happens.
class FileLock {
 public:
  // Makes the file if need be. None, with the reason in errno, if it is held already or cannot be made.
  static std::optional<FileLock> try_to_take(const std::string& path);

  FileLock(FileLock&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  FileLock& operator=(FileLock&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~FileLock();

  // False once it has been moved from.
  bool held() const { return descriptor_ >= 0; }

 private:
  explicit FileLock(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
};

}  // namespace sat
