// The truth about one recorded frame: where every piece stands, and which pieces are near which.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/broad/broad_phase.hpp"
#include "core/evidence/body_sample.hpp"
#include "core/narrow/separation.hpp"

namespace sat::diagnose {

struct PieceRef {
  std::uint32_t slot = 0;
  std::uint32_t piece = 0;
  auto operator<=>(const PieceRef&) const = default;
};

// Two pieces, and how they really lie.
struct Touch {
  PieceRef a;
  PieceRef b;
  Separation truth;

  SlotPair bodies() const { return {a.slot, b.slot}; }
  Touch reversed() const { return {b, a, {truth.gap, -truth.normal, truth.point_b, truth.point_a}}; }
};

class FrameGeometry {
 public:
  struct Body {
    std::uint64_t serial = 0;
    std::shared_ptr<const Solid> solid;  // none in a free slot, or for a lost body
    Pose pose;
    Aabb bounds;
    // How its middle moved since the frame before; none if it is new or was teleported.
    std::optional<Vec2> step;
    Vec2 step_before{};
    double turn = 0;  // the size of its rotation in this frame, and in the one before
    double turn_before = 0;
    bool listed = false;  // it has a contact in this frame, and in the one before
    bool listed_before = false;
    Vec2 push{};  // how far its listed contacts would move it, if the two bodies of each shared the depth
    Vec2 push_before{};
    double angle = 0;
    double angle_before = 0;
    Pose pose_before;
    Pose first_pose;
    std::vector<Pose> past;  // a ring, by frame; empty for a static body, or in a crowd
  };

  explicit FrameGeometry(const RecordingTraits& traits);

  // `frame` is borrowed until the next update. `follows` says that it comes straight after the last.
  void update(const RecordedFrame& frame, bool follows);

  const RecordingTraits& traits() const { return traits_; }
  const RecordedFrame& frame() const { return *frame_; }
  const Body& body(std::uint32_t slot) const { return bodies_[slot]; }
  // Its poses in the frames before this, the newest first, as far as they are kept.
  std::vector<Pose> past_of(std::uint32_t slot) const;
  BodyType type_of(std::uint32_t slot) const { return frame_->bodies[slot].definition->type; }
  PosedConvex posed(PieceRef piece) const;
  std::uint32_t shape_of(PieceRef piece) const { return body(piece.slot).solid->shape_of[piece.piece]; }
  const Solid::Part& part_of(PieceRef piece) const { return body(piece.slot).solid->parts[shape_of(piece)]; }
  bool is_sensor(PieceRef piece) const;
  // In the world, toward its solid side.
  std::optional<Vec2> one_way_of(PieceRef piece) const;
  Filter filter_of(PieceRef piece) const;
  // Whether their layers let them meet, and the frame does not list their bodies as ignored.
  bool may_meet(PieceRef a, PieceRef b) const;

  // The size of the smaller shape, and the error that is forgiven between the two.
  double size_of(const Touch& touch) const;
  double tolerance_of(const Touch& touch) const;
  // How far 32-bit arithmetic may stray where the two stand.
  double float_error_of(const Touch& touch) const;

  // The pieces that owe a contact if they overlap, and whose boxes nearly do. Sorted by their bodies.
  std::span<const Touch> touches() const { return touches_; }
  // Whatever they owe: the pieces of two bodies, or of two shapes, that are near, or else the nearest.
  std::vector<Touch> touches_of(const RecordedContact& contact) const;
  Touch measure(PieceRef a, PieceRef b) const;
  std::vector<PieceRef> pieces_in(const Aabb& region) const;
  std::span<const PieceRef> moving_pieces() const { return moving_.pieces; }
  std::span<const std::uint32_t> moved_kinematics() const { return moved_kinematics_; }

 private:
  struct Layer {
    std::unique_ptr<BroadPhase> broad_phase;
    std::vector<PieceRef> pieces;
    std::vector<Aabb> boxes;
  };

  bool update_body(Body& body, const RecordedBody& recorded, bool follows);
  void note_contact(const RecordedContact& contact);
  void fill(Layer& layer, bool fixed);
  void find_touches();

  RecordingTraits traits_;
  const RecordedFrame* frame_ = nullptr;
  std::size_t updates_ = 0;
  std::vector<Body> bodies_;
  Layer fixed_;
  Layer moving_;
  std::vector<Touch> touches_;
  std::vector<std::uint32_t> moved_kinematics_;
};

BodySample sample_body(const FrameGeometry& geometry, PieceRef piece);
// In the present frame, if the sampled body is still there.
std::optional<Vec2> step_of(const FrameGeometry& geometry, const BodySample& sampled);

inline Vec2 up_in(const RecordingTraits& traits) { return {0, traits.y_down ? -1 : 1}; }

// Along the axis on which they are further apart. Negative if they overlap.
double gap_between(const Aabb& a, const Aabb& b);

}  // namespace sat::diagnose
