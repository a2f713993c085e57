// Every change that a user can make to a world, as data that can be kept and replayed.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/dynamics/world_views.hpp"
#include "core/mover/controls.hpp"

namespace sat {

class World;

struct AddBody {
  BodyDef body;
};

struct RemoveBody {
  BodyId id;
};

// Keeps the id. The pose and velocities become the definition's.
struct ReplaceBody {
  BodyId id;
  BodyDef body;
};

struct SetPose {
  BodyId id;
  Vec2 position{};
  double angle = 0;
};

struct SetVelocity {
  BodyId id;
  Vec2 velocity{};
  double angular_velocity = 0;
};

struct SetGrab {
  std::optional<Grab> grab;  // none lets go
};

struct SetSettings {
  Settings settings;
};

// Playing, as opposed to building: it leaves a timeline's revision as it is.
struct SetControls {
  mover::Controls controls;
};

using Edit =
    std::variant<AddBody, RemoveBody, ReplaceBody, SetPose, SetVelocity, SetGrab, SetSettings, SetControls>;

// Whether every body that the edit names exists. A window runs a little behind its world, so an edit
// may arrive for a body that has just gone.
bool applies_to(const Edit& edit, const World& world);

// Makes the edits in order, passing over those that do not apply. Returns the ids of added bodies.
std::vector<BodyId> apply_edits(std::span<const Edit> edits, World& world);

bool only_sets_controls(std::span<const Edit> edits);

// For a menu, such as "Delete 3 bodies".
std::string describe_edits(std::span<const Edit> edits);

std::size_t memory_bytes_of(std::span<const Edit> edits);

}  // namespace sat
