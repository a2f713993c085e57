#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "core/analysis/diagnose/contact_review.hpp"

namespace sat::diagnose {

BodySample sample_body(const FrameGeometry& geometry, PieceRef piece);

// An even sample of bounded size, which always holds the earliest. A pair that stays as it is for
// many frames is kept once, so that it cannot outvote the rest.
class ContactSampler {
 public:
  void add(const FrameGeometry& geometry, FramePlace place, const ContactReview& review);
  const std::vector<ContactSample>& samples() const { return samples_; }
  bool is_thinned() const { return stride_ > 1; }

 private:
  struct Sighting {
    Pose relative;
    double gap = 0;
    std::size_t sample = 0;
  };

  void thin();

  std::vector<ContactSample> samples_;
  std::map<std::tuple<std::uint64_t, std::uint64_t, std::uint32_t, std::uint32_t>, Sighting> last_seen_;
  std::uint64_t situations_ = 0;
  std::uint64_t stride_ = 1;
};

}  // namespace sat::diagnose
