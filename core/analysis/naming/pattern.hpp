// Describes wrong answers that no fault explains, so that a typo can still be found: the short rule that
// parts them from the right ones, and how they stand to the truth.
#pragma once

#include <string>

#include "core/analysis/naming/routine.hpp"

namespace sat::naming {

// "only circle against box, only when the circle is below the box; the depth is always the radius".
// The wrong ones are of one form. Where they are crashes or hangs, their mistake is `none`.
std::string pattern_of(Observations wrong, Observations all);

}  // namespace sat::naming
