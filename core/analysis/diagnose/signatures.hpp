// Everything that diagnose holds against a recording.
#pragma once

#include "core/faults/tie_breaks.hpp"

namespace sat::diagnose {

struct FaultSignature : faults::Signature {
  Fault fault{};
  // It is a mistake in the routine for one pairing of shapes, so right answers for others are no objection.
  bool in_one_routine = false;
};

// Each fault's own signatures, and a replay of each of its variants. They remember samples by address.
std::vector<FaultSignature> all_signatures(std::span<const ContactSample> wrong,
                                           const RecordingTraits& traits);

}  // namespace sat::diagnose
