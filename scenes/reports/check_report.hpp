// What `check` found, in words, as JSON, and as a pair file.
#pragma once

#include <string>
#include <vector>

#include "core/analysis/check/check.hpp"

namespace sat::check_report {

// The finding in whole sentences, as its `message` in the JSON. For a program that failed, it ends with
// the input and what the program printed.
std::string finding_message(const check::Finding& finding);

// "only circle against circle was tested", if the program skipped some shapes; else empty.
std::string limits_of(const check::Report& report);

// What is worth knowing and is no fault.
std::vector<std::string> notes_on(const check::Report& report, const check::Options& options);

std::string as_text(const check::Report& report, const std::vector<std::string>& notes);
std::string as_json(const check::Report& report, const std::vector<std::string>& notes);
// Each finding's example.
std::string as_pair_file(const check::Report& report);

}  // namespace sat::check_report
