// The collision shapes of other programs' levels, in the level's own pixels with y down.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scenes/scene.hpp"

namespace sat {

// Both take UTF-8 text, find what it includes beside `file`, and add those paths to `included`.
Scene read_tiled(std::string_view text, const std::string& file, Warnings& warnings,
                 std::vector<std::string>& included);
Scene read_godot(std::string_view text, const std::string& file, Warnings& warnings,
                 std::vector<std::string>& included);

}  // namespace sat
