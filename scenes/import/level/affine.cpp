#include "scenes/import/level/affine.hpp"

#include <array>

#include "core/geometry/shape_parts.hpp"

namespace sat {

Affine Affine::turning(double radians) {
  if (radians == 0) return {};
  const Rotation turn = Rotation::from_angle(radians);
  return {{turn.cos, turn.sin}, {-turn.sin, turn.cos}, {}};
}

Affine Affine::turning_degrees(double degrees) {
  degrees = std::fmod(degrees, 360);
  if (std::fmod(degrees, 90) != 0) return turning(degrees * pi / 180);
  const std::array<Vec2, 4> facings{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  const Vec2 facing = facings[static_cast<std::size_t>(degrees / 90 + 4) % 4];
  return {facing, left_perp(facing), {}};
}

Shape mapped(const Shape& shape, const Affine& affine) {
  // Every 2x2 matrix is a turn with an even scale, plus a mirror with an even scale.
  const Vec2 turn = Vec2{affine.x.x + affine.y.y, affine.x.y - affine.y.x} / 2.0;
  const Vec2 mirror = Vec2{affine.x.x - affine.y.y, affine.x.y + affine.y.x} / 2.0;
  const Vec2 scale{length(turn) + length(mirror), length(turn) - length(mirror)};
  // Editors keep 32-bit floats, and so call scales equal that differ in the seventh digit.
  const bool uneven = scale.x - std::abs(scale.y) > 1e-6 * scale.x && std::isfinite(scale.x);
  if (uneven && radius_of(shape) != nullptr) {
    const double turn_angle = std::atan2(turn.y, turn.x);
    const double mirror_angle = std::atan2(mirror.y, mirror.x);
    return transformed(transformed(shape, {{}, (turn_angle - mirror_angle) / 2}),
                       {affine.origin, (turn_angle + mirror_angle) / 2, scale});
  }
  Shape result = shape;
  for (Vec2* point : points_of(result)) *point = affine.apply(*point);
  if (double* radius = radius_of(result)) *radius *= length(affine.x);
  return result;
}

}  // namespace sat
