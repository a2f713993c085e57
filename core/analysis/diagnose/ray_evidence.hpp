// All that is kept of a recording's rays. Each is split into what it says of single bodies.
#pragma once

#include "core/analysis/diagnose/case_file.hpp"
#include "core/analysis/diagnose/ray_review.hpp"

namespace sat::diagnose {

class RayEvidence {
 public:
  void observe(const FrameGeometry& geometry, FramePlace place);
  // The groups borrow its samples.
  std::vector<Group> judge(const RecordingTraits& traits) const;
  bool is_thinned() const;

 private:
  struct Cast {
    const FrameGeometry& geometry;
    FramePlace place;
    std::size_t index;
    const RecordedRay& ray;
    RayReview review;
  };

  static void add(Sampler& sampler, const Cast& cast, PieceRef piece, Mistake mistake);
  void sample_a_body_passed_by(const Cast& cast);

  std::map<Mistake, Sampler> wrong_;
  Sampler hits_;
  Sampler misses_;
  std::size_t turn_ = 0;
};

}  // namespace sat::diagnose
