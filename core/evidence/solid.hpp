// A recorded body's convex pieces, worked out once for as long as its definition stays the same.
#pragma once

#include <memory>
#include <vector>

#include "core/dynamics/body_def.hpp"
#include "core/geometry/posed_convex.hpp"

namespace sat {

struct Solid {
  struct Part {
    double size = 0;                 // the longest side of its bounds
    bool concave = false;            // a chain counts as concave
    bool self_intersecting = false;  // it crosses itself, and has no pieces
  };

  explicit Solid(std::shared_ptr<const BodyDef> body);

  std::shared_ptr<const BodyDef> definition;
  std::vector<Convex> pieces;           // scaled, in the body's frame
  std::vector<std::uint32_t> shape_of;  // for each piece
  std::vector<Part> parts;              // for each shape
  Vec2 centroid{};
  double size = 0;
  double thickness = 0;  // roughly: its area over its size
  bool self_intersecting = false;

  Aabb bounds_at(const Pose& pose) const;
};

// A convex piece as a shape of its own.
Shape shape_of_piece(const Convex& piece);

}  // namespace sat
