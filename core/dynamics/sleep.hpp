// Islands: bodies that touch fall asleep together, and wake together.
#pragma once

#include "core/dynamics/piece_index.hpp"

namespace sat {

// Wakes a body now, and has the next detection wake its island and all that touches it.
void disturb(WorldState& state, PieceIndexes& indexes, Index body);
void disturb_all(WorldState& state, PieceIndexes& indexes);

// Counts how long an awake body has been still, after a step.
void update_rest_time(WorldState& state, Index body);

class Sleep {
 public:
  void wake_disturbed(WorldState& state, PieceIndexes& indexes);
  // After the narrow phase: wakes the islands that an awake body touches, or a kinematic one is about to.
  void wake_touched(WorldState& state, PieceIndexes& indexes);
  // Before the solver, while the contacts that go to rest are those of the present poses.
  void settle(WorldState& state, PieceIndexes& indexes);

 private:
  void queue_overrun(WorldState& state, PieceIndexes& indexes, Index kinematic_piece);
  void wake_islands(WorldState& state, PieceIndexes& indexes);
  // Moves each contact to the list in which it now belongs.
  void refile_contacts(WorldState& state);
  Index root_of(Index body);

  Buffer<Index> parents_;
  std::vector<bool> restless_;
  Buffer<Contact> merged_;
  std::vector<Index> hits_;
};

}  // namespace sat
