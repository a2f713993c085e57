// Tells whether one body went through another between two frames, by poses alone.
#pragma once

#include <optional>
#include <span>

#include "core/geometry/convex.hpp"
#include "core/geometry/pose.hpp"

namespace sat::motion {

// A body's solid pieces in its own frame, and its poses in two frames in a row.
struct BodyPassage {
  std::span<const Convex> pieces;
  Pose from;
  Pose to;
};

// Where the mover's middle crossed the obstacle, if it began clear of it on one side and ended on
// the far side. A bounce and a graze are not crossings, nor is a slow drift through it.
std::optional<Vec2> passed_through(const BodyPassage& mover, const BodyPassage& obstacle);

}  // namespace sat::motion
