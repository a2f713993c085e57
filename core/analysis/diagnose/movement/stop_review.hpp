// Where a body stops when it wants to go on: short of a surface, sunk in one, or held by one that it should
// slide along.
#pragma once

#include "core/analysis/diagnose/movement/collider_fit.hpp"
#include "core/analysis/diagnose/movement/replay_tally.hpp"
#include "core/analysis/diagnose/movement/seam_review.hpp"

namespace sat::diagnose::movement {

class StopReview {
 public:
  void observe(const Stride& stride, const Matches& matches);
  void conclude(const ReplayTally& tally, Findings& findings) const;

 private:
  // Stops at one distance from surfaces that face one way.
  struct Gap {
    Vec2 normal{};
    double gap = 0;
    Series cases;
    bool certain = false;  // it is known to have wanted to go on, or it fell there
  };

  // A stop, until it has lasted long enough to be one.
  struct Halt {
    int frames = 0;  // 0 if there is none
    bool certain = false;
    bool fell = false;
    Sighting sighting;
    Vec2 normal{};
    double gap = 0;
    Matches matches;
    bool within_move = false;  // the surface was nearer than the move was long
  };

  struct Short {
    Sighting sighting;
    Matches matches;
    Vec2 asked{};  // toward the surface
  };

  struct Side {
    Vec2 normal{};
    double nearest = HUGE_VAL;  // that it has ever come
  };

  void follow_halt(const Stride& stride, int axis);
  void note_shortfall(const Stride& stride, int axis, const Matches& matches);
  void note_open_stop(const Stride& stride, int axis, const FacesAhead& ahead, const Matches& matches);
  void note_slope(const Stride& stride, Vec2 heading);
  void note_face(const Stride& stride, int axis, const Face& ahead, const Matches& matches);
  void note_approaches(const Stride& stride);
  void file(const Halt& halt);
  std::vector<Standoff> standoffs(Series& wrong) const;
  void conclude_gaps(const naming::Cause& undone, Findings& findings) const;
  void conclude_snags(const naming::Cause& undone, Findings& findings) const;

  ColliderScale scale_;
  std::array<Halt, 2> halts_;
  std::vector<Gap> gaps_;
  std::vector<Side> sides_;
  Series shorts_;  // within one move of a surface, or unable to slide along one
  Votes short_votes_;
  std::optional<Short> fresh_short_;
  Series unslid_;
  std::size_t unslid_axis_ = 0;
  std::array<std::uint64_t, 2> slides_{};  // along each axis, while pressed to something on the other
  SeamReview seams_;
  Series slopes_;
};

}  // namespace sat::diagnose::movement
