// The edges that a shape really has, as opposed to the cuts between its pieces.
#pragma once

#include "core/narrow/pair/piece_tree.hpp"
#include "core/narrow/pair/prepared_pair.hpp"

namespace sat {

class RealOutline {
 public:
  struct Edge {
    Segment ends;
    Vec2 outward{};  // either side, for an edge with no solid behind it
    RingEdge given;
  };

  struct WayOut {
    Vec2 outward{};
    double distance = 0;  // to the core, so a radius is not counted; negative from outside
  };

  // Borrows the shape.
  explicit RealOutline(const PreparedShape& shape);

  WayOut way_out(Vec2 point) const;
  // Whether `direction` is a normal of the real surface at this point of a piece's surface.
  bool faces(Vec2 point, Vec2 direction) const;
  // The edge that runs through the point, if one does.
  std::optional<RingEdge> edge_through(Vec2 point) const;
  std::vector<const Edge*> edges_near(const Aabb& box, double distance) const;

  bool solid() const { return solid_; }
  // Lengths below this are rounding.
  double blur() const { return blur_; }

 private:
  struct Nearest {
    Vec2 point{};
    double distance = 0;
    const Edge* edge = nullptr;
  };

  // Beyond `within` it is only known to be beyond.
  Nearest nearest(Vec2 point, double within = std::numeric_limits<double>::infinity()) const;
  // Whether the point is strictly inside a polygon. Nothing is inside a chain or a round shape's core.
  bool encloses(Vec2 point) const;

  const PreparedShape& shape_;
  std::vector<Edge> edges_;
  PieceTree edge_tree_;
  PieceTree piece_tree_;
  bool solid_;
  // How far rounding may have moved a point: a few hundred times a double's precision here.
  double blur_;
};

}  // namespace sat
