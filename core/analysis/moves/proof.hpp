// Which model, if any, predicts a program's moves: the wrong ones and the right ones alike.
#pragma once

#include "core/analysis/moves/models.hpp"
#include "core/analysis/naming/cause.hpp"

namespace sat::moves {

struct Proof {
  std::optional<Model> model;  // only if it is proven. It may be a slip
  naming::Cause cause;         // without a model, it has only the faults that come near
};

// It tries the models as they are, and then in steps.
Proof prove(const std::vector<Model>& models, Trials trials, const Allowance& allowance);

}  // namespace sat::moves
