// Notices when files change on disk.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "scenes/io/files.hpp"

namespace sat::ui {

class FileWatch {
 public:
  // These and no others, as they are now.
  void watch(const std::vector<std::string>& paths);
  std::vector<std::string> paths() const;

  // The files that have changed and come to rest, each once. Cheap enough for every frame.
  std::vector<std::string> take_changes();
  // Those that differ at this moment, at rest or not.
  std::vector<std::string> pending_changes() const;
  void forget_change(const std::string& path);

 private:
  struct File {
    std::string path;
    std::optional<FileStamp> known;
    std::optional<FileStamp> seen;  // at the last look
  };

  std::vector<File> files_;
  std::chrono::steady_clock::time_point next_look_;
};

}  // namespace sat::ui
