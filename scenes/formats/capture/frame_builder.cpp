#include "scenes/formats/capture/frame_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "scenes/formats/scene/read.hpp"
#include "scenes/io/limits.hpp"
#include "scenes/io/text.hpp"

namespace sat::capture {
namespace {

RecordedId read_id(const json::Value& value) {
  if (value.is(json::Kind::string)) return {value.string(), false};
  if (!value.is(json::Kind::number)) value.expected("an id: a whole number or a string");
  // Taken as text, since addresses and packed handles overflow a signed integer.
  const std::string_view digits = value.source();
  if (std::all_of(digits.begin(), digits.end(), is_digit)) return {std::string(digits), true};
  return {std::to_string(value.integer()), true};
}

// JSON has no NaN. Programs write null for one, or a word.
bool stands_for_nan(const json::Value& value) {
  if (value.is(json::Kind::null)) return true;
  if (!value.is(json::Kind::string) && !value.is(json::Kind::number)) return false;
  if (is_digit(value.source().back())) return false;
  const std::string word = lower_case(value.source());
  return word.find("nan") != std::string::npos || word.find("inf") != std::string::npos;
}

double number_or_nan(const json::Value& value) {
  if (const auto plain = value.plain_number()) return *plain;
  return stands_for_nan(value) ? std::numeric_limits<double>::quiet_NaN() : value.number();
}

Vec2 point_or_nan(const json::Value& value) {
  if (!value.is(json::Kind::list)) value.expected("[x, y]");
  Vec2 point{};
  int count = 0;
  for (const json::Value item : value.items()) {
    if (count == 2) value.expected("[x, y]");
    point[count++] = number_or_nan(item);
  }
  if (count < 2) value.expected("[x, y]");
  return point;
}

bool is_usable(Vec2 point) {
  return std::abs(point.x) <= max_coordinate && std::abs(point.y) <= max_coordinate;
}

bool has_spoiled_motion(json::Object& body) {
  for (const std::string_view key : {"position", "velocity", "move"})
    if (const auto value = body.find(key); value && !is_usable(point_or_nan(*value))) return true;
  for (const std::string_view key : {"angle", "angular_velocity"})
    if (const auto value = body.find(key); value && !is_usable({number_or_nan(*value), 0})) return true;
  return false;
}

Aabb read_aabb(const json::Value& value) {
  const std::vector<json::Value> sides = value.items().to_vector();
  if (sides.size() != 4) value.expected("[min x, min y, max x, max y]");
  const Aabb box{{sides[0].coordinate(), sides[1].coordinate()},
                 {sides[2].coordinate(), sides[3].coordinate()}};
  if (box.empty()) value.expected("[min x, min y, max x, max y], with no min above its max");
  return box;
}

void read_motion(json::Object& object, RecordedBody& body) {
  if (const auto value = object.find("position")) body.position = value->point();
  if (const auto value = object.find("angle")) body.angle = value->coordinate();
  if (const auto value = object.find("velocity")) body.velocity = value->point();
  if (const auto value = object.find("angular_velocity")) body.angular_velocity = value->coordinate();
  if (const auto value = object.find("move")) body.move = value->point();
  if (const auto value = object.find("aabb")) body.aabb = read_aabb(*value);
  if (const auto value = object.find("sprite")) body.sprite = read_aabb(*value);
  if (const auto value = object.find("asleep")) body.asleep = value->boolean();
  if (const auto value = object.find("teleported")) body.teleported = value->boolean();
}

// Keeps the old definition where it can, so that frames share it.
void read_definition(json::Object& object, RecordedBody& body) {
  const auto members = object.members();
  if (body.definition && std::all_of(members.begin(), members.end(), [](const auto& m) { return m.asked; }))
    return;
  BodyDef definition = body.definition ? *body.definition : BodyDef{};
  read_body_fields(object, definition);
  definition.position = definition.velocity = {};
  definition.angle = definition.angular_velocity = 0;
  if (!body.definition || definition != *body.definition)
    body.definition = std::make_shared<const BodyDef>(std::move(definition));
}

std::optional<std::uint32_t> read_shape_index(const std::optional<json::Value>& value,
                                              const RecordedBody& body) {
  if (!value) return std::nullopt;
  const std::int64_t index = value->integer(0);
  const std::size_t count = body.definition->shapes.size();
  if (static_cast<std::size_t>(index) >= count)
    value->fail(
        fmt::format("body {} has no shape {}: it has {}, counted from 0", body.id.text, index, count));
  return static_cast<std::uint32_t>(index);
}

}  // namespace

void FrameBuilder::apply(const json::Value& line, bool normals_b_to_a) {
  json::Object object = line.object();
  if (object.has("satscope_capture")) line.fail("a second header: give each run a file of its own");
  RecordedFrame& frame = state_.frame;
  read_number(object);
  frame.dt.reset();
  if (const auto dt = object.find("dt")) frame.dt = dt->number(0, max_coordinate);
  for (RecordedBody& body : frame.bodies) {
    body.teleported = false;
    body.move.reset();
  }
  frame.contacts.clear();
  frame.ignored.clear();
  frame.rays.clear();
  removed_.clear();

  if (const auto ids = object.find("removed"))
    for (const json::Value id : ids->items()) remove_body(id);
  const auto contacts = object.find("contacts");
  frame.claims_contacts = contacts.has_value();
  if (const auto bodies = object.find("bodies"))
    for (const json::Value body : bodies->items()) update_body(body);
  if (contacts)
    for (const json::Value contact : contacts->items()) add_contact(contact, normals_b_to_a);
  if (const auto pairs = object.find("ignored"))
    for (const json::Value pair : pairs->items()) add_ignored(pair);
  std::sort(frame.ignored.begin(), frame.ignored.end());
  if (const auto rays = object.find("rays"))
    for (const json::Value ray : rays->items()) add_ray(ray);
  object.warn_of_unknown_keys();
  ++state_.frames;
}

void FrameBuilder::restore(const State& state) {
  state_ = state;
  slots_.clear();
  free_slots_.clear();
  for (std::uint32_t slot = 0; slot < state_.frame.bodies.size(); ++slot) {
    const RecordedBody& body = state_.frame.bodies[slot];
    if (body.exists()) {
      slots_.emplace(body.id, slot);
    } else {
      free_slots_.insert(slot);
    }
  }
}

void FrameBuilder::read_number(json::Object& line) {
  constexpr std::int64_t largest = std::int64_t{1} << 61U;  // so that a difference of two cannot overflow
  const std::int64_t before = state_.frame.number;
  const auto number = line.find("frame");
  if (!number) {
    if (!line.has("bodies") && !line.has("contacts") && !line.has("rays"))
      line.value().fail("this is not a frame: it has no \"frame\"");
    state_.frame.number = state_.frames == 0 ? 0 : before + 1;
    return;
  }
  state_.frame.number = number->integer(-largest, largest);
  if (state_.frames > 0 && state_.frame.number < before) number->warn("the frame number goes back");
}

void FrameBuilder::remove_body(const json::Value& id) {
  const RecordedId name = read_id(id);
  removed_.insert(name);
  const auto found = slots_.find(name);
  if (found == slots_.end()) return id.warn("a body is removed that was not there");
  state_.frame.bodies[found->second] = {};
  free_slots_.insert(found->second);
  slots_.erase(found);
}

std::uint32_t FrameBuilder::add_body(const RecordedId& id) {
  std::vector<RecordedBody>& bodies = state_.frame.bodies;
  auto slot = static_cast<std::uint32_t>(bodies.size());
  if (free_slots_.empty()) {
    bodies.emplace_back();
  } else {
    slot = free_slots_.extract(free_slots_.begin()).value();
  }
  bodies[slot].id = id;
  bodies[slot].serial = ++state_.last_serial;
  slots_.emplace(id, slot);
  return slot;
}

void FrameBuilder::update_body(const json::Value& entry) {
  json::Object object = entry.object();
  const RecordedId id = read_id(object.at("id"));
  const auto found = slots_.find(id);
  const bool is_new = found == slots_.end();
  if (is_new && !object.has("shapes")) {
    if (removed_.contains(id)) return;  // its last pose, given in the frame that removes it
    entry.warn("a new body has no \"shapes\", so nothing about it can be checked");
  }
  if (is_new && slots_.size() >= limits::bodies)
    entry.fail(fmt::format("more bodies than the limit of {}", limits::bodies));
  RecordedBody& body = state_.frame.bodies[is_new ? add_body(id) : found->second];
  // A NaN normal spreads to the poses. That is a bug to diagnose, where a NaN from nowhere is bad input.
  body.lost = state_.saw_nan && !is_new && has_spoiled_motion(object);
  if (body.lost)
    return entry.warn("a body's motion is not finite, after a contact that was not; it is left out");
  read_motion(object, body);
  read_definition(object, body);
  object.warn_of_unknown_keys();
}

std::optional<std::uint32_t> FrameBuilder::slot_named(const json::Value& value) const {
  const RecordedId id = read_id(value);
  if (const auto found = slots_.find(id); found != slots_.end()) return found->second;
  if (removed_.contains(id)) return std::nullopt;  // such as a bullet that its own hit removed
  const bool other_type = slots_.contains({id.text, !id.is_number});
  value.fail(fmt::format("no body has the id {}{}", value.source(),
                         other_type ? " (a number and a string are different ids)" : ""));
}

std::optional<SlotPair> FrameBuilder::pair_named(const json::Value& a, const json::Value& b) const {
  const auto slot_a = slot_named(a);
  const auto slot_b = slot_named(b);
  if (!slot_a || !slot_b) return std::nullopt;
  if (*slot_a != *slot_b) return SlotPair{*slot_a, *slot_b};
  b.warn("a body is paired with itself; the pair is left out");
  return std::nullopt;
}

void FrameBuilder::add_contact(const json::Value& entry, bool normal_b_to_a) {
  json::Object object = entry.object();
  const json::Value a = object.at("a");
  const auto pair = pair_named(a, object.at("b"));
  if (!pair) return;
  RecordedContact& contact = state_.frame.contacts.emplace_back();
  contact.bodies = *pair;
  if (const auto normal = object.find("normal"))
    contact.normal = point_or_nan(*normal) * (normal_b_to_a ? -1.0 : 1.0);
  if (const auto depth = object.find("depth")) contact.depth = number_or_nan(*depth);
  if (!is_usable(contact.normal.value_or(Vec2{})) || !is_usable({contact.depth.value_or(0), 0}))
    state_.saw_nan = true;
  if (const auto points = object.find("points"))
    for (const json::Value item : points->items())
      if (const Vec2 point = point_or_nan(item); is_usable(point)) contact.points.push_back(point);
  contact.shape_a = read_shape_index(object.find("shape_a"), state_.frame.bodies[pair->a]);
  contact.shape_b = read_shape_index(object.find("shape_b"), state_.frame.bodies[pair->b]);
  object.warn_of_unknown_keys();
}

void FrameBuilder::add_ignored(const json::Value& entry) {
  std::vector<json::Value> ids;
  if (entry.is(json::Kind::object)) {
    json::Object object = entry.object();
    ids = {object.at("a"), object.at("b")};
  } else if (entry.is(json::Kind::list)) {
    ids = entry.items().to_vector();
  }
  if (ids.size() != 2) entry.expected("a pair of ids, such as [1, 2]");
  if (const auto pair = pair_named(ids[0], ids[1])) state_.frame.ignored.push_back(pair->sorted());
}

void FrameBuilder::add_ray(const json::Value& entry) {
  json::Object object = entry.object();
  const json::Value from = object.at("from");
  const json::Value to = object.at("to");
  if (state_.saw_nan && !(is_usable(point_or_nan(from)) && is_usable(point_or_nan(to))))
    return entry.warn("a ray is not finite, after a contact that was not; it is left out");
  RecordedRay ray{from.point(), to.point()};
  if (!object.has("hit")) entry.fail(R"(a ray needs "hit": the id of the body that it met, or null)");
  if (const auto hit = object.find("hit")) {
    if (hit->is(json::Kind::boolean)) hit->expected("the id of the body that the ray met, or null");
    ray.hit = slot_named(*hit);
    if (!ray.hit) return;  // its target is gone, so nothing can be said of it
  }
  if (const auto fraction = object.find("fraction")) ray.fraction = number_or_nan(*fraction);
  if (const auto mask = object.find("mask"))
    ray.mask = static_cast<std::uint32_t>(mask->integer(0, UINT32_MAX));
  object.warn_of_unknown_keys();
  state_.frame.rays.push_back(ray);
}

}  // namespace sat::capture
