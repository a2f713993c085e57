#pragma once

#include "core/geometry/posed_convex.hpp"
#include "render/draw_list.hpp"

namespace sat::render {

// A heavy line along the solid side of a one-way piece, and chevrons that point out of it, the way that
// things may pass. `one_way` is in the piece's frame. The piece needs no normals.
void paint_solid_side(DrawList& list, const PosedConvex& piece, Vec2 one_way, Color color);

}  // namespace sat::render
