// Which fault goes first where the evidence does not decide. A fault need not be listed in tie_breaks.cpp:
// it then comes after those that are.
#pragma once

#include <vector>

#include "core/faults/catalogue.hpp"
#include "core/faults/entries/entry.hpp"

namespace sat::faults {

struct FaultVariant {
  Fault fault{};
  Variant variant;
};

struct FaultRetest {
  Fault fault{};
  Retest retest;
};

// Every variant of every fault. Where two fit equally, the earlier is the likelier.
const std::vector<FaultVariant>& all_variants();

// Every retest, the most specific first.
const std::vector<FaultRetest>& all_retests();

// From 0, for the likeliest of the faults that explain a recording equally well.
std::size_t rank_in_recordings(Fault fault);

}  // namespace sat::faults
