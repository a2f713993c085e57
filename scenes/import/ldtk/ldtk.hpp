// LDtk's projects and level files. ldtk_definitions reads what a project says of its layers, entities and
// tile sets, ldtk_level makes bodies of one level, and ldtk.cpp finds the levels and lays them out.
#pragma once

#include "core/support/sliced.hpp"
#include "scenes/import/level/includes.hpp"
#include "scenes/import/level/level_options.hpp"
#include "scenes/io/file_start.hpp"
#include "scenes/model/scene.hpp"

namespace sat::ldtk {

bool recognises(const FileStart& start);

// In the world's own pixels, with y down. `text` is UTF-8, and its levels are looked for beside `file`.
Sliced<Scene> read(std::string_view text, const std::string& file, const LevelOptions& options,
                   Includes& includes);

}  // namespace sat::ldtk
