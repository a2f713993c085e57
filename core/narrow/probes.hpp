// A probe rides along with SeparatingAxisTest, and is consulted on each axis.
#pragma once

#include <vector>

#include "core/narrow/sat.hpp"

namespace sat {

// Agrees with everything, and compiles away.
struct NoProbe {
  // May turn the axis, or refuse it. Two points in one place give no direction.
  template <class T>
  bool admit(SatAxis<T>& axis) const {
    return axis.direction != Vector2<T>{0, 0};
  }
  // May change the shadows, and what was concluded from them.
  template <class T>
  void review(SatOverlap<T>& /*test*/) const {}
};

// Leaves the decisions to another probe, and logs every axis that was tested.
template <class T, class Probe>
class TracingProbe {
 public:
  TracingProbe(Probe& decider, std::vector<SatOverlap<T>>& log) : decider_(decider), log_(log) {
    log_.clear();
  }

  bool admit(SatAxis<T>& axis) const { return decider_.admit(axis); }
  void review(SatOverlap<T>& test) {
    decider_.review(test);
    log_.push_back(test);
  }

 private:
  Probe& decider_;
  std::vector<SatOverlap<T>>& log_;
};

}  // namespace sat
