#include "core/narrow/pair/overriding_probe.hpp"

namespace sat {

template <class T>
bool OverridingProbe<T>::admit(SatAxis<T>& axis) const {
  for (const auto& skips : overrides_.skip_axis.template in<T>())
    if (skips(axis, pair_)) return false;
  const bool of_edge = axis.kind == AxisKind::edge_normal;
  if (axis.direction == Vector2<T>{0, 0})
    return of_edge && overrides_.zero_axis != PairOverrides::ZeroAxis::skipped;

  if (of_edge && overrides_.left_normals) axis.direction = -axis.direction;
  for (const auto& change : (of_edge ? overrides_.edge_axis : overrides_.other_axis).template in<T>())
    change(axis, pair_);
  return true;
}

template <class T>
void OverridingProbe<T>::review(SatOverlap<T>& test) {
  for (const auto& change : overrides_.shadow.template in<T>()) {
    change(test.a, pair_.a, test.axis);
    change(test.b, pair_.b, test.axis);
  }
  compare_shadows(test, epsilon_);
  const SatOverlap<T> rightly_compared = test;
  for (const auto& change : overrides_.way_out.template in<T>()) change(test, pair_);
  for (const auto& change : overrides_.overlap.template in<T>()) change(test, pair_);
  const T call = test.overlap;
  if (overrides_.only_the_verdict) test = rightly_compared;

  if (test.axis.direction == Vector2<T>{0, 0}) {
    test.overlap = 0;
    test.separates = overrides_.zero_axis == PairOverrides::ZeroAxis::separates;
  } else {
    test.separates = call < -epsilon_;
    closest_call_ = std::min(closest_call_, call);
  }
}

template <class T>
AxisAnswer OverridingProbe<T>::answer_for(const SatOverlap<T>& test, double tie) const {
  const Vec2 axis(test.axis.direction);
  const WinningAxis<T> winner{test, pair_, overrides_.overlaps_are_areas ? unit_or(axis, {}) : axis, tie};
  const bool concentric = std::abs(test.a.min + test.a.max - test.b.min - test.b.max) <= tie;
  AxisAnswer answer{dot(Vec2(test.push), winner.unit) < 0 ? -winner.unit : winner.unit, test.overlap,
                    concentric};
  for (const auto& change : overrides_.sign.template in<T>()) change(answer, winner);
  for (const auto& change : overrides_.answer.template in<T>()) change(answer, winner);
  return answer;
}

template class OverridingProbe<float>;
template class OverridingProbe<double>;

}  // namespace sat
