#include "core/geometry/decomposition/concave.hpp"

#include <utility>

#include "core/geometry/decomposition/merge.hpp"
#include "core/geometry/decomposition/snap.hpp"
#include "core/geometry/ring.hpp"

namespace sat::decomposition {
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

// Whether two edges of a ring cross so far from all their ends that no rounding could be to blame.
bool beyond_doubt(const Crossing& crossing, const Polygon& polygon) {
  if (crossing.kind != Crossing::Kind::edges_cross || crossing.first.ring != crossing.second.ring)
    return false;
  const auto ends = [&](RingEdge edge) {
    const Ring& ring = edge.ring == 0 ? polygon.vertices : polygon.holes[edge.ring - 1];
    return std::pair{ring[edge.edge], ring[(edge.edge + 1) % ring.size()]};
  };
  const Aabb bounds = bounds_of_points(polygon.vertices);
  const auto clear = [doubt = 1e-13 * (length(bounds.min) + length(bounds.max))](Vec2 point, Vec2 from,
                                                                                 Vec2 to) {
    return length(point - nearest_on_segment(point, from, to)) > doubt;
  };
  const auto [a, b] = ends(crossing.first);
  const auto [c, d] = ends(crossing.second);
  return clear(a, c, d) && clear(b, c, d) && clear(c, a, b) && clear(d, a, b);
}

}  // namespace

Decomposition decompose_concave(const Polygon& polygon) {
  std::vector<DirectedEdge> edges;
  append_ring_edges(polygon.vertices, 0, edges);
  for (std::size_t i = 0; i < polygon.holes.size(); ++i) append_ring_edges(polygon.holes[i], i + 1, edges);

  Boundary boundary = find_boundary(edges);
  if (boundary.crossing && !beyond_doubt(*boundary.crossing, polygon))
    if (const auto snapped = snap_near_touches(edges)) boundary = find_boundary(*snapped);

  Decomposition result{{}, boundary.crossing};
  for (Ring& piece : merge_triangles(boundary.points, triangulate(boundary)))
    result.pieces.push_back(make_convex(std::move(piece)));
  return result;
}

}  // namespace sat::decomposition
