#include "scenes/import/level/affine.hpp"

#include <array>

namespace sat {
namespace {

struct PointMapper {
  const Affine& affine;
  double radius_scale;

  void operator()(Ring& ring) const {
    for (Vec2& point : ring) point = affine.apply(point);
  }
  void operator()(Polygon& polygon) const {
    (*this)(polygon.vertices);
    for (Ring& hole : polygon.holes) (*this)(hole);
  }
  void operator()(Chain& chain) const { (*this)(chain.vertices); }
  void operator()(Segment& segment) const { segment = {affine.apply(segment.a), affine.apply(segment.b)}; }
  void operator()(Circle& circle) const {
    circle = {affine.apply(circle.center), circle.radius * radius_scale};
  }
  void operator()(Capsule& capsule) const {
    capsule = {affine.apply(capsule.a), affine.apply(capsule.b), capsule.radius * radius_scale};
  }
};

}  // namespace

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
  const bool round = std::holds_alternative<Circle>(shape) || std::holds_alternative<Capsule>(shape);
  // Editors keep 32-bit floats, and so call scales equal that differ in the seventh digit.
  const bool uneven = scale.x - std::abs(scale.y) > 1e-6 * scale.x && std::isfinite(scale.x);
  if (round && uneven) {
    const double turn_angle = std::atan2(turn.y, turn.x);
    const double mirror_angle = std::atan2(mirror.y, mirror.x);
    return transformed(transformed(shape, {{}, (turn_angle - mirror_angle) / 2}),
                       {affine.origin, (turn_angle + mirror_angle) / 2, scale});
  }
  Shape result = shape;
  std::visit(PointMapper{affine, length(affine.x)}, result);
  return result;
}

}  // namespace sat
