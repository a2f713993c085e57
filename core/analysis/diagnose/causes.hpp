// From the evidence to its causes: the innocent readings, then the faults, then a pattern for the rest.
#pragma once

#include "core/analysis/diagnose/case_file.hpp"
#include "core/analysis/diagnose/contact_evidence.hpp"

namespace sat::diagnose {

struct Verdict {
  std::vector<Group> groups;  // those with a model first
  std::vector<std::string> notes;
  Excuses accepted;
  bool estimated = false;  // the samples were thinned, so counts are not exact
  double unexplained = 0;  // the number of situations that no model or reading accounts for
};

// The verdict borrows the evidence's samples.
Verdict judge_contacts(const ContactEvidence& evidence, const RecordingTraits& traits);

}  // namespace sat::diagnose
