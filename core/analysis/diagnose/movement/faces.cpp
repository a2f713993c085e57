#include "core/analysis/diagnose/movement/faces.hpp"

#include <algorithm>

namespace sat::diagnose::movement {
namespace {

Projection<double> shadow_of(const Stride& stride, Vec2 axis, Vec2 origin) {
  Projection<double> all{HUGE_VAL, -HUGE_VAL};
  for (const Convex& piece : stride.pieces) {
    const auto one = PosedConvex{piece.view(), stride.to()}.projected(axis, origin);
    all = {std::min(all.min, one.min), std::max(all.max, one.max)};
  }
  return all;
}

bool is_covered(const Stride& stride, const Neighbour& owner, Vec2 point) {
  return std::ranges::any_of(stride.neighbours, [&](const Neighbour& other) {
    const PosedConvex& piece = other.obstacle.piece;
    if (&other == &owner || !other.is_scenery() || piece.shape.vertices.size() < 3) return false;
    if (other.obstacle.one_way && !owner.obstacle.one_way) return false;
    const Vec2 local = piece.pose.undo(point);
    for (std::size_t i = 0; i < piece.shape.normals.size(); ++i)
      if (dot(local - piece.shape.vertices[i], piece.shape.normals[i]) > piece.shape.radius) return false;
    return true;
  });
}

void consider(std::optional<Face>& best, const Face& face) {
  if (!best || std::abs(face.gap) < std::abs(best->gap)) best = face;
}

void consider_edge(const Stride& stride, const Neighbour& neighbour, std::size_t edge, Vec2 heading,
                   FacesAhead& ahead) {
  const PosedConvex& piece = neighbour.obstacle.piece;
  const Vec2 normal = piece.pose.rotation.apply(piece.shape.normals[edge]);
  if (dot(normal, heading) > -0.6) return;
  const std::optional<Vec2>& side = neighbour.obstacle.one_way;
  const Vec2 start = piece.pose.apply(piece.shape.vertices[edge]) + normal * piece.shape.radius;
  const Vec2 along = left_perp(normal);
  const double span =
      length(piece.shape.vertices[(edge + 1) % piece.shape.vertices.size()] - piece.shape.vertices[edge]);
  const Projection<double> across = shadow_of(stride, normal, start);
  const Projection<double> beside = shadow_of(stride, along, start);
  const double shared = std::min(beside.max, span) - std::max(beside.min, 0.0);
  if (across.max < -stride.skin || shared < -stride.skin) return;

  // The far side of a thin wall is not ahead of a body that stands clear of it.
  if (across.min < -stride.skin && neighbour.now.distance >= -stride.skin) return;
  const Face face{&neighbour, normal, across.min};
  // Just off the face, and a little way along it from the end, where a neighbour's cover is not in doubt.
  const double inset = std::min(stride.skin, span / 2);
  const double middle =
      std::clamp((std::min(beside.max, span) + std::max(beside.min, 0.0)) / 2, inset, span - inset);
  if (is_covered(stride, neighbour,
                 start + along * middle + normal * std::min(stride.skin, 4 * stride.fine))) {
    if (std::abs(face.gap) <= stride.skin) consider(ahead.buried, face);
  } else if (shared > (std::abs(face.gap) <= stride.skin ? -stride.fine : stride.skin) &&
             (!side || dot(*side, normal) > 0.1)) {
    consider(ahead.exposed, face);
  }
}

}  // namespace

FacesAhead faces_ahead(const Stride& stride, Vec2 heading) {
  FacesAhead ahead;
  for (const Neighbour& neighbour : stride.neighbours) {
    if (!neighbour.is_scenery()) continue;
    const ConvexView& shape = neighbour.obstacle.piece.shape;
    for (std::size_t edge = 0; edge < shape.normals.size(); ++edge)
      consider_edge(stride, neighbour, edge, heading, ahead);
    if (shape.radius > 0 && dot(neighbour.now.normal, heading) < -0.6)
      consider(ahead.exposed, {&neighbour, neighbour.now.normal, neighbour.now.distance});
  }
  return ahead;
}

}  // namespace sat::diagnose::movement
