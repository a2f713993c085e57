// The one kind of shape that the collision tests know: a convex core swollen by a radius.
#pragma once

#include <span>
#include <vector>

#include "core/geometry/vec2.hpp"

namespace sat {

// Borrowed. One vertex is a point or circle, two a segment or capsule, more a counter-clockwise
// polygon with no repeated or collinear vertices. normals[i] is the outward unit normal of the edge
// from vertex i to the next; a segment has two, and a point none.
struct ConvexView {
  std::span<const Vec2> vertices;
  std::span<const Vec2> normals;
  double radius = 0;
};

struct Convex {
  std::vector<Vec2> vertices;
  std::vector<Vec2> normals;
  double radius = 0;

  ConvexView view() const { return {vertices, normals, radius}; }
};

// Adds the normals to vertices that are already as ConvexView describes.
Convex make_convex(std::vector<Vec2> vertices, double radius = 0);

// For a density of 1.
struct AreaMoments {
  double area = 0;
  Vec2 centroid{};     // the middle, for a point or segment
  double inertia = 0;  // about the centroid
};

AreaMoments moments_of(ConvexView convex);
// Of pieces that do not overlap. With no area, the centroid is that of a wire along them.
AreaMoments moments_of(std::span<const Convex> pieces);

}  // namespace sat
