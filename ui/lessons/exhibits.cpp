#include "ui/lessons/exhibits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/analysis/walk/notation.hpp"
#include "core/geometry/ring.hpp"
#include "scenes/course/step_player.hpp"

namespace sat::ui::lessons {
namespace {

// A vector as its two legs, each with its name and its value.
void paint_legs(render::DrawList& list, Vec2 from, Vec2 vector, std::array<std::string_view, 2> names,
                std::array<render::Color, 2> colors, int first_axis) {
  Vec2 at = from;
  for (const int axis : {first_axis, 1 - first_axis}) {
    Vec2 leg{};
    leg[axis] = vector[axis];
    const auto index = static_cast<std::size_t>(axis);
    list.arrow(at, at + leg, {colors[index], 1.8F}, 8);
    const Vec2 middle = at + leg / 2.0;
    list.label(middle, fmt::format("{} = {}", names[index], walk::short_number(vector[axis])),
               {colors[index], 15, middle - from - vector / 2.0, 9, true});
    at += leg;
  }
}

}  // namespace

void paint_ruler(render::Figure& figure, const Trace& trace, Vec2 axis) {
  render::DrawList& list = figure.list;
  const render::Palette& palette = list.palette();
  // The numbers go on the side away from the shape.
  const Vec2 below =
      cross(axis, render::bounds_of(trace.a).center()) > 0 ? right_perp(axis) : left_perp(axis);
  list.endless_line({}, axis, {palette.axis.faded(0.7), 1.3F});
  const double spacing = std::pow(10.0, std::ceil(std::log10(figure.units(24))));
  for (int i = -30; i <= 30; ++i) {
    const Vec2 tick = axis * (i * spacing);
    list.line(tick, tick + below * figure.units(6), {palette.axis, 1.3F});
    list.label(tick + below * figure.units(12), walk::short_number(i * spacing),
               {palette.muted, 13, below, 1});
  }
  list.arrow({}, axis, {palette.text, figure.width(walk::Part::axis, 2.5F)}, 11);
  figure.mark({walk::Part::axis, {}}, {}, axis);

  const render::Color color = palette.body_a;
  const Shadow shadow = shadow_of(trace.a, axis);
  for (const Vec2 vertex : trace.a.vertices) {
    list.line(vertex, axis * dot(vertex, axis), {color.faded(0.6), 1.2F, 4});
    figure.keep_clear(vertex + Vec2{0, figure.units(7)});
    list.dot(vertex, trace.a.vertices.size() == 1 ? 8.0F : 3.0F, color);
    list.dot(axis * dot(vertex, axis), figure.width(walk::Part::shadow_a, 5), color);
  }
  const Vec2 low = axis * shadow.min.value;
  const Vec2 high = axis * shadow.max.value;
  list.line(low, high, {color, figure.width(walk::Part::shadow_a, 5.5F)});
  figure.mark({walk::Part::shadow_a, {}}, low, high);
  const auto label = [&](Vec2 at, std::string_view name, double value) {
    list.label(at + below * figure.units(34), fmt::format("{} = {:.2f}", name, value),
               {color, 15, below, 9, true});
  };
  label(low, low == high ? "t" : "min", shadow.min.value);
  if (low != high) label(high, "max", shadow.max.value);
}

void paint_raw_normals(render::Figure& figure, const Ring& ring) {
  render::DrawList& list = figure.list;
  const render::Color color = signed_area(ring) > 0 ? list.palette().good : list.palette().error;
  const Vec2 middle = bounds_of_points(ring).center();
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2 edge = ring[(i + 1) % ring.size()] - ring[i];
    const Vec2 half_way = ring[i] + edge * 0.5;
    list.arrow(ring[i], ring[i] + edge * 0.3, {list.palette().text, 2}, 11);
    list.arrow(half_way, half_way + unit_or(right_perp(edge), {}) * figure.units(52), {color, 2.5F}, 11);
    list.dot(ring[i], 4, list.palette().text);
    list.label(ring[i] + unit_or(ring[i] - middle, {}) * figure.units(4), std::to_string(i),
               {list.palette().text, 16, ring[i] - middle, 6});
  }
}

void paint_in_floats(render::Figure& figure, const Trace& trace) {
  for (const Side side : {Side::a, Side::b}) {
    const Ring rounded = course::stored_in_floats(trace.piece(side)).vertices;
    figure.list.polyline(rounded, true, {figure.list.palette().text, 1.5F, 5});
    for (const Vec2 vertex : rounded) figure.list.dot(vertex, 3, figure.list.palette().text);
  }
  // The positions that a float can hold, once they are far enough apart to see.
  const Aabb seen = figure.list.camera().visible();
  const auto x = static_cast<float>(std::abs(seen.center().x));
  const double spacing = std::nextafter(x, 2 * x) - x;
  if (spacing < figure.units(9)) return;
  const Vec2 first{std::floor(seen.min.x / spacing), std::floor(seen.min.y / spacing)};
  for (int i = 0; (first.x + i) * spacing <= seen.max.x; ++i)
    for (int j = 0; (first.y + j) * spacing <= seen.max.y; ++j)
      figure.list.dot((first + Vec2{i, j}) * spacing, 1.2F, figure.list.palette().muted.faded(0.6));
}

