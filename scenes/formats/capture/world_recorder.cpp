#include "scenes/formats/capture/world_recorder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/evidence/recorded_frame.hpp"
#include "scenes/formats/scene/write.hpp"

namespace sat {
namespace {

void start_item(std::string& list) {
  if (!list.empty()) list += ", ";
}

bool is_asleep(const BodyState& state) { return state.type != BodyType::fixed && !state.awake; }

// Only what differs from `before`, or everything if there is none.
std::string changed_fields(const BodyState& state, const BodyState* before) {
  std::string out;
  if (before) {
    if (state.pose.position != before->pose.position)
      out += ", \"position\": " + json_point(state.pose.position);
    if (state.angle != before->angle) out += ", \"angle\": " + json_number(state.angle);
    if (state.velocity != before->velocity) out += ", \"velocity\": " + json_point(state.velocity);
    if (state.angular_velocity != before->angular_velocity)
      out += ", \"angular_velocity\": " + json_number(state.angular_velocity);
  }
  if (is_asleep(state) != (before && is_asleep(*before)))
    out += fmt::format(", \"asleep\": {}", is_asleep(state));
  if (!state.bounds.empty() && (!before || state.bounds != before->bounds)) {
    out += fmt::format(", \"aabb\": [{}, {}, {}, {}]", json_number(state.bounds.min.x),
                       json_number(state.bounds.min.y), json_number(state.bounds.max.x),
                       json_number(state.bounds.max.y));
  }
  return out;
}

void write_contact(std::string& out, const ContactView& contact, std::uint64_t a, std::uint64_t b) {
  start_item(out);
  out += fmt::format(
      R"({{"a": {}, "b": {}, "shape_a": {}, "shape_b": {}, "normal": {}, "depth": {}, "points": [)", a, b,
      contact.shape_a, contact.shape_b, json_point(contact.normal),
      json_number(contact.colliding ? std::max(0.0, -contact.separation) : -contact.separation));
  for (std::uint32_t i = 0; i < contact.point_count; ++i) {
    if (i > 0) out += ", ";
    write_point(out, contact.points[i].position);
  }
  out += "]}";
}

}  // namespace

std::string WorldRecorder::header(const World& world, YAxis y_axis) {
  const Settings& settings = world.settings();
  std::string out = fmt::format(
      R"({{"satscope_capture": 1, "y_axis": "{}", "filter": "{}", "barriers": "{}")", name_of(y_axis),
      name_of(settings.filter), name_of(settings.detect_only ? Barriers::none : Barriers::fixed));
  out += ", \"margin\": " + json_number(std::max(settings.slop(), settings.epsilon));
  if (settings.broad_phase.kind == BroadPhaseKind::grid && world.cell_size() > 0)
    out += ", \"cell_size\": " + json_number(world.cell_size());
  return out + "}\n";
}

std::string WorldRecorder::frame(World& world) {
  world.detect();
  std::string removed;
  std::erase_if(written_, [&](const auto& entry) {
    if (world.contains(entry.first)) return false;
    start_item(removed);
    removed += std::to_string(entry.second.id);
    return true;
  });

  std::string bodies;
  for (const BodyId id : world.bodies()) {
    const BodyState state = world.state(id);
    const auto [entry, is_new] = written_.try_emplace(id, Written{next_id_, state});
    const std::string fields = changed_fields(state, is_new ? nullptr : &entry->second.state);
    entry->second.state = state;
    if (!is_new && fields.empty()) continue;
    start_item(bodies);
    bodies += fmt::format("{{\"id\": {}", entry->second.id);
    if (is_new) {
      ++next_id_;
      bodies += ", ";
      write_body_fields(bodies, world.describe(id));
    }
    bodies += fields + "}";
  }

  std::string contacts;
  world.visit_contacts([&](const ContactView& contact) {
    write_contact(contacts, contact, written_.at(contact.a).id, written_.at(contact.b).id);
  });

  std::string out =
      fmt::format(R"({{"frame": {}, "dt": {}, )", world.step_count(), json_number(world.settings().dt));
  if (!removed.empty()) out += "\"removed\": [" + removed + "], ";
  return out + "\"bodies\": [" + bodies + "], \"contacts\": [" + contacts + "]}\n";
}

}  // namespace sat
