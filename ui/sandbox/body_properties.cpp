#include "ui/sandbox/body_properties.hpp"

#include <array>

namespace sat::ui::sandbox {
namespace {

// `path` leads from a body to the property, member by member.
template <auto... path>
constexpr BodyProperty property(const char* name, bool is_motion = false) {
  return {name, [](const BodyDef& a, const BodyDef& b) { return (a.*....*path) == (b.*....*path); },
          [](const BodyDef& from, BodyDef& to) { (to.*....*path) = (from.*....*path); }, is_motion};
}

constexpr std::array property_table{property<&BodyDef::type>("Type"),
                                    property<&BodyDef::position, &Vec2::x>("Position x", true),
                                    property<&BodyDef::position, &Vec2::y>("Position y", true),
                                    property<&BodyDef::angle>("Angle", true),
                                    property<&BodyDef::scale, &Vec2::x>("Scale x"),
                                    property<&BodyDef::scale, &Vec2::y>("Scale y"),
                                    property<&BodyDef::velocity, &Vec2::x>("Velocity x", true),
                                    property<&BodyDef::velocity, &Vec2::y>("Velocity y", true),
                                    property<&BodyDef::angular_velocity>("Spin", true),
                                    property<&BodyDef::one_way>("One-way"),
                                    property<&BodyDef::density>("Density"),
                                    property<&BodyDef::friction>("Friction"),
                                    property<&BodyDef::restitution>("Restitution"),
                                    property<&BodyDef::filter, &Filter::layer>("Layer"),
                                    property<&BodyDef::filter, &Filter::mask>("Mask"),
                                    property<&BodyDef::sensor>("Sensor"),
                                    property<&BodyDef::bullet>("Bullet")};

}  // namespace

std::span<const BodyProperty> body_properties() { return property_table; }

void repeat_edit(const BodyDef& before, const BodyDef& after, BodyDef& body) {
  for (const BodyProperty& one : property_table)
    if (!one.same(before, after)) one.copy(after, body);
}

bool holds_its_origin(const BodyDef& body) {
  Aabb box;
  for (const ShapeDef& shape : body.shapes) box.include(bounds_of(shape.shape));
  const auto within = [&](int axis) {
    return (box.min[axis] < 0 && box.max[axis] > 0) || (box.min[axis] == 0 && box.max[axis] == 0);
  };
  return box.empty() || (within(0) && within(1));
}

void keep_center(const BodyDef& before, Vec2 center, BodyDef& body) {
  if (body.angle == before.angle && body.scale == before.scale) return;
  const Vec2 local = before.transform().pose().undo(center) / before.scale;
  body.position += center - body.transform().pose().apply(local * body.scale);
}

}  // namespace sat::ui::sandbox
