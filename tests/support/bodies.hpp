// Plain bodies for tests.
#pragma once

#include "core/dynamics/body_def.hpp"

namespace sat::test {

inline BodyDef box_body(Vec2 position, Vec2 half_size = {0.5, 0.5}, BodyType type = BodyType::dynamic) {
  return {.type = type, .position = position, .shapes = {{make_box(half_size.x, half_size.y)}}};
}

inline BodyDef ball_body(Vec2 position, double radius = 0.5, Vec2 velocity = {}) {
  return {.position = position, .velocity = velocity, .shapes = {{Circle{{}, radius}}}};
}

// Its top is at y = 0.
inline BodyDef floor_body(double half_width = 20) {
  return box_body({0, -1}, {half_width, 1}, BodyType::fixed);
}

}  // namespace sat::test
