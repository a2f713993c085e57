#include "core/geometry/convex.hpp"

#include <algorithm>
#include <utility>

namespace sat {
namespace {

Vec2 outward_normal(Vec2 edge) {
  // The square of a tiny edge's length would underflow.
  if (dot(edge, edge) < 1e-280) edge *= 0x1p600;
  return unit_or(right_perp(edge), Vec2{1, 0}) + 0.0;  // adding 0 turns -0 into 0
}

// Integrals over a region, about a point of the shape itself: about the origin they would cancel
// away the digits of a small shape that lies far from it.
struct MomentSums {
  double area = 0;
  Vec2 first{};
  double second = 0;

  void add_triangle(Vec2 a, Vec2 b) {
    const double part = cross(a, b) / 2;
    area += part;
    first += (a + b) * (part / 3);
    second += part * (dot(a, a) + dot(a, b) + dot(b, b)) / 6;
  }

  // The strip of the given width outside the edge from a to b.
  void add_strip(Vec2 a, Vec2 b, Vec2 normal, double width) {
    const double part = length(b - a) * width;
    const Vec2 middle = (a + b + normal * width) * 0.5;
    area += part;
    first += middle * part;
    second += part * ((dot(b - a, b - a) + width * width) / 12 + dot(middle, middle));
  }

  // The sector round a corner, between two normals.
  void add_sector(Vec2 corner, Vec2 from, Vec2 to, double radius) {
    const double angle = from == -to ? pi : std::atan2(cross(from, to), dot(from, to));
    const double part = angle * radius * radius / 2;
    const Vec2 own_first = right_perp(to - from) * (radius * radius * radius / 3);
    area += part;
    first += corner * part + own_first;
    second += part * (radius * radius / 2 + dot(corner, corner)) + 2 * dot(corner, own_first);
  }
};

}  // namespace

Convex make_convex(std::vector<Vec2> vertices, double radius) {
  Convex convex{std::move(vertices), {}, radius};
  const std::size_t count = convex.vertices.size();
  if (count < 2) return convex;
  convex.normals.resize(count);
  for (std::size_t i = 0; i < count; ++i)
    convex.normals[i] = outward_normal(convex.vertices[i + 1 == count ? 0 : i + 1] - convex.vertices[i]);
  return convex;
}

AreaMoments moments_of(ConvexView convex) {
  const std::size_t count = convex.vertices.size();
  if (count == 0) return {};
  const Vec2 base = convex.vertices[0];
  const double radius = convex.radius;
  if (count == 1) return {pi * radius * radius, base, pi * radius * radius * radius * radius / 2};

  MomentSums sums;
  Vec2 total{};
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t next = i + 1 == count ? 0 : i + 1;
    const Vec2 a = convex.vertices[i] - base;
    const Vec2 b = convex.vertices[next] - base;
    total += a;
    sums.add_triangle(a, b);
    if (radius > 0) {
      sums.add_strip(a, b, convex.normals[i], radius);
      sums.add_sector(b, convex.normals[i], convex.normals[next], radius);
    }
  }
  if (!(sums.area > 0)) return {0, base + total / static_cast<double>(count), 0};
  const Vec2 offset = sums.first / sums.area;
  return {sums.area, base + offset, std::max(0.0, sums.second - sums.area * dot(offset, offset))};
}

AreaMoments moments_of(std::span<const Convex> pieces) {
  if (pieces.empty()) return {};
  if (pieces.size() == 1) return moments_of(pieces[0].view());
  const Vec2 base = pieces[0].vertices[0];
  MomentSums sums;
  MomentSums wire;  // weighed by length, for pieces that have no area
  for (const Convex& piece : pieces) {
    const AreaMoments part = moments_of(piece.view());
    const Vec2 arm = part.centroid - base;
    const double span = length(piece.vertices.back() - piece.vertices.front());
    sums.area += part.area;
    sums.first += arm * part.area;
    sums.second += part.inertia + part.area * dot(arm, arm);
    wire.area += span;
    wire.first += arm * span;
  }
  if (!(sums.area > 0)) return {0, wire.area > 0 ? base + wire.first / wire.area : base, 0};
  const Vec2 offset = sums.first / sums.area;
  return {sums.area, base + offset, std::max(0.0, sums.second - sums.area * dot(offset, offset))};
}

}  // namespace sat
