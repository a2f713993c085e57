// The step's kernels are compiled for several instruction sets, and the best is chosen at run time.
#pragma once

#include <string_view>

#include "core/support/function_ref.hpp"

namespace sat {

std::string_view instruction_set_in_use();

// Calls `visit` once with the kernels held to each set that this processor has. Not while a step runs.
void for_each_instruction_set(FunctionRef<void(std::string_view name)> visit);

}  // namespace sat
