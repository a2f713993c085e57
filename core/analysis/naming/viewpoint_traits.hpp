// Traits that tell of one shape as it stands to the other: "the circle is below the box".
#pragma once

#include "core/analysis/naming/traits.hpp"

namespace sat::naming {

void add_viewpoint_traits(std::vector<Trait>& traits, std::span<const Facts> wrong);

}  // namespace sat::naming
