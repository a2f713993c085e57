// Holds one frame's recorded rays against the truth.
#pragma once

#include "core/analysis/diagnose/frames/frame_geometry.hpp"
#include "core/evidence/judge.hpp"
#include "core/narrow/pair/ray.hpp"

namespace sat::diagnose {

struct RayReview {
  // Where the ray meets one body.
  struct Crossing {
    PieceRef piece;
    RayCast cast;
    double tolerance = 0;  // a length
    // An engine may pass it by: the ray only grazes it or starts in it, or it is a sensor.
    bool optional = false;
  };

  std::vector<Crossing> crossings;  // the nearest first
  // `missed` if it passed a body by, `phantom` if it hit one that is not there, or `wrong_fraction`.
  Mistake mistake = Mistake::none;

  const Crossing* crossing_of(std::optional<std::uint32_t> slot) const;
  // The nearest that no engine may pass by.
  const Crossing* first_owed() const;
};

RayReview review_ray(const FrameGeometry& geometry, const RecordedRay& ray);

// Whether the ray's mask lets it meet the piece.
bool can_meet(const FrameGeometry& geometry, const RecordedRay& ray, PieceRef piece);
double ray_tolerance(const FrameGeometry& geometry, PieceRef piece);

}  // namespace sat::diagnose
