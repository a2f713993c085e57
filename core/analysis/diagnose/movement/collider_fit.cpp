#include "core/analysis/diagnose/movement/collider_fit.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sat::diagnose::movement {
namespace {

// By least squares: the offset whose parts along the normals best give the gaps. The small term leaves a
// direction that no normal tests at 0.
Vec2 best_offset(std::span<const Standoff> standoffs) {
  double xx = 1e-6;
  double xy = 0;
  double yy = 1e-6;
  Vec2 sum{};
  for (const Standoff& standoff : standoffs) {
    const Vec2 n = standoff.normal;
    xx += n.x * n.x;
    xy += n.x * n.y;
    yy += n.y * n.y;
    sum -= n * standoff.gap;
  }
  return Vec2{yy * sum.x - xy * sum.y, xx * sum.y - xy * sum.x} / (xx * yy - xy * xy);
}

std::string_view side_text(Vec2 normal, Vec2 up) {
  if (std::abs(normal.x) > std::abs(normal.y)) return normal.x > 0 ? "to its left" : "to its right";
  return dot(normal, up) > 0 ? "below it" : "above it";
}

std::string gaps_text(std::span<const Standoff> standoffs, const ColliderScale& scale) {
  std::vector<std::string> parts;
  std::vector<std::string_view> sides;
  for (const Standoff& standoff : standoffs) {
    const std::string_view side = side_text(standoff.normal, scale.up);
    if (std::ranges::count(sides, side) > 0) continue;
    sides.push_back(side);
    parts.push_back(std::abs(standoff.gap) <= scale.tolerance
                        ? fmt::format("flush with what is {}", side)
                        : fmt::format("{:.3g} {} what is {}", std::abs(standoff.gap),
                                      standoff.gap > 0 ? "short of" : "inside", side));
  }
  return "it stops " + naming::listed(parts);
}

}  // namespace

naming::Cause fit_collider(std::span<const Standoff> standoffs, const ColliderScale& scale) {
  const Vec2 offset = best_offset(standoffs);
  bool offset_fits = true;
  bool has_opposites = false;  // with wrong gaps, which a change of size would not shift together
  std::uint64_t explained = 0;
  std::uint64_t contradicted = 0;
  for (const Standoff& standoff : standoffs) {
    offset_fits = offset_fits && std::abs(standoff.gap + dot(offset, standoff.normal)) <= scale.tolerance;
    if (std::abs(standoff.gap) <= scale.tolerance) continue;
    explained += standoff.episodes;
    contradicted += standoff.exceptions;
    has_opposites =
        has_opposites || std::ranges::any_of(standoffs, [&](const Standoff& other) {
          return dot(other.normal, standoff.normal) < -0.9 && std::abs(other.gap) > scale.tolerance;
        });
  }
  // Both may fit, where a size does so with one number and an offset needs two.
  const auto [least, most] = std::ranges::minmax(standoffs, {}, &Standoff::gap);
  const auto all = [&](auto predicate) { return std::ranges::all_of(standoffs, predicate); };
  const bool is_even_on_slopes = standoffs.size() > 1 && most.gap - least.gap <= scale.precision &&
                                 !all([](const Standoff& s) { return is_level(s.normal); });
  const bool is_halved = standoffs.size() > 1 && all([&](const Standoff& s) {
                           return std::abs(s.gap + length(s.normal * scale.extent) / 4) <= scale.precision;
                         });
  if (explained < 2) return unproven(gaps_text(standoffs, scale), {"collider-offset", "collider-size"});
  if (!offset_fits || is_even_on_slopes || is_halved)
    return proven("collider-size", explained, contradicted, gaps_text(standoffs, scale));

  // Larger on one axis and smaller on the other, by exactly half of each, is no change of size that anyone
  // makes.
  const bool is_half_size =
      length(Vec2{std::abs(offset.x), std::abs(offset.y)} - scale.extent / 2.0) <= scale.tolerance;
  if (has_opposites || (is_half_size && least.gap < -scale.tolerance && most.gap > scale.tolerance)) {
    const Vec2 shown{std::abs(offset.x) > scale.tolerance ? offset.x : 0,
                     std::abs(offset.y) > scale.tolerance ? offset.y : 0};
    return proven("collider-offset", explained, contradicted,
                  fmt::format("against the scenery it is tested {} of where it is{}",
                              move_text(shown, scale.up), is_half_size ? ": half its size" : ""));
  }
  return unproven(gaps_text(standoffs, scale), {"collider-offset", "collider-size"});
}

}  // namespace sat::diagnose::movement
