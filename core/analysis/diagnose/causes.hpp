// Sorts wrong contacts by the faults that explain them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/evidence/contact_sample.hpp"
#include "core/faults/catalogue.hpp"

namespace sat::diagnose {

struct Cause {
  std::vector<Fault> candidates;  // all that fit equally, the likeliest first; none if unexplained
  std::vector<const ContactSample*> samples;  // by frame
  std::string remark;
};

// A fault is named only if it predicts the wrong answers and also spares the right ones. The cause that
// explains most comes first, and what none explains comes last, one cause for each kind of mistake.
std::vector<Cause> find_causes(std::span<const ContactSample> wrong, std::span<const ContactSample> right,
                               const RecordingTraits& traits);

}  // namespace sat::diagnose
