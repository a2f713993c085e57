// Reads the scene again when one of its files changes on disk.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "scenes/io/files.hpp"
#include "ui/frame/feature.hpp"

namespace sat {

class Reloader : public Feature {
 public:
  void contribute(Workbench& bench, Contributions& to) override;
  void scene_opened(Workbench& bench) override;
  void update(Workbench& bench) override;
  bool has_banner(const Workbench& /*bench*/) override { return held_back_; }
  void banner(Workbench& bench) override;

 private:
  using Stamps = std::vector<std::optional<FileStamp>>;

  void take_as_read(const Workbench& bench);
  void reload(Workbench& bench);

  std::vector<std::string> files_;
  Stamps read_;  // as of the scene that is showing
  Stamps seen_;  // at the last look
  std::uint64_t saves_ = 0;
  std::chrono::steady_clock::time_point next_look_;
  bool held_back_ = false;  // by unsaved work
  bool reloading_ = false;
};

}  // namespace sat
