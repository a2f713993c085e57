#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/geometry/vec2.hpp"

namespace sat {

// A place in the arrays of bodies or of pieces.
using Index = std::uint32_t;
inline constexpr Index no_index = 0xFFFFFFFF;

// Pairs and contacts are sorted by this. A is always the piece that is later in storage.
using PairKey = std::uint64_t;
constexpr PairKey pair_key(Index one, Index other) {
  return PairKey{std::max(one, other)} << 32U | std::min(one, other);
}
constexpr Index piece_a_of(PairKey key) { return static_cast<Index>(key >> 32U); }
constexpr Index piece_b_of(PairKey key) { return static_cast<Index>(key); }

// The solver's kernels move four floats at a time: from `anchor_a`, from `separation`, and from a
// contact's `resting_overlap` and `normal`. Keep each four together, in order, and within the contact.
struct ContactPoint {
  Vec2f anchor_a;  // from each centre of mass, along the world's axes
  Vec2f anchor_b;
  float separation;
  float normal_impulse;  // in the last sub-step, to start the next from
  float total_impulse;   // along the normal, in the whole last step
};

// Two pieces within the speculative margin.
struct Contact {
  PairKey key;
  Index body_a;
  Index body_b;
  float resting_overlap;  // the solver pushes out only what is deeper
  float first_depth;      // when the contact began, with this normal
  float drift_left;       // how much further the pieces may move before the manifold is found anew
  float tangent_impulse;  // in the last sub-step
  Vec2f normal;
  float friction;
  float restitution;
  std::array<ContactPoint, 2> points;  // a lone point stands twice, so that loops need not mind the count
  std::uint8_t count;
  bool a_is_dynamic;
  bool b_is_dynamic;
  bool driven : 1;  // one of the bodies is kinematic
  bool sensor : 1;
  bool seam : 1;
  bool paper_thin : 1;  // one of the pieces is
  bool may_tangle : 1;  // one of the pieces is not alone in its solid
  bool embedded : 1;    // the centre of one lies inside the other's solid, and the normal leads out

  float separation() const { return std::min(points[0].separation, points[1].separation); }
};

}  // namespace sat
