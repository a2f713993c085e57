#pragma once

#include "ui/lessons/own_check.hpp"

namespace sat::app {

// As `satscope check --convex-only -- COMMAND`: the last lesson's CheckRunner.
ui::lessons::CheckVerdict check_learners_program(const std::vector<std::string>& command,
                                                 const ui::JobContext& job);

}  // namespace sat::app
