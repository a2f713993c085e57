#include "core/geometry/concave/concave.hpp"

#include <utility>

#include "core/geometry/concave/merge.hpp"
#include "core/geometry/concave/snap.hpp"

namespace sat {
namespace {

// Products of smaller numbers underflow, and orientation() would no longer be exact.
Vec2 without_underflow(Vec2 point) {
  return {std::abs(point.x) < 1e-100 ? 0 : point.x, std::abs(point.y) < 1e-100 ? 0 : point.y};
}

void append_ring_edges(const Ring& ring, std::size_t number, std::vector<DirectedEdge>& edges) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2 from = without_underflow(ring[i]);
    const Vec2 to = without_underflow(ring[(i + 1) % ring.size()]);
    if (from != to) edges.push_back({from, to, {number, i}});
  }
}

}  // namespace

Decomposition decompose_concave(const Polygon& polygon) {
  std::vector<DirectedEdge> edges;
  append_ring_edges(polygon.vertices, 0, edges);
  for (std::size_t i = 0; i < polygon.holes.size(); ++i) append_ring_edges(polygon.holes[i], i + 1, edges);

  Boundary boundary = find_boundary(edges);
  if (boundary.crossing)
    if (const auto snapped = snap_near_touches(edges)) boundary = find_boundary(*snapped);

  Decomposition result{{}, boundary.crossing};
  for (Ring& piece : merge_triangles(boundary.points, triangulate(boundary)))
    result.pieces.push_back(make_convex(std::move(piece)));
  return result;
}

}  // namespace sat
