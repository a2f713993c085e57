#include "render/painters/move_painter.hpp"

#include <fmt/format.h>

#include "core/geometry/decomposition/pieces.hpp"
#include "render/painters/world_painter.hpp"

namespace sat::render {
namespace {

constexpr double hit_normal_pixels = 44;
// A move that is smaller on the screen gets no arrows, which would only hide the body.
constexpr double least_move_pixels = 12;

// Where the traced point is at the start of the move.
Vec2 traced_point(const BodyDef& body, const CharacterState& move) {
  // Each earlier hit, and then the move itself, only chooses between the corners of a side.
  Vec2 toward = unit_or(move.request.move, {});
  for (const mover::Leg& leg : move.result.legs)
    if (leg.hit) toward = 0.05 * toward - leg.hit->normal;
  toward = unit_or(toward, {0, -1});
  std::optional<Vec2> furthest;
  for (const ShapeDef& shape : body.shapes) {
    if (body.is_sensor(shape)) continue;
    for (const Convex& piece : decompose(transformed(shape.shape, {{}, body.angle, body.scale})).pieces)
      for (const Vec2 vertex : piece.vertices)
        if (const Vec2 point = vertex + toward * piece.radius;
            !furthest || dot(point - *furthest, toward) > 0)
          furthest = point;
  }
  return move.start + furthest.value_or(Vec2{});
}

void paint_leg(DrawList& list, Vec2 origin, const mover::Leg& leg, std::size_t index, bool faint) {
  const Palette& palette = list.palette();
  const double share = faint ? 0.45 : 1;
  const Vec2 from = origin + leg.from;
  const Vec2 to = origin + leg.to();
  const Color color = palette.text.faded(share);
  if (leg.hit) {
    const Color normal = palette.normal.faded(share);
    const Vec2 tip = to + leg.hit->normal * list.camera().units(hit_normal_pixels);
    list.line(to, from + leg.travel, {palette.warning.faded(share), 2, 4});
    list.arrow(to, tip, {normal, 2});
    list.dot(to, 4, palette.contact.faded(share));
  }
  if (from != to) list.arrow(from, to, {color, 3}, 11);
  const Vec2 side = unit_or(left_perp(leg.travel), {0, 1}) * (index % 2 == 0 ? 1.0 : -1.0);
  list.label((from + to) / 2.0 + side * list.camera().units(8),
             fmt::format("{} {}", index + 1, name_of(leg.kind)),
             {.color = faint ? palette.muted : palette.text, .side = side, .priority = 70, .plate = true});
}

}  // namespace

Aabb move_bounds(const BodyDef& body, const CharacterState& move) {
  const Vec2 origin = traced_point(body, move);
  Aabb bounds{origin, origin};
  for (const mover::Leg& leg : move.result.legs) bounds.include(origin + leg.from + leg.travel);
  bounds.include(origin + move.result.moved);
  bounds.include(origin + move.right_moved.value_or(Vec2{}));
  return bounds;
}

void paint_move(DrawList& list, const BodyDef& body, const CharacterState& move,
                std::optional<std::size_t> leg) {
  const Palette& palette = list.palette();
  const std::vector<mover::Leg>& legs = move.result.legs;
  BodyDef ghost = body;
  const auto outline = [&](Vec2 moved, Color fill, const Stroke& stroke) {
    ghost.position = move.start + moved;
    paint_body(list, ghost, fill, stroke);
  };
  outline(leg ? legs.at(*leg).from : Vec2{}, {}, {palette.muted, 1.5F, 5});
  if (leg) outline(legs[*leg].to(), palette.text.faded(0.1), {palette.text, 1.5F});
  if (move.right_moved && !leg) outline(*move.right_moved, {}, {palette.good, 2});
  if (move_bounds(body, move).longest_side() < list.camera().units(least_move_pixels)) return;

  const Vec2 origin = traced_point(body, move);
  for (std::size_t i = 0; i < (leg ? *leg + 1 : legs.size()); ++i)
    paint_leg(list, origin, legs[i], i, leg && i != leg);
}

void add_move_legend(const Palette& palette, const CharacterState& move, std::vector<LegendEntry>& entries) {
  using Symbol = LegendEntry::Symbol;
  entries.push_back({Symbol::dashes, palette.muted, "Where it was"});
  entries.push_back({Symbol::arrow, palette.text, "Leg of the move"});
  entries.push_back({Symbol::dashes, palette.warning, "Cut short"});
  entries.push_back({Symbol::arrow, palette.normal, "Normal of the hit"});
  if (move.right_moved) entries.push_back({Symbol::line, palette.good, "Where a right move ends"});
}

}  // namespace sat::render