void paint_xy(render::Figure& figure, const Trace& trace) {
  render::DrawList& list = figure.list;
  const render::Color color = list.palette().muted;
  const Aabb seen = list.camera().visible().grown(-figure.units(22));
  const render::Depth before = list.set_depth(render::Depth::behind);
  for (const int axis : {0, 1}) {
    Vec2 unit{};
    unit[axis] = 1;
    list.arrow(unit * seen.min[axis], unit * seen.max[axis], {color.faded(0.7), 1.2F}, 8);
    list.label(unit * seen.max[axis], axis == 0 ? "x" : "y", {color, 17, left_perp(unit), 8});
    const Vec2 tick = left_perp(unit) * figure.units(3);
    for (int i = -30; i <= 30; ++i)
      if (i > seen.min[axis] && i < seen.max[axis])
        list.line(unit * (1.0 * i) - tick, unit * (1.0 * i) + tick, {color, 1});
    if (trace.a.vertices.size() == 1)
      list.line(trace.a.vertices[0], unit * trace.a.vertices[0][axis], {color.faded(0.5), 1, 2});
  }
  list.set_depth(before);
  if (trace.a.vertices.size() == 1)
    list.label(trace.a.vertices[0] + Vec2{figure.units(10), 0},
               "p = " + walk::short_vector(trace.a.vertices[0]), {list.palette().text, 15, {1, 0}, 8, true});
}

void paint_edge_parts(render::Figure& figure, const Segment& edge, bool turned) {
  render::DrawList& list = figure.list;
  const render::Palette& palette = list.palette();
  const Vec2 along = edge.b - edge.a;
  list.arrow(edge.a, edge.b, {palette.body_b, 3.5F}, 12);
  list.label(edge.a, "p", {palette.body_b, 17, -along, 9});
  list.label(edge.b, "q", {palette.body_b, 17, along, 9});
  // Each length keeps its colour through the turn. The edge's legs lie inside the shape.
  paint_legs(list, edge.a, along, {"dx", "dy"}, {palette.gap, palette.overlap},
             along.x * along.y < 0 ? 0 : 1);
  if (turned)
    paint_legs(list, edge.a + along / 2.0, right_perp(along), {"dy", "-dx"}, {palette.overlap, palette.gap},
               0);
}

void paint_slabs(render::Figure& figure, const course::LessonCast& cast) {
  render::DrawList& list = figure.list;
  const render::Palette& palette = list.palette();
  const Aabb seen = list.camera().visible();
  if (!cast.is_ray) list.box(cast.grown, {}, {palette.text, 1.3F, 5});
  const Vec2 across = left_perp(unit_or(cast.travel, {1, 0}));
  for (const int axis : {0, 1}) {
    const render::Color color = axis == 0 ? palette.warning : palette.overlap;
    Aabb strip = seen;
    strip.min[axis] = cast.grown.min[axis];
    strip.max[axis] = cast.grown.max[axis];
    const render::Depth before = list.set_depth(render::Depth::behind);
    list.box(strip, color.faded(0.11));
    list.set_depth(before);
    const course::Slab slab = cast.slabs[static_cast<std::size_t>(axis)];
    const double enter = std::max(slab.enter, 0.0);
    const double exit = std::min(slab.exit, 1.0);
    if (enter > exit) continue;
    const Vec2 side = axis == 0 ? across : -across;
    const Vec2 lane = cast.from + side * figure.units(7);
    list.line(lane + cast.travel * enter, lane + cast.travel * exit, {color, 5});
    list.label(lane + cast.travel * ((enter + exit) / 2) + side * figure.units(3), axis == 0 ? "x" : "y",
               {color, 15, side, 6});
  }
}

void paint_asked_and_moved(render::Figure& figure, Vec2 center, const CharacterState& move,
                           course::Language language) {
  render::DrawList& list = figure.list;
  const render::Palette& palette = list.palette();
  // One step's move is a few pixels. Both arrows grow alike, and by less where they would leave the picture.
  constexpr double enlargement = 14;
  const double longest = std::max(length(move.request.move), length(move.result.moved));
  const double scale = std::min(enlargement, figure.units(130) / std::max(longest, 1e-9));
  const auto arrow = [&](Vec2 vector, std::string_view words, const render::Stroke& stroke) {
    if (length(vector) * scale < figure.units(16)) return;
    list.arrow(center, center + vector * scale, stroke, 10);
    list.label(center + vector * scale, std::string(course::translated(words, language)),
               {stroke.color, 14, vector, 9, true});
  };
  arrow(move.request.move, "asked", {palette.warning, 2, 4});
  arrow(move.result.moved, "moved", {palette.good, 3});
}

}  // namespace sat::ui::lessons
