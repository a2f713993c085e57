// A recorded body's convex pieces, worked out once for as long as its definition stays the same.
#pragma once

#include <memory>
#include <vector>

#include "core/dynamics/body_def.hpp"
#include "core/geometry/convex.hpp"

namespace sat {

struct Solid {
  struct Part {
    double size = 0;       // the longest side of its bounds
    bool concave = false;  // a chain counts as concave
    bool faulty = false;   // it crosses itself, and has no pieces
  };

  explicit Solid(std::shared_ptr<const BodyDef> body);

  std::shared_ptr<const BodyDef> definition;
  std::vector<Convex> pieces;           // scaled, in the body's frame
  std::vector<std::uint32_t> shape_of;  // for each piece
  std::vector<Part> parts;              // for each shape
  Vec2 centroid{};
  double size = 0;
  double thickness = 0;  // roughly: its area over its size
  bool faulty = false;

  Aabb bounds_at(const Pose& pose) const;
};

// A convex piece where it stands.
struct PosedPiece {
  ConvexView convex;
  Pose pose;

  Aabb bounds() const;
  // How far it extends along a unit direction, measured from `origin`.
  double reach(Vec2 direction, Vec2 origin) const;
  // Its corner, or the two ends of its edge, that lies furthest along a unit direction.
  Segment face(Vec2 direction) const;
};

// How far B must move along a unit direction before its shadow is clear of A's.
double overlap_along(const PosedPiece& a, const PosedPiece& b, Vec2 direction);

}  // namespace sat
