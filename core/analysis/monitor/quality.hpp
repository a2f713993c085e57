// How well the solver is doing, frame by frame.
#pragma once

#include <optional>
#include <vector>

#include "core/analysis/monitor/frame_view.hpp"

namespace sat::monitor {

struct QualitySample {
  std::uint64_t frame = 0;
  double deepest = 0;  // overlap that a dynamic body has; sensors' are left out
  double energy = 0;   // kinetic, and potential from the origin
  // The mean distance by which a dynamic body undoes its last step. A turn counts at the radius of gyration.
  double jitter = 0;
  std::size_t awake = 0;
};

class QualityMeter {
 public:
  static constexpr std::uint64_t lead_in = 2;  // frames: jitter compares two moves

  // None until it has seen the lead-in, which a run's first frames do not have. A frame that is shown
  // again has been edited, and the edit is no move.
  std::optional<QualitySample> observe(const FrameView& view);

 private:
  struct Track {
    std::uint32_t generation = 0;
    Vec2 center{};
    double angle = 0;
    Vec2 move{};
    double turn = 0;

    double advance(const BodyState& body);  // returns how far it went back
  };

  std::vector<Track> tracks_;  // by the bodies' indices
  std::optional<std::uint64_t> seen_;
  std::uint64_t since_ = 0;  // the first of the frames that it has seen in a row
  double jitter_ = 0;
};

}  // namespace sat::monitor
