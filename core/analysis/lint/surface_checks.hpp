// The checks of the outside of the static shapes.
#pragma once

#include "core/analysis/lint/flaws.hpp"

namespace sat::lint {

Sliced<> check_gaps(Linter& linter, Surface& surface, Flaws& flaws);
void check_steps(const Linter& linter, Surface& surface, Flaws& flaws);
// Floors and walls.
void check_tilts(const Linter& linter, Surface& surface, Flaws& flaws);
// Where shapes meet exactly: at a seam, or only at a corner.
void check_joints(Linter& linter, const Surface& surface);

}  // namespace sat::lint
