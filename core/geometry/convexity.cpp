// as_convex_ring(). The midpoint of a slanted edge is seldom exactly on it once rounded. Taken at
// its word it would make half of such polygons concave, so this one decision allows for rounding.
#include <algorithm>

#include "core/geometry/predicates.hpp"
#include "core/geometry/ring.hpp"

namespace sat {
namespace {

// How far rounding may have moved a ring's vertices, along each axis.
class RoundingBlur {
 public:
  explicit RoundingBlur(const Aabb& bounds) {
    // At the far end of the coordinate range, a few roundings would swallow a whole shape.
    const double most = 1e-4 * bounds.longest_side();
    blur_ = {std::min(0x1p-50 * std::max(-bounds.min.x, bounds.max.x), most),
             std::min(0x1p-50 * std::max(-bounds.min.y, bounds.max.y), most)};
  }

  void widen(double distance) { blur_ += distance; }

  // 1 or -1 if the point lies clearly left or right of the line from a to b, and otherwise 0.
  int side(Vec2 a, Vec2 b, Vec2 point) const {
    const Vec2 along = b - a;
    const double offset = cross(along, point - a);
    const double doubt = std::abs(along.x) * blur_.y + std::abs(along.y) * blur_.x;
    return int{offset > doubt} - int{offset < -doubt};
  }

 private:
  Vec2 blur_{};
};

// The common case, without allocating: 1 or -1 if the ring goes round once and every vertex is a
// clear turn that way, and otherwise 0.
int plain_convex_winding(std::span<const Vec2> ring, const RoundingBlur& blur) {
  if (ring.size() < 3) return 0;
  Vec2 before = ring[ring.size() - 2];
  Vec2 corner = ring.back();
  const int winding = -blur.side(before, ring[0], corner);
  int reversals = 0;
  for (const Vec2 after : ring) {
    if (-blur.side(before, after, corner) != winding) return 0;
    reversals += int{sweeps_before(before, corner) != sweeps_before(corner, after)};
    before = corner;
    corner = after;
  }
  return reversals == 2 ? winding : 0;
}

// The two ends of points that lie along one line, if they do.
std::optional<Ring> flat_ends(std::span<const Vec2> points, Vec2 size, const RoundingBlur& blur) {
  const auto [low, high] = std::minmax_element(points.begin(), points.end(), [size](Vec2 a, Vec2 b) {
    return size.x >= size.y ? a.x < b.x : a.y < b.y;
  });
  for (const Vec2 point : points)
    if (blur.side(*low, *high, point) != 0) return std::nullopt;
  if (*low == *high) return Ring{*low};
  return low < high ? Ring{*low, *high} : Ring{*high, *low};
}

// Drops the corners of a hull that are no clear turn, unless dropping several would flatten a curve.
std::vector<std::size_t> clear_corners(std::span<const Vec2> ring, const std::vector<std::size_t>& hull,
                                       const RoundingBlur& blur) {
  std::vector<std::size_t> kept;
  for (std::size_t i = 0; i < hull.size(); ++i) {
    const Vec2 before = ring[kept.empty() ? hull.back() : kept.back()];
    const Vec2 corner = ring[hull[i]];
    const Vec2 after = ring[i + 1 < hull.size() ? hull[i + 1] : (kept.empty() ? hull[0] : kept[0])];
    const Vec2 chord = after - before;
    const double along = dot(corner - before, chord) / dot(chord, chord);
    const bool between = along > -1e-12 && along < 1 + 1e-12;
    if (!between || blur.side(before, after, corner) != 0) kept.push_back(hull[i]);
  }
  return kept.size() >= 3 ? kept : hull;
}

// Whether the ring runs from each corner of its hull to the next along the hull's edge.
bool follows_hull(std::span<const Vec2> ring, const std::vector<std::size_t>& hull,
                  const RoundingBlur& blur) {
  const std::size_t step = signed_area(ring) > 0 ? 1 : ring.size() - 1;
  std::size_t walked = 0;
  for (std::size_t i = 0; i < hull.size(); ++i) {
    const std::size_t end = hull[(i + 1) % hull.size()];
    for (std::size_t at = hull[i]; at != end; at = (at + step) % ring.size())
      if (++walked > ring.size() || blur.side(ring[hull[i]], ring[end], ring[at]) != 0) return false;
  }
  return true;
}

}  // namespace

std::optional<Ring> as_convex_ring(std::span<const Vec2> ring) {
  if (ring.empty()) return Ring{};
  while (ring.size() > 1 && ring.back() == ring.front()) ring = ring.first(ring.size() - 1);
  const Aabb bounds = bounds_of_points(ring);
  RoundingBlur blur(bounds);

  if (const int winding = plain_convex_winding(ring, blur); winding != 0) {
    Ring convex(ring.begin(), ring.end());
    if (winding < 0) std::reverse(convex.begin() + 1, convex.end());
    return convex;
  }
  if (std::optional<Ring> ends = flat_ends(ring, bounds.size(), blur)) return ends;

  std::vector<std::size_t> hull = convex_hull_indices(ring);
  if (hull.size() >= 3) {
    hull = clear_corners(ring, hull, blur);
    // Also forgives rounding that happened elsewhere, before the shape was moved near the origin.
    blur.widen(1e-9 * std::abs(signed_area(ring)) / bounds.longest_side());
    if (!follows_hull(ring, hull, blur)) return std::nullopt;
  }
  std::rotate(hull.begin(), std::min_element(hull.begin(), hull.end()), hull.end());
  Ring convex;
  convex.reserve(hull.size());
  for (const std::size_t index : hull) convex.push_back(ring[index]);
  return convex;
}

}  // namespace sat
