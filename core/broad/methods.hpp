// The broad phases behind make_broad_phase(). Each one's file opens with how it works.
#pragma once

#include "core/broad/broad_phase.hpp"

namespace sat {

std::unique_ptr<BroadPhase> make_brute_force();
std::unique_ptr<BroadPhase> make_rebuilt_grid(std::optional<double> cell_size);

}  // namespace sat
