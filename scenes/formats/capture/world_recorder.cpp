#include "scenes/formats/capture/world_recorder.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/dynamics/character_state.hpp"
#include "core/evidence/recorded_frame.hpp"
#include "scenes/formats/capture/capture_reader.hpp"
#include "scenes/formats/scene/to_json.hpp"
#include "scenes/io/json/long_list.hpp"

namespace sat::capture {
namespace {

bool is_asleep(const BodyState& state) { return state.type != BodyType::fixed && !state.awake; }

struct BodyChange {
  std::uint64_t id = 0;
  BodyState state;
  std::optional<BodyState> before;    // none for a new body
  std::optional<BodyDef> definition;  // of a new body, which gives its motion too
  std::optional<Vec2> move;           // that a character asked for
};

// Only what differs from before, or null if nothing does.
json::Tree json_of_change(const BodyChange& change) {
  const auto& [id, state, before, definition, move] = change;
  json::Tree out = json::object(8);  // the id, and all that can change
  out["id"] = id;
  if (definition) out.update(json_of(*definition));
  if (before) {
    if (state.pose.position != before->pose.position) out["position"] = json::point(state.pose.position);
    if (state.angle != before->angle) out["angle"] = state.angle;
    if (state.velocity != before->velocity) out["velocity"] = json::point(state.velocity);
    if (state.angular_velocity != before->angular_velocity) out["angular_velocity"] = state.angular_velocity;
  }
  if (is_asleep(state) != (before && is_asleep(*before))) out["asleep"] = is_asleep(state);
  if (move) out["move"] = json::point(*move);
  const Aabb& box = state.bounds;
  if (!box.empty() && (!before || box != before->bounds))
    out["aabb"] = {box.min.x, box.min.y, box.max.x, box.max.y};
  if (out.size() == 1) return nullptr;
  return out;
}

struct NumberedContact {
  ContactView contact;
  std::uint64_t a = 0;
  std::uint64_t b = 0;
};

json::Tree json_of_contact(const NumberedContact& numbered) {
  const auto& [contact, a, b] = numbered;
  json::Tree out = json::object(7);
  out["a"] = a;
  out["b"] = b;
  out["shape_a"] = contact.shape_a;
  out["shape_b"] = contact.shape_b;
  out["normal"] = json::point(contact.normal);
  out["depth"] = contact.colliding ? std::max(0.0, -contact.separation) : -contact.separation;
  out["points"] = json::list_of(std::span(contact.points).first(contact.point_count),
                                [](const auto& point) { return json::point(point.position); });
  return out;
}

}  // namespace

std::string WorldRecorder::header(const World& world, YAxis y_axis) {
  const Settings& settings = world.settings();
  json::Tree out{{"satscope_capture", format_version},
                 {"y_axis", name_of(y_axis)},
                 {"poses", name_of(RecordedPoses::tested)},
                 {"filter", name_of(settings.filter)},
                 {"barriers", name_of(settings.detect_only ? Barriers::none : Barriers::fixed)},
                 {"margin", std::max(settings.slop(), settings.epsilon)}};
  if (settings.broad_phase.kind == BroadPhaseKind::grid && world.cell_size() > 0)
    out["cell_size"] = world.cell_size();
  return json::text(std::move(out)) + '\n';
}

std::string WorldRecorder::frame(World& world) {
  world.detect();
  json::ObjectWriter out;
  out.add({{"frame", world.step_count()}, {"dt", world.settings().dt}});

  std::vector<std::uint64_t> removed;
  std::erase_if(written_, [&](const auto& entry) {
    if (world.contains(entry.first)) return false;
    removed.push_back(entry.second.id);
    return true;
  });
  if (!removed.empty()) out.add({{"removed", removed}});

  json::LongList<BodyChange> bodies(out, "bodies", json_of_change, world.settings().threads);
  for (const BodyId id : world.bodies()) {
    const BodyState state = world.state(id);
    const auto [entry, is_new] = written_.try_emplace(id, Written{next_id_, state});
    if (is_new) {
      BodyDef described = world.describe(id);
      described.drive = {};  // a capture has the poses that it led to
      bodies.add({next_id_++, state, std::nullopt, std::move(described)});
    } else {
      const CharacterState* character =
          state.type == BodyType::kinematic ? world.character_state(id) : nullptr;
      bodies.add({entry->second.id, state, std::exchange(entry->second.state, state), std::nullopt,
                  character != nullptr ? std::optional(character->request.move) : std::nullopt});
    }
  }
  bodies.finish();

  std::vector<std::array<std::uint64_t, 2>> ignored;
  for (const auto& [a, b] : world.passing_pairs()) ignored.push_back({written_.at(a).id, written_.at(b).id});
  if (!ignored.empty()) out.add({{"ignored", ignored}});

  json::LongList<NumberedContact> contacts(out, "contacts", json_of_contact, world.settings().threads);
  world.visit_contacts([&](const ContactView& contact) {
    contacts.add({contact, written_.at(contact.a).id, written_.at(contact.b).id});
  });
  contacts.finish();
  return out.finish() + '\n';
}

}  // namespace sat::capture
