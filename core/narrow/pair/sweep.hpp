// When two moving shapes of any kind first meet.
#pragma once

#include <optional>

#include "core/narrow/pair/pair_test.hpp"

namespace sat {

// A steady motion over times 0 to 1, in the world.
struct Motion {
  Vec2 translation{};
  double rotation = 0;
  std::optional<Vec2> pivot;  // at time 0; the centroid if there is none. It travels with the translation.
  bool operator==(const Motion&) const = default;
};

struct Impact {
  double time = 0;
  Vec2 normal{};  // from A to B
  Vec2 point{};
};

// The first contact, at time 0 for shapes that already collide. Throws as test_pair does.
std::optional<Impact> sweep_pair(const PlacedShape& a, const Motion& motion_a, const PlacedShape& b,
                                 const Motion& motion_b, double epsilon = default_epsilon);

// Whether the shapes ever overlap by more than `epsilon`, or pass through each other. Shapes that only touch,
// such as a box that slides along a floor or leaves it, are not blocked. Throws as test_pair does.
bool sweep_blocked(const PlacedShape& a, const Motion& motion_a, const PlacedShape& b, const Motion& motion_b,
                   double epsilon = default_epsilon);

// Where the motion has taken the shape at that time.
Transform transform_at(const PlacedShape& shape, const Motion& motion, double time);

// The centre of area in the world; of length, for a shape with no area.
Vec2 centroid_of(const PlacedShape& shape);

}  // namespace sat
