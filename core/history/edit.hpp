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
  bool poured = false;  // one of a stream into a running world, so that its place was never chosen
};

struct RemoveBody {
  BodyId id;
};

// What playing changes of a body.
struct BodyMotion {
  Vec2 position{};
  double angle = 0;
  Vec2 velocity{};
  double angular_velocity = 0;
};

// Keeps the id. The pose and velocities become the definition's.
struct ReplaceBody {
  BodyId id;
  BodyDef body;
  std::optional<BodyMotion> found;  // as the editor saw it: see note_motion_found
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

// Edits that are made together, with no detection between them.
struct Change {
  std::vector<Edit> edits;
  // Changes that follow one another with the same gesture, other than 0, are undone as one: all of a
  // drag, or of a slider's travel.
  std::uint64_t gesture = 0;
  std::string label;  // for the Undo menu; empty to have it worded from the edits
  // It places a body as a part of the game, and not of the scene as built. It may add or remove none.
  bool in_play = false;
};

// Whether every body that the edit names exists. A window runs a little behind its world, so an edit
// may arrive for a body that has just gone.
bool applies_to(const Edit& edit, const World& world);

// Makes the edits in order, passing over those that do not apply. Returns the ids of added bodies.
std::vector<BodyId> apply_edits(std::span<const Edit> edits, World& world);

// Fills in each ReplaceBody::found that is empty. By it a Layout tells a pose that was set from one that was
// only handed back.
void note_motion_found(std::span<Edit> edits, const World& world);

bool only_sets_controls(std::span<const Edit> edits);
// Whether any of them adds, removes, changes or places a body.
bool changes_bodies(std::span<const Edit> edits);

// For a menu, such as "Delete 3 bodies".
std::string describe_edits(std::span<const Edit> edits);

std::size_t memory_bytes_of(std::span<const Edit> edits);

}  // namespace sat
