#pragma once

#include "ui/checking/check_request.hpp"

namespace sat::app {

// The Check tab's Runner: builds the user's program, and talks to it as `satscope check` does.
ui::checking::Verdict check_child_program(const ui::checking::Request& request, const ui::JobContext& job,
                                          FunctionRef<void(double)> progress);

}  // namespace sat::app
