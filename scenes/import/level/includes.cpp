#include "scenes/import/level/includes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/io/files.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/paths.hpp"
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

std::string Includes::peek(const std::string& path, std::size_t count) const {
  return in_memory_ ? in_memory_->at(path).substr(0, count) : read_file_start(path, count);
}

std::vector<std::string> Includes::files_beside(const std::string& file, bool below) const {
  namespace fs = std::filesystem;
  const std::string folder = path_beside(file, "");
  std::vector<std::string> files;
  if (in_memory_) {
    for (const auto& [path, bytes] : *in_memory_)
      if (path.starts_with(folder) && (below || path.find('/', folder.size()) == std::string::npos))
        files.push_back(path);
    return files;
  }
  std::error_code error;
  std::size_t seen = 0;
  for (fs::recursive_directory_iterator at(as_path(folder), fs::directory_options::skip_permission_denied,
                                           error);
       at != fs::end(at); at.increment(error)) {
    if (++seen > limits::project_files)
      throw InputError(file, "",
                       fmt::format("has more files around it than the limit of {}", limits::project_files));
    if (!below || text_of(at->path().filename()).starts_with('.')) at.disable_recursion_pending();
    if (at->is_regular_file(error)) files.push_back(text_of(at->path()));
  }
  std::ranges::sort(files);
  return files;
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
  std::size_t size = std::min(reference.size(), longest_path);
  while (size > 0 && is_continuation(reference[size])) --size;
  reference.resize(size);
  std::replace(reference.begin(), reference.end(), '\\', '/');
  std::error_code ignored;
  const std::filesystem::path path =
      std::filesystem::absolute(as_path(file), ignored).parent_path() / as_path(reference);
  return text_of(path.lexically_normal());
}

}  // namespace sat
