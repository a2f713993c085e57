// Whether a normal comes from an edge or a corner that a neighbouring piece covers.
#pragma once

#include <optional>

#include "core/analysis/diagnose/frames/frame_geometry.hpp"

namespace sat::diagnose {

struct Burial {
  // 1 for a normal that points straight into the neighbour, and near 0 for one that nearly clears it.
  double lean = 0;
  PieceRef cover;
};

// Of the part of piece A that would push B along `normal`. A neighbour is another piece of A's body,
// or a solid piece of scenery that B can meet.
std::optional<Burial> burial_of(const FrameGeometry& geometry, const Touch& touch, Vec2 normal);

// Whether either piece's side of the true contact is buried, so that an engine may drop or bend it.
bool is_at_seam(const FrameGeometry& geometry, const Touch& touch);

// Whether `normal` would trip B, which is free to move, on scenery A that has no step there.
bool is_ghost_normal(const FrameGeometry& geometry, const Touch& touch, Vec2 normal);

}  // namespace sat::diagnose
