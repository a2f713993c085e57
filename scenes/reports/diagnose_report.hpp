// The diagnosis of a capture, in words and as JSON.
#pragma once

#include <string>

#include "core/analysis/diagnose/diagnosis.hpp"

namespace sat::diagnose_report {

// `name` is the capture's.
std::string as_text(const diagnose::Diagnosis& diagnosis, const std::string& name);
std::string as_json(const diagnose::Diagnosis& diagnosis);

}  // namespace sat::diagnose_report
