#pragma once

#include "core/analysis/naming/cause.hpp"
#include "scenes/io/json/output.hpp"

namespace sat {

// The fields that the findings of `check` and `diagnose` share.
json::Tree json_of(const naming::Cause& cause);

}  // namespace sat
