// Choices on which right programs differ.
#pragma once

#include <map>
#include <string>

#include "core/analysis/naming/routine.hpp"

namespace sat::check {

// For each class of shape that a ray started inside: the rule under which the most answers are right.
std::map<ShapeClass, InsideRule> inside_rules_in(naming::Observations observations, Tolerance tolerance);
// Each is empty if nothing of the kind was answered.
std::string inside_note(const std::map<ShapeClass, InsideRule>& rules);
std::string touching_note(naming::Observations observations);
// Of the same touching cases: empty unless a ray along a segment misses it.
std::string end_on_note(naming::Observations observations);

}  // namespace sat::check
