#include "core/narrow/one_way.hpp"

#include "core/narrow/separation.hpp"
#include "core/narrow/support.hpp"

namespace sat {
namespace {

// Directions within this many radians are the same. The step's normals have been floats.
constexpr double same_direction = 1e-3;

}  // namespace

bool is_solid_side(const PosedConvex& piece, Vec2 one_way, Vec2 normal) {
  const Vec2 local = piece.pose.rotation.undo(one_way);
  double least = 0.7;
  bool has_solid_face = false;
  for (const Vec2 face : piece.shape.normals) {
    const double facing = dot(face, local);
    if (facing <= 2 * same_direction) continue;
    least = std::min(least, facing);
    has_solid_face = true;
  }
  // A circle has no face, and half of it is solid.
  return dot(normal, one_way) > (has_solid_face ? least - same_direction : same_direction);
}

std::optional<Vec2> corner_with_normal(const PosedConvex& piece, Vec2 normal) {
  const Vec2 local = piece.pose.rotation.undo(normal);
  for (const Vec2 face : piece.shape.normals)
    if (dot(face, local) > 0 && std::abs(cross(face, local)) < same_direction) return std::nullopt;
  const Vec2 vertex = piece.shape.vertices[furthest_vertex<double>(piece.shape.vertices, local)];
  return piece.pose.apply(vertex) + normal * piece.shape.radius;
}

bool is_within(const PosedConvex& piece, Vec2 point, double distance) {
  return separation_of({{&point, 1}, {}, 0}, {}, piece.shape, piece.pose).gap <= distance;
}

}  // namespace sat
