#include "core/geometry/ring.hpp"

#include <algorithm>
#include <numeric>

#include "core/geometry/predicates.hpp"

namespace sat {

double signed_area(std::span<const Vec2> ring) {
  double twice = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) twice += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
  return twice / 2;
}

double perimeter(std::span<const Vec2> ring) {
  double total = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) total += length(ring[(i + 1) % ring.size()] - ring[i]);
  return total;
}

Aabb bounds_of_points(std::span<const Vec2> points) {
  Aabb bounds;
  for (const Vec2 point : points) bounds.include(point);
  return bounds;
}

// Andrew's monotone chain: the lower half from left to right, then the upper half back.
std::vector<std::size_t> convex_hull_indices(std::span<const Vec2> points) {
  std::vector<std::size_t> order(points.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return points[a] == points[b] ? a < b : sweeps_before(points[a], points[b]);
  });
  const auto same = [&](std::size_t a, std::size_t b) { return points[a] == points[b]; };
  order.erase(std::unique(order.begin(), order.end(), same), order.end());
  if (order.size() < 3) return order;

  std::vector<std::size_t> hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = hull.size();
    for (const std::size_t next : order) {
      while (hull.size() >= start + 2 &&
             orientation(points[hull[hull.size() - 2]], points[hull.back()], points[next]) <= 0)
        hull.pop_back();
      hull.push_back(next);
    }
    hull.pop_back();
    std::reverse(order.begin(), order.end());
  }
  return hull;
}

Ring convex_hull(std::span<const Vec2> points) {
  Ring hull;
  for (const std::size_t index : convex_hull_indices(points)) hull.push_back(points[index]);
  return hull;
}

Ring clean_ring(std::span<const Vec2> ring) {
  Ring kept;
  for (const Vec2 next : ring) {
    while (kept.size() >= 2 && orientation(kept[kept.size() - 2], kept.back(), next) == 0) kept.pop_back();
    if (kept.empty() || kept.back() != next) kept.push_back(next);
  }
  // The same again across the seam between the last vertex and the first.
  std::size_t first = 0;
  while (kept.size() >= first + 3) {
    if (orientation(kept[kept.size() - 2], kept.back(), kept[first]) == 0)
      kept.pop_back();
    else if (orientation(kept.back(), kept[first], kept[first + 1]) == 0)
      ++first;
    else
      return {kept.begin() + static_cast<std::ptrdiff_t>(first), kept.end()};
  }
  if (ring.empty()) return {};
  const auto [low, high] = std::minmax_element(ring.begin(), ring.end(), sweeps_before);
  return *low == *high ? Ring{*low} : Ring{*low, *high};
}

PointPlace locate_point(Vec2 point, std::span<const Vec2> ring) {
  bool inside = false;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2 a = ring[i];
    const Vec2 b = ring[i + 1 == ring.size() ? 0 : i + 1];
    if (lies_on_segment(point, a, b)) return PointPlace::boundary;
    if ((a.y > point.y) != (b.y > point.y) && (orientation(a, b, point) > 0) == (b.y > a.y)) inside = !inside;
  }
  return inside ? PointPlace::inside : PointPlace::outside;
}

PointPlace locate_point(Vec2 point, const Polygon& polygon) {
  PointPlace place = locate_point(point, polygon.vertices);
  if (place != PointPlace::inside) return place;
  for (const Ring& hole : polygon.holes) {
    const PointPlace in_hole = locate_point(point, hole);
    if (in_hole == PointPlace::inside) return PointPlace::outside;
    if (in_hole == PointPlace::boundary) place = in_hole;
  }
  return place;
}

Polygon make_regular_polygon(int sides, double radius, double first_angle, Vec2 center) {
  Polygon polygon;
  for (int i = 0; i < sides; ++i)
    polygon.vertices.push_back(center +
                               Rotation::from_angle(first_angle + 2 * pi * i / sides).apply({radius, 0}));
  return polygon;
}

}  // namespace sat
