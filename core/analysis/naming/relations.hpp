// How wrong numbers stand to the right ones.
#pragma once

#include "core/analysis/naming/facts.hpp"

namespace sat::naming {

// "the depth is always twice the true one". Empty if nothing simple holds for nearly all of the cases.
std::string relation_in(std::span<const Facts> wrong);

}  // namespace sat::naming
