#include "core/analysis/diagnose/recorded_world.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sat::diagnose {
namespace {

bool has_same_bodies(const RecordedFrame& one, const RecordedFrame& other) {
  return std::equal(one.bodies.begin(), one.bodies.end(), other.bodies.begin(), other.bodies.end(),
                    [](const RecordedBody& a, const RecordedBody& b) { return a.serial == b.serial; });
}

double finite_or_zero(double value) { return std::isfinite(value) ? value : 0; }

}  // namespace

BodyDef describe(const RecordedBody& body) {
  BodyDef described = *body.definition;
  if (described.name.empty()) described.name = body.id.is_number ? "id " + body.id.text : body.id.text;
  described.position = body.position;
  described.angle = body.angle;
  described.velocity = body.velocity.value_or(Vec2{});
  described.angular_velocity = body.angular_velocity.value_or(0);
  return described;
}

BodyId recorded_body_id(std::uint32_t slot) { return {slot, 1}; }

World world_of(const RecordedFrame& frame, const Settings& settings) {
  // A free slot is held by an empty body until the ids are dealt.
  std::vector<BodyDef> bodies;
  bodies.reserve(frame.bodies.size());
  for (const RecordedBody& body : frame.bodies) bodies.push_back(body.exists() ? describe(body) : BodyDef{});
  World world(settings, std::move(bodies));
  for (std::uint32_t slot = 0; slot < frame.bodies.size(); ++slot)
    if (!frame.bodies[slot].exists()) world.remove(recorded_body_id(slot));
  world.detect();
  return world;
}

void show_frame(World& world, const RecordedFrame& shown, const RecordedFrame& wanted) {
  if (!has_same_bodies(shown, wanted)) {
    world = world_of(wanted, world.settings());
    return;
  }
  for (std::uint32_t slot = 0; slot < wanted.bodies.size(); ++slot) {
    const RecordedBody& before = shown.bodies[slot];
    const RecordedBody& body = wanted.bodies[slot];
    const BodyId id = recorded_body_id(slot);
    if (body.definition != before.definition && *body.definition != *before.definition) {
      world.replace(id, describe(body));
      continue;
    }
    if (body.position != before.position || body.angle != before.angle)
      world.set_pose(id, body.position, body.angle);
    if (body.velocity != before.velocity || body.angular_velocity != before.angular_velocity)
      world.set_velocity(id, body.velocity.value_or(Vec2{}), body.angular_velocity.value_or(0));
  }
  world.detect();
}

std::vector<ContactView> claimed_contacts(const RecordedFrame& frame) {
  std::vector<ContactView> views;
  views.reserve(frame.contacts.size());
  for (const RecordedContact& contact : frame.contacts) {
    const RecordedBody& a = frame.bodies[contact.bodies.a];
    const RecordedBody& b = frame.bodies[contact.bodies.b];
    const Vec2 normal = contact.normal.value_or(Vec2{});
    ContactView& view = views.emplace_back();
    view.a = recorded_body_id(contact.bodies.a);
    view.b = recorded_body_id(contact.bodies.b);
    view.shape_a = contact.shape_a.value_or(0);
    view.shape_b = contact.shape_b.value_or(0);
    view.normal = {finite_or_zero(normal.x), finite_or_zero(normal.y)};
    view.separation = -finite_or_zero(contact.depth.value_or(0));
    view.colliding = view.separation <= 0;
    view.sensor = a.definition->sensor || b.definition->sensor;
    // With no points given, the moving body's position stands in for one.
    view.points[0] = {b.definition->type == BodyType::fixed ? a.position : b.position, view.separation};
    view.point_count = static_cast<std::uint32_t>(std::clamp<std::size_t>(contact.points.size(), 1, 2));
    for (std::size_t i = 0; i < std::min<std::size_t>(contact.points.size(), 2); ++i)
      view.points[i] = {contact.points[i], view.separation};
  }
  return views;
}

}  // namespace sat::diagnose
