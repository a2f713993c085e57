#include "scenes/import/level/includes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "scenes/io/files.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/text.hpp"

namespace sat {

bool Includes::exists(const std::string& path) const {
  // A pipe or a device could keep a reader waiting for ever.
  return in_memory_ ? in_memory_->contains(path) : is_plain_file(path);
}

std::optional<std::string> Includes::read(const std::string& path, const std::string& level) {
  paths_.insert(path);
  if (paths_.size() > limits::included_files)
    throw InputError(level, "",
                     fmt::format("includes more files than the limit of {}", limits::included_files));
  if (!exists(path)) return std::nullopt;
  std::string bytes = in_memory_ ? in_memory_->at(path) : read_file(path, limits::level_bytes);
  count(bytes.size(), level);
  return decode_text(std::move(bytes), path);
}

void Includes::count(std::size_t bytes, const std::string& level) {
  bytes_ += bytes;
  if (bytes_ > limits::level_bytes)
    throw InputError(level, "",
                     fmt::format("is larger, with the files that it includes, than the limit of {} MiB",
                                 limits::level_bytes / limits::mebibyte));
}

std::string path_beside(const std::string& file, std::string reference) {
  constexpr std::size_t longest_path = 4096;  // Linux's PATH_MAX: no longer path names a file
  reference.resize(std::min(reference.size(), longest_path));
  std::replace(reference.begin(), reference.end(), '\\', '/');
  std::error_code ignored;
  const std::filesystem::path path = std::filesystem::absolute(file, ignored).parent_path() / reference;
  return path.lexically_normal().string();
}

}  // namespace sat
