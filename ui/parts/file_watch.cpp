#include "ui/parts/file_watch.hpp"

#include <utility>

namespace sat::ui {
namespace {

// A change must hold for two looks, so a saved file is noticed within about half a second.
constexpr std::chrono::milliseconds between_looks{250};

}  // namespace

void FileWatch::watch(const std::vector<std::string>& paths) {
  files_.clear();
  for (const std::string& path : paths) {
    const std::optional<FileStamp> stamp = stamp_of(path);
    files_.push_back({path, stamp, stamp});
  }
}

std::vector<std::string> FileWatch::paths() const {
  std::vector<std::string> paths;
  paths.reserve(files_.size());
  for (const File& file : files_) paths.push_back(file.path);
  return paths;
}

std::vector<std::string> FileWatch::take_changes() {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_look_) return {};
  next_look_ = now + between_looks;
  // An editor may be half way through writing, or may have removed the file before replacing it.
  bool at_rest = true;
  for (File& file : files_) {
    const std::optional<FileStamp> before = std::exchange(file.seen, stamp_of(file.path));
    at_rest = at_rest && before == file.seen;
  }
  std::vector<std::string> changed;
  for (File& file : files_)
    if (at_rest && std::exchange(file.known, file.seen) != file.seen) changed.push_back(file.path);
  return changed;
}

std::vector<std::string> FileWatch::pending_changes() const {
  std::vector<std::string> changed;
  for (const File& file : files_)
    if (stamp_of(file.path) != file.known) changed.push_back(file.path);
  return changed;
}

void FileWatch::forget_change(const std::string& path) {
  for (File& file : files_)
    if (file.path == path) file.known = file.seen = stamp_of(path);
}

}  // namespace sat::ui
