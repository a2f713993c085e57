#include "ui/character/character_body.hpp"

#include <algorithm>

#include "core/dynamics/world.hpp"
#include "core/geometry/shape_parts.hpp"

namespace sat::ui::character {
namespace {

constexpr std::string_view new_character_name = "character";

Aabb bounds_under(const BodyDef& body, const Transform& transform) {
  Aabb bounds;
  for (const ShapeDef& shape : body.shapes) bounds.include(bounds_of(transformed(shape.shape, transform)));
  return bounds;
}

Vec2 feet_of(const BodyDef& body, Vec2 gravity) {
  const Aabb bounds = bounds_under(body, body.transform());
  return bounds.center() + unit_or(gravity, {}) * bounds.size() / 2.0;
}

Shape capsule_of_size(Vec2 size) {
  const double radius = std::min(size.x, size.y) / 2;
  const Vec2 end = size / 2.0 - radius;
  return Capsule{-end, end, radius};
}

}  // namespace

BodyDef new_character(Vec2 at, double units_per_meter) {
  const Vec2 half = usual_size_in_meters * (units_per_meter / 2);
  return taken_over({.name = std::string(new_character_name),
                     .position = at,
                     .filter = {World::any_layer, World::any_layer},
                     .shapes = {{make_box(half.x, half.y)}}});
}

bool is_new_character(const BodyDef& body) { return body.name == new_character_name; }

BodyDef taken_over(BodyDef body) {
  body.type = BodyType::kinematic;
  body.velocity = {};
  body.angular_velocity = 0;
  body.drive = Drive{CharacterDef{}};
  if (std::ranges::all_of(body.shapes, [&](const ShapeDef& shape) { return body.is_sensor(shape); })) {
    body.sensor = false;
    for (ShapeDef& shape : body.shapes) {
      ShapeOverrides own = *shape.own;
      own.sensor.reset();
      shape.own = own;
    }
  }
  return body;
}

Vec2 size_of(const BodyDef& body) {
  return body.shapes.empty() ? Vec2{} : bounds_under(body, {.scale = body.scale}).size();
}

bool is_rounded(const BodyDef& body) {
  return body.shapes.size() == 1 && radius_of(body.shapes[0].shape) != nullptr;
}

BodyDef reshaped(BodyDef body, Vec2 size, bool rounded, Vec2 gravity) {
  if (body.shapes.empty()) return body;
  const Vec2 feet = feet_of(body, gravity);
  if (rounded || is_rounded(body)) {
    body.shapes.resize(1);
    body.shapes[0].shape = rounded ? capsule_of_size(size) : make_box(size.x / 2, size.y / 2);
    body.scale = {1, 1};
  } else {
    const Vec2 before = size_of(body);
    for (const int axis : {0, 1})
      if (before[axis] > 0) body.scale[axis] *= size[axis] / before[axis];
  }
  body.position += feet - feet_of(body, gravity);
  return body;
}

}  // namespace sat::ui::character
