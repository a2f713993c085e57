// What the wrong moves share, where no fault explains them.
#pragma once

#include <string>

#include "core/analysis/moves/trial.hpp"

namespace sat::moves {

// A clause: how the answers relate to the right ones, and the shortest rule that parts `wrong` from the rest.
std::string pattern_of(Trials wrong, Trials all);

}  // namespace sat::moves
