#pragma once

#include "core/geometry/aabb.hpp"

namespace sat::broad {

// No scene reaches this far, but a body that has run away may. The broad phases file it as if it
// were at the edge, which keeps their arithmetic finite, and still test its true box.
inline constexpr double world_edge = 1e30;

inline Aabb within_world(const Aabb& box) {
  const auto limit = [](double value) { return std::min(world_edge, std::max(-world_edge, value)); };
  return {{limit(box.min.x), limit(box.min.y)}, {limit(box.max.x), limit(box.max.y)}};
}

}  // namespace sat::broad
