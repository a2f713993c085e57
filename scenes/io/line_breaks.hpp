#pragma once

#include <string_view>
#include <vector>

#include "core/support/function_ref.hpp"

namespace sat {

// Breaks UTF-8 into lines no wider than `width`: at spaces and between Chinese characters, but never
// before a closing mark or after an opening one.
std::vector<std::string_view> wrap_lines(std::string_view text, double width,
                                         FunctionRef<double(std::string_view)> width_of);

}  // namespace sat
