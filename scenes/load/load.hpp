// The one way in for scenes, whatever their format. Everything here throws InputError.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/support/sliced.hpp"
#include "scenes/formats/link/link.hpp"
#include "scenes/import/level/level_options.hpp"
#include "scenes/load/source_kind.hpp"
#include "scenes/model/scene.hpp"

namespace sat {

struct LoadedScene {
  Scene scene;
  SourceKind kind = SourceKind::scene;
  // Every file that was read or looked for, the named one first: those to watch for changes.
  std::vector<std::string> files;
};

// `source` is a file, "-" for standard input, or a built-in scene's name. A pair file loads as its
// first pair, and a capture as its first frame; a lesson is refused.
// What a level leaves out is added to the warnings, the weightiest first.
LoadedScene load_source(const std::string& source, Warnings& warnings, const LevelOptions& options = {});
Sliced<LoadedScene> loading_source(std::string source, Warnings& warnings, LevelOptions options);
Scene load_scene(const std::string& source, Warnings& warnings, const LevelOptions& options = {});

// For text in memory, in any encoding. `file` names it in messages, and includes are found beside it.
LoadedScene load_text(std::string text, const std::string& file, Warnings& warnings,
                      const LevelOptions& options = {});

// What load_source would take `source` for. Reads only the start of a file. Not for "-".
SourceKind kind_of_source(const std::string& source);

// The scene that it holds or names. Throws InputError if there is none.
Scene linked_scene(link::Link link);

}  // namespace sat
