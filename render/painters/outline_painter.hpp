#pragma once

#include "core/dynamics/world.hpp"
#include "render/draw_list.hpp"

namespace sat::render {

// The bodies that can move, with no fill: to lay one world over another.
void paint_moving_outlines(DrawList& list, const World& world, Color color);

}  // namespace sat::render
