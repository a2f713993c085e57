// All that is kept of a recording's contacts, judged at one choice of poses.
#pragma once

#include <map>

#include "core/analysis/diagnose/excuses.hpp"
#include "core/analysis/diagnose/habits.hpp"
#include "core/analysis/diagnose/sampler.hpp"

namespace sat::diagnose {

class ContactEvidence {
 public:
  // Each is sampled apart, so that a common case cannot crowd out a rare one.
  struct Stratum {
    Mistake mistake = Mistake::none;
    std::uint8_t excuse = 0;  // 0 for none, 1 for a small error, and more for the ways to pass a body
    Pairing pairing;          // of a miss
    auto operator<=>(const Stratum&) const = default;
  };

  struct Counts {
    std::uint64_t listed = 0;
    std::uint64_t wrong = 0;
    std::uint64_t biased = 0;
    // Listed contacts that look as they do when they are found, and as they do once they are resolved. A
    // depth that has gone counts fourfold.
    std::uint64_t as_found = 0;
    std::uint64_t as_resolved = 0;
  };

  // Returns the frame's reviews, with their excuses.
  std::vector<ContactReview> observe(const FrameGeometry& geometry, FramePlace place);

  const std::map<Stratum, Sampler>& wrong() const { return wrong_; }
  std::array<const Sampler*, 3> right() const { return {&listed_, &near_, &apart_}; }
  const Habits& habits() const { return habits_; }
  const Counts& counts() const { return counts_; }

 private:
  void file(const FrameGeometry& geometry, FramePlace place, const ContactReview& review);
  void count(const FrameGeometry& geometry, const ContactReview& review);
  void sample_distant_pairs(const FrameGeometry& geometry, FramePlace place,
                            std::span<const ContactReview> reviews);

  ExcuseFinder excuses_;
  Habits habits_;
  std::map<Stratum, Sampler> wrong_;
  Sampler listed_;
  Sampler near_;
  Sampler apart_;
  Counts counts_;
  std::size_t turn_ = 0;
};

}  // namespace sat::diagnose
