#pragma once

#include "core/narrow/pair/pair_overrides.hpp"

namespace sat {

// Makes SeparatingAxisTest's decisions as the overrides say.
template <class T>
class OverridingProbe {
 public:
  OverridingProbe(const PairOverrides& overrides, SatPair<T> pair, T epsilon)
      : overrides_(overrides), pair_(pair), epsilon_(epsilon) {}

  bool admit(SatAxis<T>& axis) const;
  void review(SatOverlap<T>& test);

  // Differences below `tie` count as ties.
  AxisAnswer answer_for(const SatOverlap<T>& test, double tie) const;
  // The least of the overlaps that were compared with -EPSILON.
  T closest_call() const { return closest_call_; }

 private:
  const PairOverrides& overrides_;
  SatPair<T> pair_;
  T epsilon_;
  T closest_call_ = std::numeric_limits<T>::infinity();
};

}  // namespace sat
