// Continuous collision: shortens the moves that would carry a body through something.
//
// A body that is stopped keeps its velocity. It is left touching, so the next step's solver has the
// contact, with its friction and its bounce.
#pragma once

#include "core/dynamics/piece_index.hpp"

namespace sat {

class Continuous {
 public:
  // Between the solver and the applying of state.moves. Fills state.impacts.
  // `anchored` lists the solid contacts that have one dynamic body.
  void run(WorldState& state, PieceIndexes& indexes, std::span<const Index> anchored);

 private:
  struct Hit {
    double time = 1;
    Index obstacle = no_index;  // a body

    // The lower index wins a tie, since broad phases give their hits in different orders.
    void keep_earlier(double other_time, Index other) {
      if (other_time < time || (other_time == time && time < 1 && other < obstacle))
        *this = {other_time, other};
    }
  };

  struct alignas(64) ChunkResult {
    std::vector<Index> nearby;
    std::vector<ImpactView> impacts;
    std::uint64_t swept = 0;
  };

  void measure_static_depths(const WorldState& state, std::span<const Index> anchored);
  void sweep_group(WorldState& state, std::size_t group, const CurrentIndexes& indexes,
                   ChunkResult& result) const;
  void stop_at_resting(WorldState& state, Index body, const CurrentIndexes& indexes,
                       ChunkResult& result) const;
  void find_bullet_hits(const WorldState& state, const CurrentIndexes& indexes, std::size_t proxy);
  // Returns whether any move was cut short.
  bool stop_bullets(WorldState& state, const CurrentIndexes& indexes);

  std::vector<float> static_depths_;  // each body's deepest overlap with a static one
  Buffer<Index> with_depth_;          // those for which that is not zero
  std::vector<ChunkResult> chunks_;

  Buffer<Aabb> swept_boxes_;
  std::unique_ptr<BroadPhase> swept_phase_;
  BroadPhaseOptions swept_options_;
  std::vector<Index> near_bullet_;
  Buffer<Hit> hits_;
};

}  // namespace sat
