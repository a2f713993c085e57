// What `lint` found, in words and as JSON.
#pragma once

#include <string>

#include "core/analysis/lint/lint.hpp"

namespace sat::lint_report {

// `bodies` is how many the scene has.
std::string as_text(const lint::Report& report, std::size_t bodies);
std::string as_json(const lint::Report& report);

}  // namespace sat::lint_report
