#pragma once

#include "core/analysis/check/check.hpp"

namespace sat::check {

// Tests the program's mover, and adds what it finds to the report.
void check_moves(ProgramUnderTest& program, const Options& options, Report& report,
                 FunctionRef<void(double)> progress);

}  // namespace sat::check
