// Breakpoints as the command line gives them.
#pragma once

#include <string_view>

#include "core/analysis/monitor/breakpoint.hpp"

namespace sat::monitor {

// KIND[=LIMIT][@BODIES], such as "depth=0.1@crate". BODIES are indices or names, joined by "," for
// any of them or by "+" for contacts between them. Throws std::invalid_argument with the cause.
Breakpoint parse_condition(std::string_view text, const World& world);

}  // namespace sat::monitor
