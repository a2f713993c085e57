// Typos that have no name in the catalogue. One that fits is told in words, and keeps a fault that merely
// resembles it from being named.
#pragma once

#include "core/faults/entries/entry.hpp"

namespace sat::faults {

std::vector<Variant> slips_for(const Training& training);

}  // namespace sat::faults
