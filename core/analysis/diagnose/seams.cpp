#include "core/analysis/diagnose/seams.hpp"

#include <algorithm>
#include <array>

namespace sat::diagnose {
namespace {

// Tiles that miss each other by this share of the mover's size still make one floor.
constexpr double seam_share = 0.005;
// 1 - cos(20 degrees). A ball that rolls over a seam meets a normal that leans less, and never notices.
constexpr double tripping_lean = 0.06;

double signed_distance(const PosedConvex& piece, Vec2 point) {
  const std::array<Vec2, 1> origin{};
  return separation_of(piece.shape, piece.pose, {origin, {}, 0}, {point, {}}).gap;
}

// The stretch of the wall's face that lies opposite the mover.
Segment stretch_facing(const PosedConvex& wall, const PosedConvex& mover, Vec2 normal) {
  const Segment face = wall.face(normal);
  const double width = length(face.b - face.a);
  if (width == 0) return face;
  const Vec2 along = (face.b - face.a) / width;
  const Projection<double> shadow = mover.projected(along, face.a);
  return {face.a + along * std::clamp(shadow.min, 0.0, width),
          face.a + along * std::clamp(shadow.max, 0.0, width)};
}

// Bodies that merely drift through each other make no floor.
bool move_as_one(const FrameGeometry& geometry, std::uint32_t one, std::uint32_t other) {
  const FrameGeometry::Body& a = geometry.body(one);
  const FrameGeometry::Body& b = geometry.body(other);
  const auto is_known = [&](std::uint32_t slot) {
    return geometry.body(slot).step || geometry.type_of(slot) == BodyType::fixed;
  };
  const Pose change = a.pose.relative(b.pose).relative(a.pose_before.relative(b.pose_before));
  return is_known(one) && is_known(other) && length(change.position) <= 1e-4 * a.solid->size &&
         std::abs(change.rotation.sin) <= 1e-4;
}

bool can_cover(const FrameGeometry& geometry, const Touch& touch, PieceRef cover) {
  if (cover == touch.a || cover.slot == touch.b.slot) return false;
  const bool scenery = geometry.type_of(cover.slot) != BodyType::dynamic &&
                       geometry.type_of(touch.a.slot) != BodyType::dynamic &&
                       move_as_one(geometry, cover.slot, touch.a.slot);
  return (scenery || cover.slot == touch.a.slot) && !geometry.is_sensor(cover) &&
         geometry.may_meet(cover, touch.b);
}

}  // namespace

std::optional<Burial> burial_of(const FrameGeometry& geometry, const Touch& touch, Vec2 normal) {
  const double slop = seam_share * geometry.size_of(touch) + geometry.tolerance_of(touch);
  const double probe = 10 * seam_share * geometry.size_of(touch);  // well clear of a seam's own width
  const Segment stretch = stretch_facing(geometry.posed(touch.a), geometry.posed(touch.b), normal);
  Aabb region;
  region.include(stretch.a);
  region.include(stretch.b);
  std::vector<PieceRef> covers = geometry.pieces_in(region.grown(slop));
  std::erase_if(covers, [&](PieceRef cover) { return !can_cover(geometry, touch, cover); });
  if (covers.empty() || probe <= 0) return std::nullopt;

  // From an exposed point, a step along the normal leads as far away from every neighbour.
  std::optional<Burial> least;
  for (const double share : {0.0, 1.0, 0.5, 0.25, 0.75}) {
    const Vec2 point = stretch.a + (stretch.b - stretch.a) * share;
    Burial most;
    for (const PieceRef cover : covers) {
      const PosedConvex piece = geometry.posed(cover);
      const double here = signed_distance(piece, point);
      if (here > slop) continue;
      const double gained = signed_distance(piece, point + normal * probe) - std::min(here, 0.0);
      const double lean = here < -slop ? 1 : 1 - gained / probe;
      if (lean > most.lean) most = {lean, cover};
    }
    if (most.lean < 1e-5) return std::nullopt;
    if (!least || most.lean < least->lean) least = most;
  }
  return least;
}

bool is_at_seam(const FrameGeometry& geometry, const Touch& touch) {
  return burial_of(geometry, touch, touch.truth.normal) ||
         burial_of(geometry, touch.reversed(), -touch.truth.normal);
}

bool is_ghost_normal(const FrameGeometry& geometry, const Touch& touch, Vec2 normal) {
  if (geometry.type_of(touch.a.slot) == BodyType::dynamic ||
      geometry.type_of(touch.b.slot) == BodyType::fixed || geometry.is_sensor(touch.a) ||
      geometry.is_sensor(touch.b))
    return false;
  const auto burial = burial_of(geometry, touch, normal);
  if (!burial || burial->lean < tripping_lean) return false;
  // In a corner, a tilted mover's own face may point at the buried foot of a wall that is really there.
  const PosedConvex wall = geometry.posed(touch.a);
  for (const Vec2 local : wall.shape.normals) {
    const Vec2 face = wall.pose.rotation.apply(local);
    if (dot(face, normal) > 1 - tripping_lean && !burial_of(geometry, touch, face)) return false;
  }
  // The mover rests on the neighbour, which pushes it another way. One sunk to its middle has no right way
  // out.
  const PosedConvex mover = geometry.posed(touch.b);
  const PosedConvex cover = geometry.posed(burial->cover);
  const Separation held = separation_of(cover.shape, cover.pose, mover.shape, mover.pose);
  const Vec2 middle = mover.pose.apply(moments_of(mover.shape).centroid);
  return held.gap < 0.05 * geometry.size_of(touch) + geometry.tolerance_of(touch) &&
         dot(held.normal, normal) < 1 - tripping_lean && signed_distance(cover, middle) > 0 &&
         signed_distance(geometry.posed(touch.a), middle) > 0;
}

}  // namespace sat::diagnose
