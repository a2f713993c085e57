// A collider that is tested in another place, or at another size, stops at the same wrong distance from
// every surface that faces one way. The gaps on opposite sides tell the two apart.
#pragma once

#include "core/analysis/diagnose/movement/symptom.hpp"

namespace sat::diagnose::movement {

// Where a body always stops, at surfaces that face one way.
struct Standoff {
  Vec2 normal{};
  double gap = 0;
  std::uint64_t episodes = 0;
  std::uint64_t exceptions = 0;
};

struct ColliderScale {
  Vec2 extent{};
  Vec2 up{};
  double tolerance = 0;  // a gap this small is no gap
  double precision = 0;  // and two that differ by this little are equal
};

// Some of the gaps must be wrong.
naming::Cause fit_collider(std::span<const Standoff> standoffs, const ColliderScale& scale);

}  // namespace sat::diagnose::movement
