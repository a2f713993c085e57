// Continuous collision: shortens the moves that would carry a body through something.
//
// A body that is stopped keeps its velocity. It is left touching, so the next step's solver has the
// contact, with its friction and its bounce. Nothing stops a kinematic body, so one that is hit is a
// *carrier*: it takes the body along for the rest of the step.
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

  // A body's deepest overlaps.
  struct Depths {
    float in_static = 0;
    float in_kinematic = 0;
    bool unknown = false;  // the last step stopped it, perhaps deep in a seam where no contact tells of that
  };

  // Some awake pieces, filed by the boxes that hold their whole moves.
  struct SweptPieces {
    Buffer<Index> pieces;
    Buffer<std::uint32_t> ids;
    Buffer<Aabb> boxes;
    std::unique_ptr<BroadPhase> broad_phase;

    void file(const WorldState& state, const PieceIndex& awake, std::span<const Index> chosen);
  };

  struct alignas(64) ChunkResult {
    std::vector<Index> nearby;
    std::vector<std::uint32_t> carriers;  // among the kinematic pieces, those near the present group
    std::vector<ImpactView> impacts;
    std::uint64_t swept = 0;
  };

  void measure_depths(const WorldState& state, std::span<const Index> anchored);
  void sweep_group(WorldState& state, std::size_t group, const CurrentIndexes& indexes,
                   ChunkResult& result) const;
  void stop_at_resting(WorldState& state, Index body, const CurrentIndexes& indexes,
                       ChunkResult& result) const;
  // `near` may hold all the kinematic pieces that the body can reach. If it is empty they are searched for.
  void ride_carriers(WorldState& state, Index body, const CurrentIndexes& indexes,
                     std::span<const std::uint32_t> near, ChunkResult& result) const;
  Hit first_carrier(const WorldState& state, Index body, const CurrentIndexes& indexes,
                    std::span<const std::uint32_t> near, Index ignored, ChunkResult& result) const;
  void find_bullet_hits(const WorldState& state, const CurrentIndexes& indexes, std::size_t proxy);
  // Returns whether any move was cut short.
  bool stop_bullets(WorldState& state, const CurrentIndexes& indexes, ChunkResult& result);

  std::vector<Depths> depths_;
  Buffer<Index> with_depth_;  // the bodies for which those are not zero
  std::vector<ChunkResult> chunks_;
  SweptPieces kinematic_;

  SweptPieces all_awake_;
  std::vector<Index> near_bullet_;
  Buffer<Hit> hits_;
};

}  // namespace sat
