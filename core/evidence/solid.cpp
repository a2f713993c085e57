#include "core/evidence/solid.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/geometry/decomposition/pieces.hpp"

namespace sat {

Solid::Solid(std::shared_ptr<const BodyDef> body) : definition(std::move(body)) {
  for (const ShapeDef& shape : definition->shapes) {
    const Shape scaled = transformed(shape.shape, {{}, 0, definition->scale});
    Decomposition decomposition = decompose(scaled);
    shape_of.insert(shape_of.end(), decomposition.pieces.size(), static_cast<std::uint32_t>(parts.size()));
    parts.push_back({decomposition.pieces.empty() ? 0 : bounds_of(scaled).longest_side(),
                     decomposition.concave(), decomposition.crossing.has_value()});
    self_intersecting = self_intersecting || parts.back().self_intersecting;
    for (Convex& piece : decomposition.pieces) pieces.push_back(std::move(piece));
  }
  if (pieces.empty()) return;
  const AreaMoments moments = moments_of(pieces);
  centroid = moments.centroid;
  size = bounds_at({}).longest_side();
  thickness = size > 0 ? moments.area / size : 0;
}

Shape shape_of_piece(const Convex& piece) {
  const Ring& vertices = piece.vertices;
  if (vertices.size() > 2) return Polygon{vertices, {}};
  if (vertices.size() == 1) return Circle{vertices[0], piece.radius};
  return piece.radius > 0 ? Shape{Capsule{vertices[0], vertices[1], piece.radius}}
                          : Segment{vertices[0], vertices[1]};
}

Aabb Solid::bounds_at(const Pose& pose) const {
  Aabb bounds;
  for (const Convex& piece : pieces) bounds.include(PosedConvex{piece.view(), pose}.bounds());
  return bounds;
}

}  // namespace sat
