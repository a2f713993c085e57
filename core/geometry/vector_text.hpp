// Points and directions in messages: "(3, -0.5)".
#pragma once

#include <string>

#include "core/geometry/vec2.hpp"
#include "core/support/function_ref.hpp"

namespace sat {

// A component smaller than `noise` is written as 0, so that the rounding of a rotation does not show as
// 6.1e-17. So is -0.
std::string vector_text(Vec2 vector, FunctionRef<std::string(double)> number_text, double noise);
std::string vector_text(Vec2 vector, int significant_digits, double noise = 0);

// As seen on the screen: "8 right and 3 down".
std::string screen_offset_text(Vec2 offset, bool y_down);

}  // namespace sat
