// What is kept of a recorded contact, right or wrong, after its frame has gone: enough to replay it.
#pragma once

#include <string>
#include <vector>

#include "core/evidence/judge.hpp"
#include "core/evidence/recorded_frame.hpp"
#include "core/evidence/solid.hpp"
#include "core/narrow/separation.hpp"

namespace sat {

struct FramePlace {
  std::uint64_t index = 0;  // counted from 0
  std::int64_t number = 0;  // the recording's own
};

// One of the two bodies, as it stood in that frame.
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

  // "body 7 (crate)", or "body 7".
  std::string name() const;
  const Shape& shape() const { return solid->definition->shapes[solid->shape_of[piece]].shape; }
  const Solid::Part& part() const { return solid->parts[solid->shape_of[piece]]; }
  PlacedShape placed() const { return {shape(), transform}; }
  PosedConvex posed() const { return {solid->pieces[piece].view(), pose}; }
  Vec2 middle() const { return pose.apply(solid->centroid); }
  // A polygon's vertices as they were given. Empty for any other shape.
  const Ring& outline() const;
};

struct ContactSample {
  FramePlace place;
  BodySample a;
  BodySample b;
  Claim claim;
  Separation truth;
  Mistake mistake = Mistake::none;
  bool reported = false;    // the engine listed it, so it is known which was its A
  double size = 0;          // of the smaller shape
  double tolerance = 0;     // the error that is forgiven
  double float_error = 0;   // how far 32-bit arithmetic may stray here
  double weight = 1;        // how many distinct situations it stands for
  std::uint64_t count = 1;  // and how many contacts, a frame each

  bool is_right() const { return mistake == Mistake::none; }
  bool is_concave() const { return a.part().concave || b.part().concave; }
  // The engine found it, and it is too deep to be in doubt.
  bool is_plain_hit() const { return claim.colliding && truth.gap < -tolerance; }
  // Zero, NaN or infinite.
  bool has_unusable_normal() const;
};

// The cosine of about a degree.
inline constexpr double same_direction = 0.9998;
// Engines keep last frame's face until another is clearly better, so that the normal does not flicker.
inline constexpr double face_bias = 0.06;

// To within 2%, which covers a normal that was printed with two decimals.
inline bool is_unit(Vec2 v) { return std::abs(length(v) - 1) < 0.02; }

// Whether a recorded normal is a unit vector and as good as the true one, give or take a tie.
bool is_fair_normal(const PosedConvex& a, const PosedConvex& b, const Separation& truth, Vec2 normal,
                    double tolerance);

}  // namespace sat
