// Mistakes in taking a body's shapes, or their cached normals, to the world.
#include "core/faults/entries/subjects.hpp"

namespace sat::faults {
namespace {

// What a program has in place of an edge's true unit normal.
using CachedNormal = Vec2 (*)(Vec2 normal, const Transform& transform);

Vec2 unrotated(Vec2 normal, const Transform& transform) {
  return Rotation::from_angle(transform.angle).undo(normal);
}

// The true normal is the cached one divided by the scale.
Vec2 unscaled(Vec2 normal, const Transform& transform) {
  const Rotation rotation = Rotation::from_angle(transform.angle);
  const Vec2 local = rotation.undo(normal);
  return rotation.apply(unit_or(local * transform.scale, local));
}

Vec2 scaled_like_a_point(Vec2 normal, const Transform& transform) {
  return unscaled(unscaled(normal, transform), transform);
}

Variant with_normals(CachedNormal cached) {
  return {[=](PairOverrides& test) {
    test.edge_axis.prepend([=](auto& axis, const auto& pair) {
      axis.direction = cached(Vec2(axis.direction), pair.transform_of_owner(axis));
    });
  }};
}

Transform translated_first(Transform transform) {
  transform.position = Rotation::from_angle(transform.angle).apply(transform.position);
  return transform;
}

Variant with_angle_times(double factor, const std::string& how) {
  return misreading(each_shape(), how, 0,
                    [factor](PlacedShape& placed) { placed.transform.angle *= factor; });
}

Entry angle_units() {
  constexpr double degree = pi / 180;
  return {
      .name = "angle-units",
      .site = Site::placement,
      .spoils_casts = true,
      .variants = {
          with_angle_times(1 / degree, "tested at 180/pi times its angle: degrees are used as radians"),
          with_angle_times(degree,
                           "tested at pi/180 times its recorded angle: either the recording has degrees, "
                           "where it should have radians, or radians are converted as if they were degrees"),
          with_angle_times(-1, "tested at the opposite of its recorded angle"),
          with_angle_times(
              -degree,
              "tested at -pi/180 times its recorded angle: the recording has degrees, in the opposite sense"),
          with_angle_times(
              -1 / degree,
              "tested at -180/pi times its angle: degrees are used as radians, in the opposite sense")}};
}

auto a_frame_late(const Subject& subject, bool after_the_push) {
  return [includes = subject.includes, after_the_push](Query& query, const Observation& seen) {
    for (const Side side : {Side::a, Side::b}) {
      if (!includes(seen, side)) continue;
      const BodySample& body = *seen.recorded->body(side);
      const Pose& before = body.pose_before;
      Transform& transform = (side == Side::a ? query.a : query.b).transform;
      transform = {before.position + (after_the_push ? body.push_before : Vec2{}),
                   std::atan2(before.rotation.sin, before.rotation.cos), transform.scale};
    }
  };
}

// Unless the header says that the poses are those of the test, poses recorded late look just the same.
std::vector<Variant> stale_poses(const Training& training) {
  std::vector<Variant> variants;
  if (!is_recorded(training) || training.wrong[0]->recorded->traits->poses != RecordedPoses::tested)
    return variants;
  for (const Subject& subject : subjects_in(training)) {
    const auto misread = a_frame_late(subject, false);
    variants.push_back({[misread](Imitation& program) { program.misreads.emplace_back(misread); },
                        subject.name + " is tested where it was in the frame before", subject.freedom});
    // A body that was pushed out of a contact ended that frame at a pose that is not recorded. The simplest
    // push can be replayed, and of any other the model can say nothing.
    variants.push_back({[pushed = a_frame_late(subject, true)](Imitation& program) {
                          program.misreads.emplace_back(pushed);
                        },
                        subject.name + " is tested where the last frame's contacts pushed it",
                        subject.freedom + 1});
    const auto was_pushed = [includes = subject.includes](const Observation& seen) {
      return std::ranges::any_of(std::array{Side::a, Side::b}, [&](Side side) {
        const BodySample& body = *seen.recorded->body(side);
        return includes(seen, side) && body.type() != BodyType::fixed && body.met_something_before;
      });
    };
    variants.push_back({[misread, was_pushed](Imitation& program) {
                          program.misreads.emplace_back(misread);
                          program.abstains = was_pushed;
                        },
                        subject.name + " is tested where it ended the frame before", subject.freedom + 1});
  }
  return variants;
}

}  // namespace

std::vector<Entry> placement_faults() {
  return {{.name = "unrotated-normals", .site = Site::placement, .variants = {with_normals(unrotated)}},
          {.name = "scaled-normals",
           .site = Site::placement,
           .variants = {with_normals(unscaled), with_normals(scaled_like_a_point)}},
          {.name = "transform-order",
           .site = Site::placement,
           .variants = {misreading(
               each_shape(), "turned about the world's origin", 0,
               [](PlacedShape& placed) { placed.transform = translated_first(placed.transform); })}},
          angle_units(),
          {.name = "stale-pose",
           .site = Site::placement,
           .suit = stale_poses,
           .demonstration = [](Imitation&) {},
           .step = {.current_poses = false}}};
}

}  // namespace sat::faults
