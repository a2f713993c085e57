// What `check` found, in words, as JSON, and as a pair file.
#pragma once

#include <string>
#include <vector>

#include "core/analysis/check/check.hpp"

namespace sat::check_report {

// The finding in whole sentences, as its `message` in the JSON. For a program that failed, it ends with
// the input and what the program printed.
std::string finding_message(const CheckFinding& finding);

// What is worth knowing and is no fault.
std::vector<std::string> notes_on(const CheckReport& report, const CheckOptions& options);

std::string as_text(const CheckReport& report, const std::vector<std::string>& notes);
std::string as_json(const CheckReport& report, const std::vector<std::string>& notes);
// Each finding's example.
std::string as_pair_file(const CheckReport& report);

}  // namespace sat::check_report
