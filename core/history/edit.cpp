#include "core/history/edit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/dynamics/world.hpp"
#include "core/support/match.hpp"

namespace sat {

bool applies_to(const Edit& edit, const World& world) {
  return match(
      edit, [](AnyOf<AddBody, SetSettings, SetControls>) { return true; },
      [&](const SetGrab& set) { return !set.grab || world.contains(set.grab->body); },
      [&](const RemoveBody& remove) { return world.contains(remove.id); },
      [&](const ReplaceBody& replace) { return world.contains(replace.id); },
      [&](const SetPose& set) { return world.contains(set.id); },
      [&](const SetVelocity& set) { return world.contains(set.id); });
}

std::vector<BodyId> apply_edits(std::span<const Edit> edits, World& world) {
  std::vector<BodyId> added;
  for (const Edit& edit : edits) {
    if (!applies_to(edit, world)) continue;
    match(
        edit, [&](const AddBody& add) { added.push_back(world.add(add.body)); },
        [&](const RemoveBody& remove) { world.remove(remove.id); },
        [&](const ReplaceBody& replace) { world.replace(replace.id, replace.body); },
        [&](const SetPose& set) { world.set_pose(set.id, set.position, set.angle); },
        [&](const SetVelocity& set) { world.set_velocity(set.id, set.velocity, set.angular_velocity); },
        [&](const SetGrab& set) { world.set_grab(set.grab); },
        [&](const SetControls& set) { world.set_controls(set.controls); },
        [&](const SetSettings& set) { world.set_settings(set.settings); });
  }
  return added;
}

void note_motion_found(std::span<Edit> edits, const World& world) {
  for (Edit& edit : edits)
    match(
        edit,
        [&](ReplaceBody& replace) {
          if (replace.found || !world.contains(replace.id)) return;
          const BodyDef now = world.describe(replace.id);
          replace.found = {now.position, now.angle, now.velocity, now.angular_velocity};
        },
        [](AnyOf<AddBody, RemoveBody, SetPose, SetVelocity, SetGrab, SetSettings, SetControls>) {});
}

bool changes_bodies(std::span<const Edit> edits) {
  return std::ranges::any_of(edits, [](const Edit& edit) {
    return match(
        edit, [](AnyOf<AddBody, RemoveBody, ReplaceBody, SetPose, SetVelocity>) { return true; },
        [](AnyOf<SetGrab, SetSettings, SetControls>) { return false; });
  });
}

bool only_sets_controls(std::span<const Edit> edits) {
  return std::ranges::all_of(edits, [](const Edit& edit) {
    return match(
        edit, [](const SetControls&) { return true; },
        [](AnyOf<AddBody, RemoveBody, ReplaceBody, SetPose, SetVelocity, SetGrab, SetSettings>) {
          return false;
        });
  });
}

std::string describe_edits(std::span<const Edit> edits) {
  if (edits.empty()) return "Edit";
  const std::size_t kind = edits.front().index();
  const auto count =
      std::count_if(edits.begin(), edits.end(), [&](const Edit& e) { return e.index() == kind; });
  const std::string bodies = count == 1 ? "body" : fmt::format("{} bodies", count);
  return match(
      edits.front(), [&](const AddBody&) { return "Add " + bodies; },
      [&](const RemoveBody&) { return "Delete " + bodies; },
      [&](const ReplaceBody&) { return "Edit " + bodies; }, [&](const SetPose&) { return "Move " + bodies; },
      [&](const SetVelocity&) { return "Set the velocity of " + bodies; },
      [](const SetGrab&) { return std::string("Drag body"); },
      [](const SetControls&) { return std::string("Walk"); },
      [](const SetSettings&) { return std::string("Change settings"); });
}

std::size_t memory_bytes_of(std::span<const Edit> edits) {
  std::size_t bytes = edits.size_bytes();
  for (const Edit& edit : edits)
    bytes += match(
        edit, [](const AddBody& add) { return heap_bytes_of(add.body); },
        [](const ReplaceBody& replace) { return heap_bytes_of(replace.body); },
        [](AnyOf<RemoveBody, SetPose, SetVelocity, SetGrab, SetSettings, SetControls>) {
          return std::size_t{0};
        });
  return bytes;
}

}  // namespace sat
