// Tiled's maps and worlds, in XML or JSON. tiled_element reads either syntax, tiled_map gathers what bears
// on collision, and tiled_placement makes bodies of it.
#pragma once

#include "core/support/sliced.hpp"
#include "scenes/import/level/includes.hpp"
#include "scenes/import/level/level_options.hpp"
#include "scenes/io/file_start.hpp"
#include "scenes/model/scene.hpp"

namespace sat::tiled {

// Tilesets and templates too, so that read() can say that they are not maps; and objects cut from a map.
bool recognises(const FileStart& start);

// In the map's own pixels, with y down. `text` is UTF-8, and what it includes is looked for beside `file`.
Sliced<Scene> read(std::string_view text, const std::string& file, const LevelOptions& options,
                   Includes& includes);

}  // namespace sat::tiled
