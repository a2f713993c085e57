#pragma once

#include "core/analysis/check/questions.hpp"
#include "core/support/random.hpp"

namespace sat::check {

// About 2 across, near the origin, with counter-clockwise polygons, and on a grid of a power of two.
Question make_family_pair(Random& random, PairFamily family);

}  // namespace sat::check
