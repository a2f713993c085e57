// A World's life: making, copying, editing and stepping it.
#include <fmt/format.h>

#include <bit>
#include <stdexcept>
#include <utility>

#include "core/dynamics/world_parts.hpp"

namespace sat {
namespace {

// Whether a change of settings can change no contact and no motion.
bool same_physics(Settings one, const Settings& other) {
  one.threads = other.threads;
  if (one.overrides->keep_pair == nullptr) one.broad_phase = other.broad_phase;
  return one == other;
}

void place_new_body(WorldState& state, PieceIndexes& indexes, std::uint32_t slot, BodyDef definition) {
  DecompositionCache cache;
  const Index body = store_body(state, slot, std::make_shared<const BodyDef>(std::move(definition)), cache);
  indexes.members_changed(state.statuses[body]);
  disturb(state, indexes, body);
}

void take_out_body(WorldState& state, PieceIndexes& indexes, Index body) {
  disturb(state, indexes, body);
  indexes.members_changed(state.statuses[body]);
  retire_body(state, body);
}

}  // namespace

Index World::Parts::body_of(BodyId id) const {
  if (!state.has_body(id))
    throw std::out_of_range(fmt::format("there is no body {} of generation {}", id.index, id.generation));
  return state.geometry->slots[id.index].body;
}

World::World(const Settings& settings, std::vector<BodyDef> bodies)
    : World(building(settings, std::move(bodies)).finish()) {}

World::World(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Sliced<World> World::building(Settings settings, std::vector<BodyDef> bodies) {
  auto parts = std::make_unique<Parts>();
  WorldState& state = parts->state;
  state.settings = settings;
  std::size_t shapes = 0;
  for (const BodyDef& body : bodies) shapes += body.shapes.size();
  reserve_storage(state, bodies.size(), shapes);

  Geometry& geometry = state.geometry.edit();
  geometry.slots.resize(bodies.size());
  for (Slot& slot : geometry.slots) slot = {.generation = 1, .serial = geometry.next_serial++};
  // The definitions stay in the caller's block, which lives as long as any of them is in use.
  const auto block = std::make_shared<const std::vector<BodyDef>>(std::move(bodies));
  DecompositionCache cache;
  const auto order = storage_order(*block);
  for (std::size_t i = 0; i < order.size(); ++i) {
    co_await may_pause_at(i);
    store_body(state, order[i], {block, &(*block)[order[i]]}, cache);
  }
  parts->indexes.fixed(state);
  co_return World(std::move(parts));
}

World::World(const World& other)
    : parts_(std::make_unique<Parts>(other.parts_->state, other.parts_->indexes)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

World& World::operator=(const World& other) {
  if (this == &other) return *this;
  if (!parts_) parts_ = std::make_unique<Parts>();
  parts_->state = other.parts_->state;
  parts_->indexes = other.parts_->indexes;
  return *this;
}

void World::set_settings(const Settings& settings) {
  WorldState& state = parts_->state;
  const Settings old = std::exchange(state.settings, settings);
  if (same_physics(old, settings)) {
    if (old.broad_phase == settings.broad_phase) return;
    parts_->indexes.all_changed();
    if (state.detected) parts_->stepper.recount_candidates(state, parts_->indexes);
    return;
  }
  parts_->indexes.all_changed();
  disturb_all(state, parts_->indexes);
  // Remembered impulses are those of one sub-step, so they go with its length.
  const auto scale = static_cast<float>((settings.dt / settings.substeps) / (old.dt / old.substeps));
  for (Buffer<Contact>* contacts : {&state.contacts, &state.resting_contacts})
    for (Contact& contact : *contacts) {
      contact.tangent_impulse *= scale;
      for (ContactPoint& point : contact.points) point.normal_impulse *= scale;
    }
}

BodyId World::add(BodyDef body) {
  Geometry& geometry = parts_->state.geometry.edit();
  if (geometry.free_slots.empty()) {
    geometry.free_slots.push_back(static_cast<std::uint32_t>(geometry.slots.size()));
    geometry.slots.emplace_back();
  }
  const std::uint32_t slot = geometry.free_slots.back();
  geometry.free_slots.pop_back();
  geometry.slots[slot].serial = geometry.next_serial++;
  const BodyId id{slot, ++geometry.slots[slot].generation};
  place_new_body(parts_->state, parts_->indexes, slot, std::move(body));
  return id;
}

void World::remove(BodyId id) {
  WorldState& state = parts_->state;
  take_out_body(state, parts_->indexes, parts_->body_of(id));
  Geometry& geometry = state.geometry.edit();
  geometry.slots[id.index].definition = nullptr;
  geometry.free_slots.push_back(id.index);
  if (state.grab && state.grab->body == id) state.grab.reset();
  std::erase_if(state.impacts,
                [&](const ImpactView& impact) { return impact.body == id || impact.obstacle == id; });
}

void World::replace(BodyId id, BodyDef body) {
  take_out_body(parts_->state, parts_->indexes, parts_->body_of(id));
  place_new_body(parts_->state, parts_->indexes, id.index, std::move(body));
}

void World::set_pose(BodyId id, Vec2 position, double angle) {
  WorldState& state = parts_->state;
  const Index body = parts_->body_of(id);
  disturb(state, parts_->indexes, body);
  state.poses[body] = {position, Rotation::from_angle(angle)};
  state.angles[body] = angle;
  for (CharacterState& character : state.characters)
    if (character.body == id) character.twin.reset();
  if (state.statuses[body] == Status::fixed)
    parts_->indexes.members_changed(Status::fixed);
  else
    parts_->indexes.awake_moved();
}

void World::set_velocity(BodyId id, Vec2 velocity, double angular_velocity) {
  const Index body = parts_->body_of(id);
  if (parts_->state.statuses[body] == Status::fixed) return;
  disturb(parts_->state, parts_->indexes, body);
  parts_->state.velocities[body] = {velocity, angular_velocity};
}

void World::set_grab(std::optional<Grab> grab) {
  if (grab) {
    const Index body = parts_->body_of(grab->body);
    if (parts_->state.statuses[body] == Status::asleep) disturb(parts_->state, parts_->indexes, body);
  }
  parts_->state.grab = grab;
}

void World::set_controls(const mover::Controls& controls) { parts_->state.controls = controls; }

void World::forget_definitions() {
  const auto blank = std::make_shared<const BodyDef>();
  for (Slot& slot : parts_->state.geometry.edit().slots)
    if (slot.definition) slot.definition = blank;
}

void World::detect() { parts_->stepper.detect(parts_->state, parts_->indexes); }

void World::step() { parts_->stepper.step(parts_->state, parts_->indexes); }

std::vector<Stage> World::stages() const { return Stepper::stages(settings()); }

World World::after_stage(std::size_t stage) const {
  World copy(*this);
  copy.parts_->stepper.step_through(copy.parts_->state, copy.parts_->indexes, stage);
  return copy;
}

std::uint64_t World::hash() const {
  const WorldState& state = parts_->state;
  std::uint64_t hash = 0xCBF29CE484222325U;
  for (const BodyId id : bodies()) {
    const Index body = parts_->body_of(id);
    const Vec2 position = state.poses[body].position;
    const Twist& velocity = state.velocities[body];
    for (const double value : {position.x, position.y, state.angles[body], velocity.linear.x,
                               velocity.linear.y, velocity.angular}) {
      // Adding zero gives both zeros one sign.
      hash = (hash ^ std::bit_cast<std::uint64_t>(value + 0.0)) * 0x9E3779B97F4A7C15U;
      hash ^= hash >> 29U;
    }
  }
  return hash;
}

std::size_t World::memory_bytes(const World* other) const {
  const WorldState& state = parts_->state;
  const std::size_t own = sizeof(Parts) +
                          parts_->indexes.kept_bytes(other != nullptr ? &other->parts_->indexes : nullptr) +
                          bytes_held(state.poses, state.angles, state.velocities, state.moves, state.statuses,
                                     state.rest_times, state.islands, state.pairs, state.surplus_pairs,
                                     state.contacts, state.resting_contacts, state.impacts);
  if (other != nullptr && state.geometry.shared_with(other->parts_->state.geometry)) return own;
  const Geometry& geometry = *state.geometry;
  return own + bytes_held(geometry.slots, geometry.bodies, geometry.local_centers, geometry.pieces,
                          geometry.hulls, geometry.large_hulls, geometry.one_ways);
}

}  // namespace sat
