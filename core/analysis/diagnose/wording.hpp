// Findings in plain words.
#pragma once

#include "core/analysis/diagnose/causes.hpp"
#include "core/analysis/diagnose/diagnosis.hpp"
#include "core/analysis/diagnose/motion_review.hpp"

namespace sat::diagnose {

// `estimated` says that the cause's samples were thinned, so their counts are not exact.
CaptureFinding finding_for(const Cause& cause, bool estimated);
CaptureFinding finding_for(const Incident& first, std::uint64_t count);

}  // namespace sat::diagnose
