// A comparison of broad phases, as tables and as JSON.
#pragma once

#include <string>

#include "core/analysis/compare/comparison.hpp"
#include "scenes/io/json/output.hpp"

namespace sat::bench_report {

// `source` names the scene.
std::string as_text(const std::string& source, const compare::Comparison& result);
// One item of the list of scenes that `bench --json` prints.
json::Tree as_tree(const std::string& source, const compare::Comparison& result);

}  // namespace sat::bench_report
