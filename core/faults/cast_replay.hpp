#pragma once

#include "core/faults/entries/imitation.hpp"
#include "core/faults/prediction.hpp"

namespace sat::faults {

// Runs the imitation's ray cast or sweep on `query`, which is the observed one as the imitation reads it.
Prediction predict_cast(const Imitation& imitation, const Query& query, const Observation& seen);

}  // namespace sat::faults
