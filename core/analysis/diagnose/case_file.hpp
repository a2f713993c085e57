// A recording's samples as observations, sorted into those that are excused, explained and left over.
#pragma once

#include <deque>

#include "core/analysis/diagnose/sampler.hpp"
#include "core/analysis/naming/explanation.hpp"

namespace sat::diagnose {

// Wrong samples that share a cause, the earliest first.
struct Group {
  naming::Cause cause;
  std::vector<const Sample*> samples;
};

class CaseFile {
 public:
  struct Case {
    const Sample* sample = nullptr;
    Observation seen;
    bool closed = false;  // it is excused, or has its group
  };
  using Cases = std::vector<Case*>;

  // Borrows the traits, and the samples that it is given.
  explicit CaseFile(const RecordingTraits& traits) : traits_(traits) {}

  // Returns the new cases.
  Cases add(const Sampler& sampler);
  // The wrong ones that are not closed.
  Cases open();
  // Unlisted pairs are turned so that A is the body that the engine would have put first.
  void order_pairs();

  // Each of these closes the cases that it puts in groups.
  std::vector<Group> explain();
  std::vector<Group> describe_the_rest();
  static Group group_of(naming::Cause cause, const Cases& cases);

 private:
  std::string pattern_in(const Cases& cases) const;

  const RecordingTraits& traits_;
  std::deque<Case> cases_;
  std::vector<const Observation*> evidence_;
  std::optional<naming::Explanation> explanation_;
  std::uint64_t samplers_ = 0;
};

}  // namespace sat::diagnose
