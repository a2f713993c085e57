// The order of a step, and the scratch memory of its stages.
#pragma once

#include "core/dynamics/contact_finder.hpp"
#include "core/dynamics/continuous.hpp"
#include "core/dynamics/driven_bodies.hpp"
#include "core/dynamics/pair_finder.hpp"
#include "core/dynamics/sleep.hpp"
#include "core/dynamics/solver.hpp"
#include "core/dynamics/storage.hpp"

namespace sat {

// Holds nothing from one step to the next that can change a result.
class Stepper {
 public:
  static std::vector<Stage> stages(const Settings& settings);

  void detect(WorldState& state, PieceIndexes& indexes);
  void step(WorldState& state, PieceIndexes& indexes);
  // The first part of a step, up to and including one of stages().
  void step_through(WorldState& state, PieceIndexes& indexes, std::size_t last_stage);
  // Finds the same pairs again, for the counts of another broad phase.
  void recount_candidates(WorldState& state, PieceIndexes& indexes);

 private:
  void reorder_if_due(WorldState& state, PieceIndexes& indexes);
  void solve(WorldState& state, PieceIndexes& indexes, int stages);

  PairFinder pair_finder_;
  ContactFinder contact_finder_;
  Sleep sleep_;
  Solver solver_;
  Continuous continuous_;
  DrivenBodies driven_;
  ReorderScratch reorder_scratch_;
};

}  // namespace sat
