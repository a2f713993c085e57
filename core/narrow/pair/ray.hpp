// Where a ray meets a shape of any kind.
#pragma once

#include <optional>

#include "core/narrow/pair/pair_test.hpp"

namespace sat {

struct Ray {
  Vec2 from{};
  Vec2 travel{};
  bool endless = false;  // it goes on past the end of `travel`

  Vec2 at(double fraction) const { return from + travel * fraction; }
  bool operator==(const Ray&) const = default;
};

// Fractions count lengths of the ray's travel. A ray of no length has 0 for both.
struct RayCast {
  double fraction = 0;
  Vec2 point{};
  Vec2 normal{};        // a unit vector out of the surface; from inside, back along the ray
  bool inside = false;  // the ray starts in the shape, and not merely on its surface
  double exit = 0;      // where it first leaves the shape, even past the ray's end
};

// The surface belongs to the shape, so a ray that grazes it, ends on it or starts on it hits. With an
// `epsilon`, so does one that only comes that near. Throws as test_pair does.
std::optional<RayCast> cast_ray_at(const Ray& ray, const PlacedShape& shape, double epsilon = 0);

// The ray from its start to its end. An endless one reaches just past `bounds`.
Segment covered_by(const Ray& ray, const Aabb& bounds);

}  // namespace sat
