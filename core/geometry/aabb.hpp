#pragma once

#include <algorithm>
#include <limits>

#include "core/geometry/vec2.hpp"

namespace sat {

// An axis-aligned box, edges included. The default is empty: it overlaps nothing.
struct Aabb {
  Vec2 min{std::numeric_limits<double>::infinity()};
  Vec2 max{-std::numeric_limits<double>::infinity()};

  bool empty() const { return !(min.x <= max.x && min.y <= max.y); }
  Vec2 size() const { return max - min; }
  Vec2 center() const { return (min + max) * 0.5; }
  double longest_side() const { return std::max(max.x - min.x, max.y - min.y); }
  Aabb grown(double margin) const { return {min - margin, max + margin}; }

  Aabb intersection(const Aabb& other) const {
    return {{std::max(min.x, other.min.x), std::max(min.y, other.min.y)},
            {std::min(max.x, other.max.x), std::min(max.y, other.max.y)}};
  }

  void include(const Aabb& other) {
    min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y)};
    max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y)};
  }
  void include(Vec2 point) { include(Aabb{point, point}); }

  // One branch, not four: in a broad phase each comparison is a coin toss.
  bool overlaps(const Aabb& other) const {
    return (int{min.x <= other.max.x} & int{other.min.x <= max.x} & int{min.y <= other.max.y} &
            int{other.min.y <= max.y}) != 0;
  }
  bool contains(Vec2 point) const { return overlaps({point, point}); }
  bool contains(const Aabb& other) const { return contains(other.min) && contains(other.max); }
  bool operator==(const Aabb&) const = default;
};

}  // namespace sat
