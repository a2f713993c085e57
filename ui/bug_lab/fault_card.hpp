#pragma once

#include "core/faults/catalogue.hpp"

namespace sat::ui::bug_lab {

// ImGui calls: the fault's cause in words, and its fix in pseudocode.
void draw_cause_and_fix(Fault fault);

}  // namespace sat::ui::bug_lab
