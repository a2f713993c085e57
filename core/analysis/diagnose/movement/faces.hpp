// The faces of the scenery that stand across a body's way, whether it has reached them or gone past them.
#pragma once

#include "core/analysis/diagnose/movement/stride.hpp"

namespace sat::diagnose::movement {

struct Face {
  const Neighbour* owner = nullptr;
  Vec2 normal{};
  double gap = 0;  // along the normal, at the end of the stride; negative once the body is past it
};

struct FacesAhead {
  std::optional<Face> exposed;  // the nearest, on either side of the body's leading edge
  std::optional<Face> buried;   // one that the leading edge is flush with, and that a neighbour covers
};

// `heading` is a unit vector.
FacesAhead faces_ahead(const Stride& stride, Vec2 heading);

}  // namespace sat::diagnose::movement
