// Godot 3's and 4's scenes and resources. godot_file parses the text, godot_project expands instances into
// one tree of nodes, and godot.cpp and godot_tile_map make bodies of them.
#pragma once

#include "core/support/sliced.hpp"
#include "scenes/import/level/includes.hpp"
#include "scenes/import/level/level_options.hpp"
#include "scenes/io/file_start.hpp"
#include "scenes/model/scene.hpp"

namespace sat::godot {

bool recognises(const FileStart& start);

// Throws InputError, with advice, for the bytes of a .scn or .res file.
void refuse_binary(std::string_view bytes, const std::string& file);

// In the scene's own pixels, with y down. `text` is UTF-8, and what it includes is looked for from `file`.
Sliced<Scene> read(std::string_view text, const std::string& file, const LevelOptions& options,
                   Includes& includes);

}  // namespace sat::godot
