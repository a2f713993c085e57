// Keeps enough of a recording's contacts and rays, right and wrong, to replay them after their frames have
// gone.
#pragma once

#include <tuple>
#include <unordered_map>
#include <vector>

#include "core/analysis/diagnose/contact_review.hpp"
#include "core/evidence/observation.hpp"
#include "core/support/function_ref.hpp"

namespace sat::diagnose {

struct Sample {
  FramePlace place;
  std::optional<BodySample> a;  // none for a ray
  BodySample b;
  Claim claim;
  Separation truth;  // of a pair
  Mistake mistake = Mistake::none;
  Excuses excuses;
  std::array<OtherHits, 2> other_hits;
  double size = 0;         // of the smaller shape
  double tolerance = 0;    // the error that is forgiven
  double float_error = 0;  // how far 32-bit arithmetic may stray here
  RecordedRay ray;
  std::size_t ray_index = 0;      // in its frame
  std::optional<BodySample> hit;  // what the engine says that the ray met
  std::uint64_t episode = 0;
  double weight = 1;        // how many distinct situations it stands for
  std::uint64_t count = 1;  // and how many cases, a frame each

  // It borrows from this and from the traits.
  Observation observation(const RecordingTraits& traits) const;
};

// An even sample of bounded size, which always holds the earliest. What stays as it is for many frames is
// kept once, so that it cannot outvote the rest.
class Sampler {
 public:
  // Two bodies' serials and pieces. A ray stands in for the first with 0 and its place in the frame.
  using Key = std::tuple<std::uint64_t, std::uint64_t, std::uint32_t, std::uint32_t>;
  struct Situation {
    Key key;
    FramePlace place;
    Pose relative;
    double gap = 0;
    double size = 0;
  };

  // `make` is called only if the case is to be kept.
  void add(const Situation& situation, FunctionRef<Sample()> make);
  void add(const FrameGeometry& geometry, FramePlace place, const ContactReview& review);
  const std::vector<Sample>& samples() const { return samples_; }
  bool is_thinned() const { return stride_ > 1; }

 private:
  struct Sighting {
    Pose relative;
    double gap = 0;
    std::size_t sample = 0;
    std::uint64_t frame = 0;
    std::uint64_t episode = 0;
  };
  struct KeyHash {
    std::size_t operator()(const Key& key) const;
  };

  void thin();

  std::vector<Sample> samples_;
  std::unordered_map<Key, Sighting, KeyHash> last_seen_;
  std::uint64_t situations_ = 0;
  std::uint64_t stride_ = 1;
};

}  // namespace sat::diagnose
