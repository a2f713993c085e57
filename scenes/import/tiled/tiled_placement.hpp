#pragma once

#include "core/support/sliced.hpp"
#include "scenes/import/level/level_builder.hpp"
#include "scenes/import/tiled/tiled_map.hpp"

namespace sat::tiled {

// Adds the map's shapes where the editor draws them. `name` starts its bodies' names, and may be empty.
Sliced<> place_map(const Map& map, std::string_view name, Vec2 origin, LevelBuilder& level);

}  // namespace sat::tiled
