// Shapes exactly as the user gave them. Cleaning and decomposition are derived: see pieces.hpp.
#pragma once

#include <variant>
#include <vector>

#include "core/geometry/aabb.hpp"
#include "core/geometry/pose.hpp"

namespace sat {

using Ring = std::vector<Vec2>;

// Any winding; may repeat vertices, be flat or concave, or even cross itself.
struct Polygon {
  Ring vertices;
  std::vector<Ring> holes;
  bool operator==(const Polygon&) const = default;
};

struct Circle {
  Vec2 center{};
  double radius = 0;
  bool operator==(const Circle&) const = default;
};

struct Capsule {
  Vec2 a{};
  Vec2 b{};
  double radius = 0;
  bool operator==(const Capsule&) const = default;
};

struct Segment {
  Vec2 a{};
  Vec2 b{};
  bool operator==(const Segment&) const = default;
};

// Hollow and two-sided.
struct Chain {
  std::vector<Vec2> vertices;
  bool loop = false;
  bool operator==(const Chain&) const = default;
};

using Shape = std::variant<Polygon, Circle, Capsule, Segment, Chain>;

// Counter-clockwise.
inline Polygon make_box(double half_width, double half_height, Vec2 center = {}) {
  const Vec2 low = center - Vec2{half_width, half_height};
  const Vec2 high = center + Vec2{half_width, half_height};
  return {{low, {high.x, low.y}, high, {low.x, high.y}}, {}};
}

// The shape in the transform's parent frame, its vertices in the same order. Under uneven scale a
// circle or capsule becomes a polygon within 0.1% of its size.
Shape transformed(const Shape& shape, const Transform& transform);

Aabb bounds_of(const Shape& shape);

}  // namespace sat
