// Delete this folder once the window includes scenes/reports/check_report.hpp and app/check instead.
#pragma once

#include "scenes/reports/check_report.hpp"

namespace sat {

using check_report::finding_message;
inline constexpr auto check_report_json = check_report::as_json;

}  // namespace sat
