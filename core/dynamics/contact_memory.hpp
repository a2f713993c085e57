// What a contact brings from one step into the next.
#pragma once

#include "core/dynamics/state.hpp"

namespace sat {

// Brings a contact up to date from its bodies' last moves, to first order. False, with `now` left as it was,
// once they have drifted too far for that.
inline bool carry_forward(const Contact& old, const Twist& move_a, const Twist& move_b, float smaller_reach,
                          Contact& now) {
  const Vec2f shift(move_b.linear - move_a.linear);
  const auto turn_a = static_cast<float>(move_a.angular);
  const auto turn_b = static_cast<float>(move_b.angular);
  const auto moved = [&](const ContactPoint& point) {
    return shift + left_perp(point.anchor_b) * turn_b - left_perp(point.anchor_a) * turn_a;
  };
  const Vec2f first = moved(old.points[0]);
  const Vec2f second = moved(old.points[1]);
  const float slip = std::max(std::abs(first.x) + std::abs(first.y), std::abs(second.x) + std::abs(second.y));
  const float drift_left = old.drift_left - (slip + (std::abs(turn_a) + std::abs(turn_b)) * smaller_reach);
  if (!(drift_left > 0)) return false;
  now = old;
  now.drift_left = drift_left;
  now.points[0].separation = old.points[0].separation + dot(first, old.normal);
  now.points[1].separation = old.points[1].separation + dot(second, old.normal);
  return true;
}

// Warm starting. Points are matched by place, which survives a change of reference edge. The second of a
// lone point's two places holds no impulse.
inline void inherit_from(const Contact& old, bool a_is_smaller, Contact& now) {
  if (now.may_tangle) now.resting_overlap = std::max(now.resting_overlap, old.resting_overlap);
  // After a turn of over 37 degrees it is another face that pushes.
  if (dot(now.normal, old.normal) < 0.8F) return;
  now.first_depth = old.first_depth;
  now.tangent_impulse = old.tangent_impulse;
  const auto anchor = a_is_smaller ? &ContactPoint::anchor_a : &ContactPoint::anchor_b;
  const auto apart = [&](std::size_t i, std::size_t j) {
    const Vec2f gap = now.points[i].*anchor - old.points[j].*anchor;
    return dot(gap, gap);
  };
  // Arithmetic in place of branches, each of which would be a coin toss.
  const auto alike = static_cast<std::size_t>(now.count == old.count);
  const std::size_t crossed = (alike & std::size_t{apart(0, 1) + apart(1, 0) < apart(0, 0) + apart(1, 1)}) |
                              (~alike & std::size_t{apart(1, 1) < apart(0, 0)});
  const auto take = [](ContactPoint& point, const ContactPoint& then, float share) {
    point.normal_impulse = then.normal_impulse * share;
    point.total_impulse = then.total_impulse * share;
  };
  take(now.points[0], old.points[crossed], 1);
  take(now.points[1], old.points[1 - crossed], static_cast<float>(now.count - 1));
}

}  // namespace sat
