// Makes an example fit to read: few vertices, and small round numbers.
#pragma once

#include "core/analysis/check/questions.hpp"

namespace sat::check {

// Grows with the count of vertices, and then with the digits.
double clutter_of(const Question& question);

// Questions one step simpler than this, the simplest first. Each keeps its classes of shape, and has no
// trait that this lacks: a dent, a crossing, a repeated vertex, or no size.
std::vector<Question> simpler_questions(const Question& question);

}  // namespace sat::check
