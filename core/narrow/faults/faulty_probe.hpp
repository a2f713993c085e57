#pragma once

#include <vector>

#include "core/narrow/faults/habits.hpp"
#include "core/narrow/sat.hpp"

namespace sat {

// What a program would report if this axis won.
struct AxisAnswer {
  Vec2 normal{};
  double depth = 0;
  bool sign_is_moot = false;  // a tie decides the normal's sign
};

// Rides along with SeparatingAxisTest. It logs every axis, and makes the mistakes of its habits.
template <class T>
class FaultyProbe {
 public:
  struct Subject {
    const SatShape<T>& shape;
    const Transform& transform;
  };

  FaultyProbe(const Habits& habits, Subject a, Subject b, T epsilon, std::vector<SatOverlap<T>>& log)
      : habits_(habits), a_(a), b_(b), epsilon_(epsilon), log_(log) {
    log_.clear();
  }

  bool admit(SatAxis<T>& axis) const;
  void review(SatOverlap<T>& test);

  // Differences below `tie` count as ties.
  AxisAnswer answer_for(const SatOverlap<T>& test, double tie) const;
  // The least of the numbers that were compared with -EPSILON.
  T closest_call() const { return closest_call_; }

 private:
  const Subject& owner(const SatAxis<T>& axis) const { return axis.owner == Side::a ? a_ : b_; }
  bool admit_edge(SatAxis<T>& axis) const;
  Vector2<T> cached_normal(const SatAxis<T>& axis) const;
  T length_of(const SatAxis<T>& axis) const;
  void spoil_shadow(SatInterval<T>& shadow, const SatShape<T>& shape, const SatAxis<T>& axis) const;
  void compare_mixed_ends(SatOverlap<T>& test) const;
  void compare_one_side(SatOverlap<T>& test) const;

  const Habits& habits_;
  Subject a_;
  Subject b_;
  T epsilon_;
  T closest_call_ = std::numeric_limits<T>::infinity();
  std::vector<SatOverlap<T>>& log_;
};

}  // namespace sat
