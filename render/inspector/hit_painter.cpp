#include "render/inspector/hit_painter.hpp"

#include <fmt/format.h>

#include <cmath>

namespace sat::render {
namespace {

// The two answers' labels go to opposite sides of the path, since they often share a place.
struct HitStyle {
  std::string_view whose;
  Color color;
  Vec2 side;
  bool right = false;
};

HitStyle hit_style(const Figure& figure, Vec2 travel, bool right) {
  const Vec2 side = usual_side(figure.list.camera(), unit_or(travel, {1, 0}));
  const Palette& palette = figure.list.palette();
  if (right) return {figure.words.right, palette.good, -side, true};
  return {figure.words.wrong, palette.error, side, false};
}

void label_hit(Figure& figure, Vec2 at, const Claim& claim, const HitStyle& style) {
  std::string text(claim.colliding ? figure.words.hit : figure.words.miss);
  if (claim.colliding && claim.fraction)
    text = fill_in(figure.words.hit_at, fmt::format("{:.4g}", *claim.fraction + 0.0));
  figure.list.label(at + style.side * figure.units(6), fmt::format("{}: {}", style.whose, text),
                    {style.color, 14, style.side, 13, true});
}

void paint_ray_answer(Figure& figure, const Ray& ray, Vec2 end, const Claim& claim, const HitStyle& style) {
  DrawList& list = figure.list;
  const std::optional<Vec2> hit = hit_point(ray, claim);
  label_hit(figure, hit.value_or(end), claim, style);
  if (!hit) return;
  // A hit behind the start or past the end is joined to the ray, to show whose it is.
  if (dot(*hit - ray.from, ray.travel) < 0) list.line(ray.from, *hit, {style.color, 1.2F, 3});
  if (dot(*hit - end, ray.travel) > 0) list.line(end, *hit, {style.color, 1.2F, 3});
  if (style.right) {
    list.dot(*hit, 5, style.color, {list.palette().background, 1.5F});
  } else {
    list.dot(*hit, 8, {}, {style.color, 2.5F});
  }
  if (claim.normal && is_finite(*claim.normal) && length(*claim.normal) > 0)
    list.arrow(*hit, *hit + unit_or(*claim.normal, {}) * figure.units(style.right ? 44 : 34),
               {style.color, 2});
}

void paint_impact(Figure& figure, const PlacedShape& shape, const Motion& motion, const Claim& claim,
                  const HitStyle& style) {
  const bool placed = claim.colliding && claim.fraction && std::isfinite(*claim.fraction);
  const PlacedShape stopped{shape.shape, transform_at(shape, motion, placed ? *claim.fraction : 1)};
  const Shape outline = transformed(stopped.shape, stopped.transform);
  figure.list.shape(outline, style.color.faded(0.12), {style.color, 2, style.right ? 0.0F : 5.0F});
  const Aabb box = bounds_of(outline);
  label_hit(figure, box.center() + style.side * box.size() * 0.5, claim, style);
}

}  // namespace

std::optional<Vec2> hit_point(const Ray& ray, const Claim& claim) {
  if (!claim.colliding) return std::nullopt;
  if (claim.point && is_finite(*claim.point)) return claim.point;
  if (claim.fraction && is_finite(ray.at(*claim.fraction))) return ray.at(*claim.fraction);
  return std::nullopt;
}

void paint_ray(Figure& figure, const Ray& ray, Vec2 end, const HitAnswers& answers) {
  DrawList& list = figure.list;
  const Color color = figure.color_of(Side::a);
  const std::optional<Vec2> stop = hit_point(ray, answers.right);
  list.arrow(ray.from, end, {color, stop ? 1.5F : 2.5F}, 12);
  if (stop) list.line(ray.from, *stop, {color, 3});
  list.dot(ray.from, 4, color);
  if (ray.endless) list.label(end, "no end", {color, 14, ray.travel, 7});
  if (answers.wrong) paint_ray_answer(figure, ray, end, *answers.wrong, hit_style(figure, ray.travel, false));
  paint_ray_answer(figure, ray, end, answers.right, hit_style(figure, ray.travel, true));
}

void paint_impacts(Figure& figure, const PlacedShape& shape, const Motion& motion,
                   const HitAnswers& answers) {
  paint_impact(figure, shape, motion, answers.right, hit_style(figure, motion.translation, true));
  if (answers.wrong)
    paint_impact(figure, shape, motion, *answers.wrong, hit_style(figure, motion.translation, false));
}

}  // namespace sat::render
