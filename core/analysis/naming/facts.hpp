// How the two shapes of one query lie.
#pragma once

#include "core/analysis/naming/routine.hpp"

namespace sat::naming {

// What traits and relations ask for most, worked out once.
struct Facts {
  struct Part {
    Shape shape;  // in the world
    Aabb box;
    ShapeClass kind = ShapeClass::polygon;
    double radius = 0;
  };

  explicit Facts(const Observation& observation);
  const Part& part(Side side) const { return side == Side::a ? a : b; }

  const Observation* seen;
  Part a;
  Part b;
};

bool holds_point(const Facts::Part& part, Vec2 point);
bool is_on_the_outline(const Facts::Part& part, Vec2 point);
bool lies_within(const Facts::Part& inner, const Facts::Part& outer);
bool has_a_corner_in(const Facts::Part& part, const Facts::Part& other);
// Whether `outward` is the normal of one of the shape's edges; of the first or last, if `is_last` says so.
bool supplies_the_normal(const Facts::Part& part, Vec2 outward, std::optional<bool> is_last = std::nullopt);

}  // namespace sat::naming
