// How figures, tables and pseudocode write a trace's numbers and axes.
#pragma once

#include <string>

#include "core/narrow/pair/trace.hpp"

namespace sat::walk {

// About three significant digits, and never "-0".
std::string short_number(double value);
// "(0.6, -0.8)". A coordinate that is only the other's rounding error is written as 0.
std::string short_vector(Vec2 vector);

// "A2" for the normal of A's edge 2, as the user numbered it; a word or two for any other axis.
std::string axis_name(const Trace& trace, const AxisTest& axis);
// The same as a sentence.
std::string axis_origin(const Trace& trace, const AxisTest& axis);

// The axis that gives the answer's normal and depth. That is the winner, except in a concave pair whose
// contact leaves the two pieces by another way: then it may be none.
std::optional<std::size_t> answering_axis(const Trace& trace);
// Why a concave pair's depth is not the least overlap of its axes. Empty if it is.
std::string why_winner_is_passed_over(const Trace& trace);

// How many axes a yes/no test looks at before it returns.
std::size_t axes_tried(const SatTrace& trace);

}  // namespace sat::walk
