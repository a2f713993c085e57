// Layer::cells: the structure of whichever broad phase the world uses.
#pragma once

#include <span>

#include "core/dynamics/body_def.hpp"
#include "render/draw_list.hpp"

namespace sat {
class World;
}

namespace sat::render {

// Also marks where each selected body is filed, and joins it to the bodies whose boxes overlap its own.
// Appends a key to what was drawn to `legend`.
void paint_broad_phase(DrawList& list, const World& world, std::span<const BodyId> selection = {},
                       std::vector<LegendEntry>* legend = nullptr);

}  // namespace sat::render
