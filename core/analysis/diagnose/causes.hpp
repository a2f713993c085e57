// Sorts wrong contacts by the faults that explain them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/analysis/diagnose/specimen.hpp"

namespace sat {

struct Cause {
  std::vector<Fault> candidates;           // all that fit equally, the likeliest first; none if unexplained
  std::vector<const Specimen*> specimens;  // by frame
  std::string remark;
};

// A fault is named only if it predicts the wrong answers and also spares the right ones. The cause that
// explains most comes first, and what none explains comes last, one cause for each kind of mistake.
std::vector<Cause> find_causes(std::span<const Specimen> wrong, std::span<const Specimen> right,
                               const RecordingTraits& traits);

}  // namespace sat
