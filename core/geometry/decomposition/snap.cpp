#include "core/geometry/decomposition/snap.hpp"

#include <algorithm>
#include <utility>

#include "core/geometry/ring.hpp"

namespace sat::decomposition {
namespace {

// A k-d tree laid out in one array: each range's middle point splits the rest.
class VertexTree {
 public:
  VertexTree(std::vector<Vec2> points, double reach)
      : points_(std::move(points)), boxes_(points_.size()), reach_(reach) {
    // A tangle of long edges would take quadratic time, and crosses itself anyway.
    ration_ = 400 * points_.size();
    build(0, points_.size());
  }

  bool exhausted() const { return ration_ == 0; }

  // The points within reach of the segment.
  std::vector<Vec2> near(Vec2 a, Vec2 b) {
    std::vector<Vec2> found;
    collect(0, points_.size(), a, b, found);
    return found;
  }

 private:
  void build(std::size_t begin, std::size_t end) {
    if (begin == end) return;
    const std::span<Vec2> part = std::span(points_).subspan(begin, end - begin);
    const std::size_t middle = begin + part.size() / 2;
    boxes_[middle] = bounds_of_points(part);
    const int axis = boxes_[middle].size().x >= boxes_[middle].size().y ? 0 : 1;
    std::nth_element(part.begin(), part.begin() + std::ssize(part) / 2, part.end(),
                     [axis](Vec2 a, Vec2 b) { return a[axis] < b[axis]; });
    build(begin, middle);
    build(middle + 1, end);
  }

  bool within_reach(const Aabb& box, Vec2 a, Vec2 b) const {
    Aabb around{a, a};
    around.include(b);
    if (!around.grown(reach_).overlaps(box)) return false;
    const Vec2 along = b - a;
    const Vec2 half = box.size() * 0.5 + reach_;
    return std::abs(cross(along, box.center() - a)) <=
           std::abs(along.x) * half.y + std::abs(along.y) * half.x;
  }

  void collect(std::size_t begin, std::size_t end, Vec2 a, Vec2 b, std::vector<Vec2>& found) {
    if (begin == end || exhausted()) return;
    --ration_;
    const std::size_t middle = begin + (end - begin) / 2;
    if (!within_reach(boxes_[middle], a, b)) return;
    if (within_reach({points_[middle], points_[middle]}, a, b)) found.push_back(points_[middle]);
    collect(begin, middle, a, b, found);
    collect(middle + 1, end, a, b, found);
  }

  std::vector<Vec2> points_;
  std::vector<Aabb> boxes_;  // of the range whose middle this is
  double reach_;
  std::size_t ration_ = 0;
};

std::vector<Vec2> distinct_starts(std::span<const DirectedEdge> edges) {
  std::vector<Vec2> points;
  points.reserve(edges.size());
  for (const DirectedEdge& edge : edges) points.push_back(edge.from);
  std::sort(points.begin(), points.end(), sweeps_before);
  points.erase(std::unique(points.begin(), points.end()), points.end());
  return points;
}

std::vector<DirectedEdge> welded(std::span<const DirectedEdge> edges, double reach, bool& changed) {
  const std::vector<Vec2> points = distinct_starts(edges);
  VertexTree tree(points, reach);
  std::vector<Vec2> targets = points;
  for (Vec2& target : targets)
    for (const Vec2 other : tree.near(target, target))
      if (sweeps_before(other, target)) target = other;
  changed = targets != points;

  const auto target_of = [&](Vec2 point) {
    return *(targets.begin() +
             (std::lower_bound(points.begin(), points.end(), point, sweeps_before) - points.begin()));
  };
  std::vector<DirectedEdge> result;
  for (const DirectedEdge& edge : edges) {
    const DirectedEdge moved{target_of(edge.from), target_of(edge.to), edge.source};
    if (moved.from != moved.to) result.push_back(moved);
  }
  return result;
}

}  // namespace

std::optional<std::vector<DirectedEdge>> snap_near_touches(std::span<const DirectedEdge> edges) {
  Aabb bounds;
  for (const DirectedEdge& edge : edges) bounds.include(edge.from);
  const double magnitude = std::max({-bounds.min.x, -bounds.min.y, bounds.max.x, bounds.max.y});
  // A few roundings of a double, but never a visible share of the shape.
  const double reach = std::min(0x1p-50 * magnitude, 1e-6 * bounds.longest_side());

  bool changed = false;
  const std::vector<DirectedEdge> whole = welded(edges, reach, changed);
  VertexTree tree(distinct_starts(whole), reach);
  std::vector<DirectedEdge> result;
  for (const DirectedEdge& edge : whole) {
    std::vector<Vec2> stops = tree.near(edge.from, edge.to);
    std::erase_if(stops, [&](Vec2 stop) { return stop == edge.from || stop == edge.to; });
    const auto progress = [&](Vec2 stop) { return dot(stop - edge.from, edge.to - edge.from); };
    std::sort(stops.begin(), stops.end(), [&](Vec2 a, Vec2 b) { return progress(a) < progress(b); });
    Vec2 from = edge.from;
    for (const Vec2 stop : stops) {
      changed = changed || orientation(edge.from, edge.to, stop) != 0;
      result.push_back({std::exchange(from, stop), stop, edge.source});
    }
    result.push_back({from, edge.to, edge.source});
    if (tree.exhausted() || result.size() > 16 * edges.size()) return std::nullopt;
  }
  if (!changed) return std::nullopt;
  return result;
}

}  // namespace sat::decomposition
