// A check's report in words, as JSON, and as a pair file.
#pragma once

#include "core/analysis/check/check.hpp"

namespace sat {

// What is worth knowing and is no fault.
std::vector<std::string> notes_on(const CheckReport& report, const CheckOptions& options);

std::string check_report_text(const CheckReport& report, const std::vector<std::string>& notes);
std::string check_report_json(const CheckReport& report, const std::vector<std::string>& notes);
std::string check_examples(const CheckReport& report);

}  // namespace sat
