#include "render/painters/recorded_ray_painter.hpp"

#include <algorithm>

#include "render/inspector/hit_painter.hpp"

namespace sat::render {
namespace {

constexpr double ray_pick_pixels = 5;

// Solid as far as the engine let it go, and faint from there to its end.
void paint_cast(DrawList& list, const RecordedCast& cast) {
  const Palette& palette = list.palette();
  const Color color = cast.wrong ? palette.error : palette.sweep;
  const Vec2 end = cast.ray.at(1);
  const std::optional<Vec2> hit = hit_point(cast.ray, cast.recorded);
  if (hit) {
    list.line(cast.ray.from, end, {color.faded(0.4), 1, 4});
    list.line(cast.ray.from, *hit, {color, 1.5F});
  } else {
    list.arrow(cast.ray.from, end, {color, 1.5F}, 8);
  }
  if (!cast.wrong) {
    if (hit) list.dot(*hit, 3.5F, color);
    return;
  }
  if (hit) list.dot(*hit, 7, {}, {color, 2});
  if (const std::optional<Vec2> truth = hit_point(cast.ray, cast.truth))
    list.dot(*truth, 4.5F, palette.good, {palette.background, 1.5F});
}

double distance_to_cast(const RecordedCast& cast, Vec2 point) {
  const Ray& ray = cast.ray;
  const double squared = dot(ray.travel, ray.travel);
  const double along = squared > 0 ? dot(point - ray.from, ray.travel) / squared : 0;
  return length(point - ray.at(std::clamp(along, 0.0, 1.0)));
}

}  // namespace

void paint_recorded_rays(DrawList& list, std::span<const RecordedCast> casts,
                         std::optional<std::size_t> inspected) {
  for (std::size_t i = 0; i < casts.size(); ++i)
    if (i != inspected) paint_cast(list, casts[i]);
  if (!inspected) return;
  const RecordedCast& cast = casts[*inspected];
  Figure figure{list};
  figure.words.right = cast.wrong ? "true" : "engine";
  figure.words.wrong = "engine";
  paint_ray(figure, cast.ray, cast.ray.at(1),
            cast.wrong ? HitAnswers{cast.truth, cast.recorded} : HitAnswers{cast.recorded});
}

void add_recorded_ray_legend(const Palette& palette, std::span<const RecordedCast> casts,
                             std::vector<LegendEntry>& entries) {
  if (casts.empty()) return;
  entries.push_back({LegendEntry::Symbol::line, palette.sweep, "Engine's ray"});
  if (std::ranges::none_of(casts, &RecordedCast::wrong)) return;
  entries.push_back({LegendEntry::Symbol::ring, palette.error, "Engine's mistake"});
  entries.push_back({LegendEntry::Symbol::dot, palette.good, "True hit"});
}

std::optional<std::size_t> recorded_ray_at(std::span<const RecordedCast> casts, Vec2 point,
                                           const Camera& camera) {
  std::optional<std::size_t> found;
  double nearest = camera.units(ray_pick_pixels);
  for (std::size_t i = 0; i < casts.size(); ++i) {
    if (const double distance = distance_to_cast(casts[i], point); distance < nearest) {
      nearest = distance;
      found = i;
    }
  }
  return found;
}

}  // namespace sat::render
