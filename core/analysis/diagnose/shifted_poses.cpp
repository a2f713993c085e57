#include "core/analysis/diagnose/shifted_poses.hpp"

namespace sat::diagnose {

void ShiftedPoses::observe(const FrameGeometry& recorded, FramePlace place) {
  const std::optional<FramePlace> last = std::exchange(last_place_, place);
  if (which_ == Frame::before)
    take_earlier_poses(recorded);
  else
    take_later_poses(recorded);
  geometry_.update(frame_, last.has_value());
  evidence_.observe(geometry_, which_ == Frame::before ? place : last.value_or(place));
}

void ShiftedPoses::take_earlier_poses(const FrameGeometry& recorded) {
  frame_ = recorded.frame();
  // The first frame's contacts were found at poses that the recording lacks.
  if (last_place_->index == 0) {
    frame_.contacts.clear();
    frame_.claims_contacts = false;
  }
  for (std::uint32_t slot = 0; slot < frame_.bodies.size(); ++slot) {
    const FrameGeometry::Body& body = recorded.body(slot);
    if (!body.step || body.pose == body.pose_before) continue;
    frame_.bodies[slot].position = body.pose_before.position;
    frame_.bodies[slot].angle = body.angle_before;
    frame_.bodies[slot].aabb.reset();
  }
}

void ShiftedPoses::take_later_poses(const FrameGeometry& recorded) {
  std::swap(frame_, waiting_);
  waiting_ = recorded.frame();
  for (std::uint32_t slot = 0; slot < std::min(frame_.bodies.size(), waiting_.bodies.size()); ++slot)
    if (recorded.body(slot).step) frame_.bodies[slot] = waiting_.bodies[slot];
}

std::string ShiftedPoses::note() const {
  if (which_ == Frame::after)
    return "Each frame's contacts fit the poses of the frame after, as when poses are recorded before the "
           "step. "
           "They are judged at those.";
  return "Each frame's contacts fit the poses of the frame before. So the poses are taken to be \"final\", "
         "and the "
         "contacts are judged at the earlier ones. If the tests should run at the recorded poses, put "
         "\"poses\": "
         "\"tested\" in the header.";
}

}  // namespace sat::diagnose
