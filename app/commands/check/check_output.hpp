// A check's report in words, as JSON, and as a pair file.
#pragma once

#include "core/analysis/check/check.hpp"

namespace sat {

// What is worth knowing and is no fault.
std::vector<std::string> notes_on(const check::Report& report, const check::Options& options);

std::string check_report_text(const check::Report& report, const std::vector<std::string>& notes);
std::string check_report_json(const check::Report& report, const std::vector<std::string>& notes);
std::string check_examples(const check::Report& report);

}  // namespace sat
