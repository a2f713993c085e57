// Findings in plain words.
#pragma once

#include "core/analysis/diagnose/case_file.hpp"
#include "core/analysis/diagnose/diagnosis.hpp"
#include "core/analysis/diagnose/incident.hpp"
#include "core/analysis/diagnose/movement/symptom.hpp"
#include "core/analysis/diagnose/oddities.hpp"

namespace sat::diagnose {

// `estimated` says that the group's samples were thinned, so their counts are not exact.
CaptureFinding finding_for(const Group& group, bool estimated);
CaptureFinding finding_for(const IncidentGroup& group);
CaptureFinding finding_for(const Oddity& oddity);
CaptureFinding finding_for(const movement::Symptom& symptom);

// For jitter in too few of the `crowd` of bodies to be a finding.
std::string stray_tremor_note(const IncidentGroup& group, std::uint64_t crowd);

}  // namespace sat::diagnose
