// Small scenes for the engine's tests.
#pragma once

#include "core/dynamics/world.hpp"
#include "core/geometry/random_shapes.hpp"

namespace sat::test {

inline BodyDef body_at(Vec2 position, Shape shape, BodyType type = BodyType::dynamic) {
  return {.type = type, .position = position, .shapes = {{std::move(shape)}}};
}

inline BodyDef crate_at(Vec2 position) { return body_at(position, make_box(0.5, 0.5)); }

// Its top passes through `top`.
inline BodyDef floor_at(Vec2 top = {}, double half_width = 20) {
  return body_at(top - Vec2{0, 1}, make_box(half_width, 1), BodyType::fixed);
}

inline BodyId id_at(std::size_t index) { return {static_cast<std::uint32_t>(index), 1}; }

inline Settings weightless() { return {.gravity = {0, 0}, .sleep = false}; }

inline void take_steps(World& world, int steps) {
  for (int i = 0; i < steps; ++i) world.step();
}

// Every kind of body and shape, thrown into a bin with a tiled floor and a turning paddle.
inline std::vector<BodyDef> mixed_heap(std::uint64_t seed, int count) {
  Random random(seed);
  const int columns = static_cast<int>(std::sqrt(count)) + 2;
  std::vector<BodyDef> bodies;
  for (int i = -1; i <= columns; ++i)
    bodies.push_back(body_at({i, -0.5}, make_box(0.5, 0.5), BodyType::fixed));
  for (const int x : {-1, columns}) bodies.push_back(body_at({x, 50}, make_box(0.5, 50), BodyType::fixed));
  bodies.push_back(body_at({columns / 2, 1.5}, make_box(1, 0.1), BodyType::kinematic));
  bodies.back().angular_velocity = 1;
  for (int i = 0; i < count; ++i) {
    BodyDef body =
        body_at({i % columns * 0.9, 1 + 0.8 * (i - i % columns) / columns},
                i % 23 == 5 ? random_concave_shape(random, {}, 0.6) : random_convex_shape(random, {}, 0.6));
    body.velocity = random_point(random, {}, i % 17 == 0 ? 40 : 2);
    body.bullet = i % 34 == 0;
    body.restitution = i % 3 == 0 ? 0.5 : 0;
    bodies.push_back(body);
  }
  return bodies;
}

}  // namespace sat::test
