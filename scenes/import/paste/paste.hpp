// Shapes out of code, logs and debugger output.
#pragma once

#include <string>
#include <string_view>

#include "scenes/model/scene.hpp"

namespace sat {

// One weightless dynamic body for each shape in the UTF-8 `text`, in order. Where the text is ambiguous
// or holds no shape, throws an InputError that says why.
Scene read_pasted(std::string_view text, const std::string& file, Warnings& warnings);

}  // namespace sat
