// What is kept of a contact, right or wrong, after its frame has gone: enough to replay it.
#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "core/analysis/diagnose/contact_review.hpp"

namespace sat {

struct FramePlace {
  std::uint64_t index = 0;  // counted from 0
  std::int64_t number = 0;  // the recording's own
};

// One of the two bodies.
struct Party {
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

  // "crate (body 7)", or "body 7".
  std::string name() const;
  const Shape& shape() const { return solid->definition->shapes[solid->shape_of[piece]].shape; }
  const Solid::Part& part() const { return solid->parts[solid->shape_of[piece]]; }
  PlacedShape placed() const { return {shape(), transform}; }
  PosedPiece posed() const { return {solid->pieces[piece].view(), pose}; }
  Vec2 middle() const { return pose.apply(solid->centroid); }
};

Party party_of(const FrameGeometry& geometry, PieceRef piece);

struct Specimen {
  FramePlace place;
  Party a;
  Party b;
  Claim claim;
  Separation truth;
  Mistake mistake = Mistake::none;
  bool reported = false;
  double size = 0;
  double tolerance = 0;
  double float_error = 0;
  double weight = 1;        // how many distinct situations it stands for
  std::uint64_t count = 1;  // and how many contacts, a frame each

  bool is_concave() const { return a.part().concave || b.part().concave; }
};

// An even sample of bounded size, which always holds the earliest. A pair that stays as it is for
// many frames is kept once, so that it cannot outvote the rest.
class SpecimenSample {
 public:
  void add(const FrameGeometry& geometry, FramePlace place, const ContactReview& review);
  const std::vector<Specimen>& specimens() const { return specimens_; }
  bool is_thinned() const { return stride_ > 1; }

 private:
  struct Sighting {
    Pose relative;
    double gap = 0;
    std::size_t specimen = 0;
  };

  void thin();

  std::vector<Specimen> specimens_;
  std::map<std::tuple<std::uint64_t, std::uint64_t, std::uint32_t, std::uint32_t>, Sighting> last_seen_;
  std::uint64_t situations_ = 0;
  std::uint64_t stride_ = 1;
};

}  // namespace sat
