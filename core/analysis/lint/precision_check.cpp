// Shapes so far from the origin that 32-bit floats cannot place them.
#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/lint/checks.hpp"

namespace sat::lint {
namespace {

// The distance from one 32-bit float to the next, at the coordinate farthest from zero.
double float_spacing(const Aabb& box) {
  const double far = std::max({-box.min.x, -box.min.y, box.max.x, box.max.y});
  // A float has 23 bits of fraction.
  return far > 0 ? std::ldexp(1.0, std::ilogb(far) - 23) : 0;
}

bool too_coarse(double spacing, double size, const Settings& settings) {
  if (size == 0) return spacing > settings.slop();
  // A hundredth of a shape's size shows. A thousandth matters only where it is more than the solver's slop.
  return spacing > 0.01 * size || (spacing > settings.slop() && spacing > 0.001 * size);
}

// Only if it cures every shape, and the bodies' positions, not their vertices, hold the offset.
std::optional<Fix> recentring_fix(const Linter& linter) {
  Aabb all;
  for (const PlacedPart& part : linter.parts) all.include(part.bounds);
  const Vec2 middle{std::round(all.center().x), std::round(all.center().y)};
  for (const PlacedPart& part : linter.parts) {
    Aabb moved{part.bounds.min - middle, part.bounds.max - middle};
    moved.include(linter.bodies[part.body].position - middle);
    if (too_coarse(float_spacing(moved), part.size, linter.settings)) return std::nullopt;
  }
  return Fix{"Move the scene to the origin", {[middle](std::span<BodyDef> bodies, Settings&) {
               for (BodyDef& body : bodies) body.position -= middle;
             }}};
}

}  // namespace

void check_precision(Linter& linter) {
  const PlacedPart* worst = nullptr;
  std::size_t count = 0;
  for (const PlacedPart& part : linter.parts) {
    const double spacing = float_spacing(part.bounds);
    if (!too_coarse(spacing, part.size, linter.settings)) continue;
    ++count;
    if (!worst || spacing * worst->size > float_spacing(worst->bounds) * part.size) worst = &part;
  }
  if (!worst) return;
  const Vec2 at = worst->bounds.center();
  linter
      .add(Kind::precision, *worst, at,
           fmt::format(
               "{} is {:.3g} across and lies at {}, where 32-bit floats are {:.3g} apart. An engine that "
               "keeps positions in them will jitter and miss contacts there.{}",
               linter.name(*worst), worst->size, place_text(at), float_spacing(worst->bounds),
               likewise(count - 1, "shape", "shapes")))
      .fix = recentring_fix(linter);
}

}  // namespace sat::lint
