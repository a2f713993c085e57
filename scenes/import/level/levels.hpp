// The collision shapes of other programs' levels, in the level's own pixels with y down.
#pragma once

#include <string>
#include <string_view>

#include "scenes/import/level/includes.hpp"
#include "scenes/model/scene.hpp"

namespace sat {

// Both take UTF-8 text, and look for what it includes beside `file`.
Scene read_tiled(std::string_view text, const std::string& file, Warnings& warnings, Includes& includes);
Scene read_godot(std::string_view text, const std::string& file, Warnings& warnings, Includes& includes);

}  // namespace sat
