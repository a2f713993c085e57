// The questions that shapes of several kinds answer alike. For any other, use match().
#pragma once

#include <cstdint>
#include <vector>

#include "core/geometry/shape.hpp"
#include "core/support/match.hpp"
#include "core/support/names.hpp"

namespace sat {

enum class ShapeKind : std::uint8_t { polygon, circle, capsule, segment, chain };
constexpr Names<std::variant_size_v<Shape>> names_of(ShapeKind) {
  return {"polygon", "circle", "capsule", "segment", "chain"};
}
ShapeKind kind_of(const Shape& shape);

// For a shape that is the area inside a list of vertices, and so has a winding and may be concave or
// cross itself. Null for the rest.
const Polygon* filled_outline(const Shape& shape);
Polygon* filled_outline(Shape& shape);

// The lists of vertices, of any length: an outline and then its holes, or a chain.
std::vector<const Ring*> rings_of(const Shape& shape);
std::vector<Ring*> rings_of(Shape& shape);
// Whether an edge joins the last vertex of each of those to its first.
bool rings_are_closed(const Shape& shape);

// Every point that places the shape: the rings' vertices, two ends, or a centre.
std::vector<Vec2*> points_of(Shape& shape);

// Null for a shape that has none.
const double* radius_of(const Shape& shape);
double* radius_of(Shape& shape);

}  // namespace sat
