#pragma once

#include "core/geometry/vec2.hpp"

namespace sat {

struct Rotation {
  double cos = 1;
  double sin = 0;

  // Radians, from +x toward +y. The same bits on every platform, which libm does not promise.
  static Rotation from_angle(double angle);

  Vec2 apply(Vec2 v) const { return {cos * v.x - sin * v.y, sin * v.x + cos * v.y}; }
  Vec2 undo(Vec2 v) const { return {cos * v.x + sin * v.y, cos * v.y - sin * v.x}; }
  bool operator==(const Rotation&) const = default;
};

// A rigid placement: rotation, then translation.
struct Pose {
  Vec2 position{};
  Rotation rotation;

  Vec2 apply(Vec2 local) const { return rotation.apply(local) + position; }
  Vec2 undo(Vec2 world) const { return rotation.undo(world - position); }
  // `other` as seen from this pose's frame.
  Pose relative(const Pose& other) const {
    const Vec2 turn = rotation.undo({other.rotation.cos, other.rotation.sin});
    return {undo(other.position), {turn.x, turn.y}};
  }
  bool operator==(const Pose&) const = default;
};

// A placement as users give it: scale, then rotation, then translation.
struct Transform {
  Vec2 position{};
  double angle = 0;
  Vec2 scale{1, 1};

  Pose pose() const { return {position, Rotation::from_angle(angle)}; }
  bool operator==(const Transform&) const = default;
};

// A steady motion over times 0 to 1: a turn about the pivot, which travels with the translation.
struct Sweep {
  Pose start;
  Vec2 translation{};
  double rotation = 0;
  Vec2 pivot{};  // in the world, at time 0

  Pose at(double time) const {
    const Rotation turn = Rotation::from_angle(rotation * time);
    const Vec2 facing = turn.apply({start.rotation.cos, start.rotation.sin});
    const Vec2 arm = start.position - pivot;
    return {start.position + (turn.apply(arm) - arm + translation * time), {facing.x, facing.y}};
  }
};

}  // namespace sat
