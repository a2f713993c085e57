#include "core/narrow/pair/real_outline.hpp"

#include "core/geometry/ring.hpp"
#include "core/geometry/shape_parts.hpp"

namespace sat {
namespace {

void add_path_edges(std::vector<RealOutline::Edge>& edges, const Ring& path, bool closed, std::size_t ring) {
  // A hole has its solid on the outside.
  const double sign = (signed_area(path) >= 0) == (ring == 0) ? 1 : -1;
  for (std::size_t i = 0; i + (closed ? 0 : 1) < path.size(); ++i) {
    const Segment ends{path[i], path[(i + 1) % path.size()]};
    if (ends.a != ends.b)
      edges.push_back({ends, unit_or(right_perp(ends.b - ends.a), {1, 0}) * sign, {ring, i}});
  }
}

std::vector<RealOutline::Edge> real_edges(const PreparedShape& shape) {
  std::vector<RealOutline::Edge> edges;
  const std::vector<const Ring*> rings = rings_of(shape.outline);
  for (std::size_t i = 0; i < rings.size(); ++i)
    add_path_edges(edges, *rings[i], rings_are_closed(shape.outline), i);
  if (rings.empty()) add_path_edges(edges, shape.pieces[0].vertices, false, 0);
  const Vec2 first = shape.pieces[0].vertices[0];
  if (edges.empty()) edges.push_back({{first, first}, {1, 0}, {}});
  return edges;
}

std::vector<Aabb> boxes_of_edges(const std::vector<RealOutline::Edge>& edges) {
  std::vector<Aabb> boxes;
  boxes.reserve(edges.size());
  for (const RealOutline::Edge& edge : edges)
    boxes.push_back(bounds_of_points(std::array{edge.ends.a, edge.ends.b}));
  return boxes;
}

}  // namespace

RealOutline::RealOutline(const PreparedShape& shape)
    : shape_(shape),
      edges_(real_edges(shape)),
      edge_tree_(boxes_of_edges(edges_)),
      piece_tree_(boxes_of_pieces(shape.pieces)),
      solid_(shape.pieces[0].vertices.size() > 2),
      blur_(1e-13 * std::max(length(shape.bounds.min), length(shape.bounds.max))) {}

RealOutline::Nearest RealOutline::nearest(Vec2 point, double within) const {
  Nearest best{{}, std::numeric_limits<double>::infinity(), edges_.data()};
  edge_tree_.search_near({point, point}, within, [&](std::size_t i) {
    const Vec2 on_edge = nearest_on_segment(point, edges_[i].ends.a, edges_[i].ends.b);
    if (length(on_edge - point) < best.distance) best = {on_edge, length(on_edge - point), &edges_[i]};
    return std::min(within, best.distance);
  });
  return best;
}

bool RealOutline::encloses(Vec2 point) const {
  bool covered = false;
  if (solid_)
    piece_tree_.search_near({point, point}, 0, [&](std::size_t i) {
      covered = locate_point(point, shape_.pieces[i].vertices) != PointPlace::outside;
      return covered ? -1.0 : 0.0;
    });
  return covered && nearest(point, blur_).distance > blur_;
}

RealOutline::WayOut RealOutline::way_out(Vec2 point) const {
  const Nearest exit = nearest(point);
  if (exit.distance <= blur_) return {exit.edge->outward, 0};
  const Vec2 toward = (exit.point - point) / exit.distance;
  if (!encloses(point)) return {-toward, -exit.distance};
  // Sunk behind an inner corner, the point touches two walls: take the deeper. Behind the tip of a
  // notch sharper than a right angle, neither wall says much about the way out.
  WayOut best{toward, exit.distance};
  double best_alignment = 0.7;  // just under cos(45 degrees), which a right-angled corner gives
  for (const Edge* edge : edges_near({exit.point, exit.point}, blur_)) {
    const bool meets = edge == exit.edge || edge->ends.a == exit.point || edge->ends.b == exit.point;
    if (!meets || dot(edge->outward, toward) <= best_alignment) continue;
    best_alignment = dot(edge->outward, toward);
    best = {edge->outward, exit.distance * best_alignment};
  }
  return best;
}

// A normal is a direction in which a small ball can touch the point, from outside, and nothing else.
bool RealOutline::faces(Vec2 point, Vec2 direction) const {
  if (!shape_.concave()) return true;
  // Far larger than the blur, and still only 1e-7 of the coordinates.
  const double radius = 1e6 * blur_;
  const Vec2 center = point + direction * radius;
  return nearest(point, blur_).distance <= blur_ && nearest(center).distance >= radius - blur_ &&
         !encloses(center);
}

std::optional<RingEdge> RealOutline::edge_through(Vec2 point) const {
  const Nearest found = nearest(point);
  if (shape_.concave() && found.distance > 1e7 * blur_) return std::nullopt;
  return found.edge->given;
}

std::vector<const RealOutline::Edge*> RealOutline::edges_near(const Aabb& box, double distance) const {
  std::vector<const Edge*> found;
  edge_tree_.search_near(box, distance, [&](std::size_t i) {
    found.push_back(&edges_[i]);
    return distance;
  });
  return found;
}

}  // namespace sat
