#pragma once

#include "core/support/sliced.hpp"
#include "scenes/import/ldtk/ldtk_definitions.hpp"
#include "scenes/import/level/level_builder.hpp"

namespace sat::ldtk {

struct LevelPlace {
  std::string name;
  Vec2 origin{};
  Filter filter;  // which keeps it from the levels above and below it
};

// A body for each IntGrid cell and each entity of `layers`, which is a level's "layerInstances".
Sliced<> place_layers(json::Value layers, const LevelPlace& place, const Definitions& definitions,
                      LevelBuilder& level);

}  // namespace sat::ldtk
