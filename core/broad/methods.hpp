// The broad phases behind make_broad_phase(). Each one's file opens with how it works.
#pragma once

#include "core/broad/broad_phase.hpp"

namespace sat::broad {

std::unique_ptr<BroadPhase> make_brute_force();
std::unique_ptr<BroadPhase> make_rebuilt_grid(std::optional<double> cell_size);
std::unique_ptr<BroadPhase> make_incremental_grid(std::optional<double> cell_size);
std::unique_ptr<BroadPhase> make_quadtree();
std::unique_ptr<BroadPhase> make_dynamic_tree();
std::unique_ptr<BroadPhase> make_sweep_and_prune();

}  // namespace sat::broad
