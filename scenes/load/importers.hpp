// The table of level editors whose files can be opened. Each has a folder under scenes/import.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/support/sliced.hpp"
#include "scenes/import/level/includes.hpp"
#include "scenes/import/level/level_options.hpp"
#include "scenes/io/file_start.hpp"
#include "scenes/model/scene.hpp"

namespace sat {

struct Importer {
  std::string_view name;
  // In lower case. They count only for a file whose content no format recognises.
  std::vector<std::string_view> endings;
  bool (*recognises)(const FileStart& start);
  // What it leaves out is in the scene's survey. It borrows all that it is given.
  Sliced<Scene> (*read)(std::string_view text, const std::string& file, const LevelOptions& options,
                        Includes& includes);
  // For an editor that also has a binary format. It sees every file's bytes, before they are decoded.
  void (*refuse_binary)(std::string_view bytes, const std::string& file) = nullptr;
};

// In the order in which they are tried.
std::span<const Importer> importers();

}  // namespace sat
