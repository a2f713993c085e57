// What is kept of a recorded body after its frame has gone.
#pragma once

#include <string>
#include <vector>

#include "core/evidence/recorded_frame.hpp"
#include "core/evidence/solid.hpp"
#include "core/narrow/pair/pair_test.hpp"

namespace sat {

struct FramePlace {
  std::uint64_t index = 0;  // counted from 0
  std::int64_t number = 0;  // the recording's own
};

struct BodySample {
  RecordedId id;
  std::uint32_t slot = 0;
  std::uint64_t serial = 0;
  std::shared_ptr<const Solid> solid;
  std::uint32_t piece = 0;
  Transform transform;
  Pose pose;
  Pose pose_before;
  Pose first_pose;
  std::vector<Pose> past;  // the newest first
  Aabb bounds;
  std::optional<Aabb> claimed_bounds;
  bool met_something_before = false;  // in the frame before, so it may have been pushed from `pose_before`
  Vec2 push_before{};                 // by this much, if the engine pushes bodies right out

  // "body 7 (crate)", or "body 7".
  std::string name() const;
  BodyType type() const { return solid->definition->type; }
  const Shape& shape() const { return solid->definition->shapes[solid->shape_of[piece]].shape; }
  const Solid::Part& part() const { return solid->parts[solid->shape_of[piece]]; }
  PlacedShape placed() const { return {shape(), transform}; }
  PosedConvex posed() const { return {solid->pieces[piece].view(), pose}; }
  Vec2 middle() const { return pose.apply(solid->centroid); }
};

}  // namespace sat
