#pragma once

#include "core/faults/entries/imitation.hpp"
#include "core/faults/prediction.hpp"
#include "core/narrow/pair/prepared_pair.hpp"

namespace sat::faults {

// Runs the imitation's pair test on shapes that have their stand-ins. Within `slack` of touching, the
// verdict is moot.
Prediction predict_pair(const Imitation& imitation, const PreparedShape& a, const PreparedShape& b,
                        double slack);

}  // namespace sat::faults
