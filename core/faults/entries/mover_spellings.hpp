// More of the ways in which people write a faulty mover.
#pragma once

#include "core/faults/entries/entry.hpp"

namespace sat::faults {

std::vector<MoverVariant> movers_that_end_early();
std::vector<MoverVariant> movers_that_skip_still_axes();

// Beside the fault's `movers`. They are many, and some have lengths in pixels, so only `check` tries them.
std::vector<MoverVariant> rarer_movers(std::string_view fault);

// Mistakes that are not in the catalogue. They are told as a pattern, and keep a fault from taking the blame.
std::vector<MoverVariant> mover_slips();

}  // namespace sat::faults
