// Closed outlines: the last vertex joins the first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/geometry/shape.hpp"

namespace sat {

// Positive when counter-clockwise (with y up). As accurate far from the origin as near it.
double signed_area(std::span<const Vec2> ring);

double perimeter(std::span<const Vec2> ring);

Aabb bounds_of_points(std::span<const Vec2> points);

// Counter-clockwise from the leftmost point, with no repeated or collinear vertices. Collinear
// points give their two ends, and equal ones a single point.
Ring convex_hull(std::span<const Vec2> points);
std::vector<std::size_t> convex_hull_indices(std::span<const Vec2> points);

// Without repeated and exactly collinear vertices, the tips of spikes of no width among them. The
// winding is kept. A flat ring gives its two ends, or its one point.
Ring clean_ring(std::span<const Vec2> ring);

// The ring as ConvexView wants it, if it is convex or flat; an empty ring gives no vertices. A
// vertex that only rounding has moved off a straight edge counts as on it. A pentagram is not convex.
std::optional<Ring> as_convex_ring(std::span<const Vec2> ring);

enum class PointPlace : std::uint8_t { outside, boundary, inside };

// Exact, by the even-odd rule.
PointPlace locate_point(Vec2 point, std::span<const Vec2> ring);
PointPlace locate_point(Vec2 point, const Polygon& polygon);

// Counter-clockwise, with the first vertex at `first_angle`.
Polygon make_regular_polygon(int sides, double radius, double first_angle = 0, Vec2 center = {});

}  // namespace sat
