// Shapes as games class them. An axis-aligned box is a polygon, but usually has routines of its own.
#pragma once

#include "core/geometry/shape.hpp"
#include "core/support/names.hpp"

namespace sat {

enum class ShapeClass : std::uint8_t { box, polygon, circle, capsule, segment, chain };
constexpr Names<6> names_of(ShapeClass) {
  return {"box", "polygon", "circle", "capsule", "segment", "chain"};
}

// A box has exactly four vertices, some area, and sides that lie exactly along the axes.
ShapeClass class_of(const Shape& shape);

}  // namespace sat
