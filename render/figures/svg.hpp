// The SVG back end of a DrawList. It needs no OpenGL.
#pragma once

#include <string>
#include <string_view>

#include "render/draw_list.hpp"

namespace sat::render::svg {

// The list must be finished. Labels stay text, and the result is valid XML whatever bytes they hold.
std::string document(const DrawList& list, std::string_view title = {});

}  // namespace sat::render::svg
