// Tests of the boxes and circles that may stand in for exact shapes. They need no axes and no clipping.
#pragma once

#include "core/geometry/aabb.hpp"
#include "core/narrow/step/manifold.hpp"

namespace sat {

// An upright box swollen by a radius: a box has none, and a circle has no extent.
struct StandIn {
  Aabb core;
  double radius = 0;
};

Manifold manifold_of_stand_ins(const StandIn& a, const StandIn& b, double margin);

}  // namespace sat
