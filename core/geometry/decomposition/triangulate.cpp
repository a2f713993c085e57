// The triangulation of monotone polygons, done for the whole solid at once. Where the sweep line
// cuts the solid, the part already tiled ends in a bulge of vertices. Each new vertex sees the tip of
// that bulge, and makes a triangle with every edge of it that faces the vertex.
#include "core/geometry/decomposition/triangulate.hpp"

#include <algorithm>
#include <utility>

namespace sat::decomposition {
namespace {

// The two sides of a bulge. Each runs from the left end of a boundary edge to the tip.
struct Bulge {
  std::vector<SweepVertex> lower;
  std::vector<SweepVertex> upper;
};

struct FloorEdge {
  SweepVertex left = 0;
  SweepVertex right = 0;
  bool solid_above = false;
  Bulge bulge;  // of that solid
};

// Two edges in a straight line become one, unless a third meets them there.
std::vector<FloorEdge> joined_edges(const Boundary& boundary) {
  const std::vector<Vec2>& points = boundary.points;
  std::vector<int> degree(points.size());
  for (const BoundaryEdge& edge : boundary.edges) {
    ++degree[edge.left];
    ++degree[edge.right];
  }
  constexpr std::size_t none = SIZE_MAX;
  std::vector<std::size_t> ending_at(points.size(), none);
  std::vector<FloorEdge> joined;
  for (const BoundaryEdge& edge : boundary.edges) {  // the sweep left them sorted by their right ends
    std::size_t index = degree[edge.left] == 2 ? ending_at[edge.left] : none;
    if (index == none ||
        orientation(points[joined[index].left], points[edge.left], points[edge.right]) != 0) {
      index = joined.size();
      joined.push_back({edge.left, edge.right, edge.solid_above, {}});
    }
    joined[index].right = edge.right;
    ending_at[edge.right] = index;
  }
  return joined;
}

class TriangleSweep {
 public:
  explicit TriangleSweep(const Boundary& boundary)
      : points_(boundary.points), edges_(joined_edges(boundary)), line_(BottomUp<FloorEdge>{points_}) {
    std::sort(edges_.begin(), edges_.end(), [this](const FloorEdge& a, const FloorEdge& b) {
      return a.left != b.left ? a.left < b.left : line_.key_comp()(&a, &b);
    });
  }

  std::vector<SweepTriangle> run() && {
    std::vector<bool> used(points_.size());
    for (const FloorEdge& edge : edges_) used[edge.left] = used[edge.right] = true;
    for (SweepVertex vertex = 0; vertex < points_.size(); ++vertex)
      if (used[vertex]) visit(vertex);
    return std::move(triangles_);
  }

 private:
  void visit(SweepVertex vertex) {
    const auto [first, after] = line_.equal_range(points_[vertex]);
    FloorEdge* const floor = first == line_.begin() ? nullptr : *std::prev(first);

    // Every stretch of solid that reaches the vertex takes it as its tip. Only the lower side of the
    // lowest and the upper side of the highest go on, so splits and merges need no cases of their own.
    FloorEdge* highest = floor;
    advance(floor, vertex);
    for (auto edge = first; edge != after; ++edge) advance(highest = *edge, vertex);
    std::vector<SweepVertex> upper;
    if (highest) upper = std::exchange(highest->bulge.upper, {vertex});
    if (floor && floor->solid_above) floor->bulge.upper = {vertex};
    line_.erase(first, after);

    highest = floor;
    for (; started_ < edges_.size() && edges_[started_].left == vertex; ++started_) {
      highest = &edges_[started_];
      if (highest->solid_above) highest->bulge = {{vertex}, {vertex}};
      line_.insert(after, highest);
    }
    if (highest && highest->solid_above) highest->bulge.upper = std::move(upper);
  }

  void advance(FloorEdge* edge, SweepVertex tip) {
    if (!edge || !edge->solid_above) return;
    extend(edge->bulge.lower, tip, -1);
    extend(edge->bulge.upper, tip, 1);
  }

  // `facing` is the side of this side's edges on which the solid is not yet tiled.
  void extend(std::vector<SweepVertex>& side, SweepVertex tip, int facing) {
    while (side.size() >= 2) {
      const SweepVertex a = side[side.size() - 2];
      const SweepVertex b = side.back();
      if (orientation(points_[a], points_[b], points_[tip]) != facing) break;
      triangles_.push_back(facing > 0 ? SweepTriangle{a, b, tip} : SweepTriangle{b, a, tip});
      side.pop_back();
    }
    side.push_back(tip);
  }

  std::span<const Vec2> points_;
  std::vector<FloorEdge> edges_;  // by their left ends, and from the bottom up at each
  std::size_t started_ = 0;
  SweepLine<FloorEdge> line_;
  std::vector<SweepTriangle> triangles_;
};

}  // namespace

std::vector<SweepTriangle> triangulate(const Boundary& boundary) { return TriangleSweep(boundary).run(); }

}  // namespace sat::decomposition
