#pragma once

#include <string>

#include "core/analysis/naming/cause.hpp"

namespace sat::ui::bug_lab {

// A finding's message, with its evidence or its pattern as a paragraph of its own.
std::string with_grounds_apart(std::string message, const naming::Cause& cause);

// ImGui calls: the fault's cause in words, and its fix in pseudocode.
void draw_cause_and_fix(Fault fault);

}  // namespace sat::ui::bug_lab
