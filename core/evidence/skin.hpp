// Engines keep a thin skin round their shapes on purpose. This is how thick it may be.
#pragma once

#include <span>

#include "core/evidence/observation.hpp"

namespace sat {

// Of the size of a typical shape.
inline constexpr double skin_share = 0.03;

// As a length. Engines set theirs in their own units, so Box2D's 0.02 between two polygons passes in a check,
// and both that and one pixel pass in a recording whose shapes are at least ten times as large.
double widest_skin(std::span<const Observation* const> observations);

}  // namespace sat
