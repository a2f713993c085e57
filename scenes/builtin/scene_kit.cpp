#include "scenes/builtin/scene_kit.hpp"

#include <utility>

#include "core/geometry/ring.hpp"

namespace sat::builtin {

BodyDef& add_body(Scene& scene, Shape shape, Vec2 position, std::string name) {
  BodyDef& body = scene.bodies.emplace_back();
  body.name = std::move(name);
  body.position = position;
  body.shapes.push_back({std::move(shape)});
  return body;
}

BodyDef& add_static(Scene& scene, Shape shape, Vec2 position, std::string name) {
  BodyDef& body = add_body(scene, std::move(shape), position, std::move(name));
  body.type = BodyType::fixed;
  return body;
}

void add_bin(Scene& scene, const Aabb& inside, double thickness) {
  const Vec2 half = inside.size() * 0.5;
  const Vec2 middle = inside.center();
  const double t = thickness / 2;
  add_static(scene, make_box(half.x + thickness, t), {middle.x, inside.min.y - t}, "floor");
  add_static(scene, make_box(t, half.y), {inside.min.x - t, middle.y}, "left wall");
  add_static(scene, make_box(t, half.y), {inside.max.x + t, middle.y}, "right wall");
}

void add_room(Scene& scene, const Aabb& inside, double thickness) {
  add_bin(scene, inside, thickness);
  add_static(scene, make_box(inside.size().x / 2 + thickness, thickness / 2),
             {inside.center().x, inside.max.y + thickness / 2}, "ceiling");
}

void make_weightless(Scene& scene, double restitution) {
  scene.settings.gravity = {};
  for (BodyDef& body : scene.bodies) {
    body.friction = 0;
    body.restitution = restitution;
  }
}

Vec2 heading(double angle) { return Rotation::from_angle(angle).apply({1, 0}); }

Polygon make_star(int points, double outer_radius, double inner_radius) {
  Polygon star;
  for (int i = 0; i < 2 * points; ++i)
    star.vertices.push_back(heading(pi / 2 + pi * i / points) * (i % 2 == 0 ? outer_radius : inner_radius));
  return star;
}

Polygon random_convex(Random& random, double radius) {
  const int sides = random.integer(3, 8);
  Polygon polygon;
  polygon.vertices.reserve(static_cast<std::size_t>(sides));
  for (int i = 0; i < sides; ++i)
    polygon.vertices.push_back(heading(2 * pi * (i + random.uniform(-0.25, 0.25)) / sides) * radius);
  return polygon;
}

Shape random_debris(Random& random, double radius) {
  switch (random.integer(0, 4)) {
    case 0: return Circle{{}, 0.8 * radius};
    case 1: return Capsule{{-radius / 2, 0}, {radius / 2, 0}, radius / 2};
    case 2: return make_box(0.7 * radius, 0.7 * radius);
    default: return random_convex(random, radius * random.uniform(0.8, 1));
  }
}

void add_wanderer(Scene& scene, Random& random, Vec2 position, double radius) {
  BodyDef& body = add_body(scene, random_convex(random, radius), position);
  body.angle = random.uniform(-pi, pi);
  body.velocity = heading(random.uniform(-pi, pi));
  body.velocity *= random.uniform(2, 6);
  body.angular_velocity = random.uniform(-2, 2);
}

CellBlock::CellBlock(int count, double aspect, double pitch)
    : columns_(static_cast<int>(std::ceil(std::sqrt(count * aspect)))),
      rows_((count + columns_ - 1) / columns_),
      pitch_(pitch) {}

}  // namespace sat::builtin
