// How good a proof must be: for a term to stand in one routine, and for its fault to be named.
#pragma once

#include "core/analysis/naming/proof.hpp"

namespace sat::naming {

// Drops the terms whose proofs fall short, tells of each and whether it came near, and returns the proofs of
// the rest. Once a fault is proven, it is less of a surprise to meet it in another routine.
std::vector<Proof> keep_what_stands(std::span<const Replay> replays, Model& model, bool is_proven_elsewhere,
                                    FunctionRef<void(const Term&, bool narrowly)> dropped);

struct FittedRoutine {
  std::span<const Replay> replays;
  std::span<const Term> model;
  std::span<const Proof> proofs;  // one for each term
};

// The terms whose proofs, from all the routines together, are beyond chance.
std::set<std::string> proven_identities(std::span<const FittedRoutine> routines);

}  // namespace sat::naming
