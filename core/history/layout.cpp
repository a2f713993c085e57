#include "core/history/layout.hpp"

#include "core/support/match.hpp"

namespace sat {

// A body whose friction is edited in mid-fall has not been put there.
void Layout::replace(const ReplaceBody& edit) {
  BodyDef body = edit.body;
  if (edit.found) {
    const BodyDef built = world_.describe(edit.id);
    if (body.position == edit.found->position) body.position = built.position;
    if (body.angle == edit.found->angle) body.angle = built.angle;
    if (body.velocity == edit.found->velocity) body.velocity = built.velocity;
    if (body.angular_velocity == edit.found->angular_velocity) body.angular_velocity = built.angular_velocity;
  }
  world_.replace(edit.id, std::move(body));
}

void Layout::build(std::span<const Edit> edits) {
  for (const Edit& edit : edits) {
    if (!applies_to(edit, world_)) continue;
    match(
        edit,
        [&](const AddBody& add) {
          const BodyId id = world_.add(add.body);
          if (add.poured) poured_.push_back(id);
        },
        [&](const ReplaceBody& change) { replace(change); },
        [&](AnyOf<RemoveBody, SetPose, SetVelocity>) { apply_edits({&edit, 1}, world_); },
        [](AnyOf<SetGrab, SetSettings, SetControls>) {});
  }
}

World Layout::finish(const World& present) && {
  for (const BodyId id : poured_) {
    if (!world_.contains(id) || !present.contains(id)) continue;
    const BodyState now = present.state(id);
    world_.set_pose(id, now.pose.position, now.angle);
  }
  if (world_.settings() != present.settings()) world_.set_settings(present.settings());
  return std::move(world_);
}

}  // namespace sat
