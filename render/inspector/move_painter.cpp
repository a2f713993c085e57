#include "render/inspector/move_painter.hpp"

namespace sat::render {
namespace {

// At the end that is further from A, where there is room.
void paint_solid_side(Figure& figure, const Aabb& box, Vec2 side, Vec2 mover) {
  const Color color = figure.color_of(Side::b);
  const double along = dot(box.center() - mover, left_perp(side)) < 0 ? -0.8 : 0.8;
  const Vec2 from = box.center() + (side + left_perp(side) * along) * box.size() * 0.5;
  const Vec2 to = from + side * figure.units(26);
  figure.list.arrow(from, to, {color, 2});
  figure.list.label(to, "one way: solid from here", {color, 13, side, 6, true});
}

}  // namespace

void paint_move(Figure& figure, const MoveQuery& query, Vec2 right, std::optional<Vec2> wrong) {
  DrawList& list = figure.list;
  const Palette& palette = list.palette();
  const Color tile = figure.color_of(Side::b);
  for (const MoveObstacle& obstacle : query.obstacles) {
    const Depth before = list.set_depth(Depth::bodies);
    if (&obstacle != query.obstacles.data()) list.shape(obstacle.shape, tile.faded(0.2), {tile, 2});
    list.set_depth(before);
    if (obstacle.one_way)
      paint_solid_side(figure, bounds_of(obstacle.shape), unit_or(*obstacle.one_way, {}),
                       bounds_of(query.a).center());
  }

  const Aabb box = bounds_of(query.a);
  // The two labels take opposite corners, since the two ends are often close.
  const auto paint_end = [&](Vec2 moved, const Stroke& stroke, std::string_view words, Vec2 corner) {
    list.shape(transformed(query.a, {moved}), stroke.color.faded(0.1), stroke);
    list.dot(box.center() + moved, 3.5F, stroke.color);
    list.label(box.center() + moved + corner * box.size() * 0.5, std::string(words),
               {stroke.color, 14, corner, 9, true});
  };
  paint_end(right, {palette.good, 2.5F}, figure.words.right, {-1, 1});
  if (wrong && is_finite(*wrong)) paint_end(*wrong, {palette.error, 2.5F, 6}, figure.words.wrong, {1, -1});
  figure.keep_clear(box.center());
  list.arrow(box.center(), box.center() + query.move, {palette.muted, 2}, 11);
  list.label(box.center() + query.move, "asked", {palette.muted, 13, query.move, 8, true});
}

}  // namespace sat::render
