#include "render/inspector/answer_painter.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "core/analysis/walk/notation.hpp"
#include "core/geometry/ring.hpp"

namespace sat::render {
namespace {

Shape placed_in_world(const PlacedShape& shape) { return transformed(shape.shape, shape.transform); }

// The point of the moved piece that lies deepest in the other. The MTV takes it to the other's surface.
Vec2 deepest_point(const Trace& trace, Side moved) {
  const Separation& result = trace.gjk.result;
  if (dot(result.normal, trace.answer.normal) > 1 - 1e-6)
    return moved == Side::a ? result.point_a : result.point_b;
  const Shadow shadow = shadow_of(trace.piece(moved), trace.answer.normal);
  return moved == Side::a ? shadow.max.point : shadow.min.point;
}

void paint_distance(Figure& figure, const Trace& trace) {
  DrawList& list = figure.list;
  const Separation& nearest = trace.gjk.result;
  if (nearest.gap <= 0) return;
  list.line(nearest.point_a, nearest.point_b, {list.palette().gap, figure.width(walk::Part::mtv, 2)});
  for (const Vec2 end : {nearest.point_a, nearest.point_b}) list.dot(end, 3, list.palette().gap);
  figure.mark({walk::Part::mtv, {}}, nearest.point_a, nearest.point_b);
}

// One of two answers, from B's middle. `lane` keeps parallel arrows from hiding each other.
void paint_answer(Figure& figure, const PlacedShape& b, const Claim& answer, walk::Part part, Color color) {
  DrawList& list = figure.list;
  const bool right = part == walk::Part::mtv;
  const double lane = right ? 4 : -4;
  const std::string_view whose = right ? figure.words.right : figure.words.wrong;
  if (!answer.colliding || !answer.normal) return;
  const Vec2 middle = centroid_of(b);
  if (!is_finite(*answer.normal) || length(*answer.normal) == 0) {
    list.cross_mark(middle, 7, {color, 2.5F});
    list.label(middle, fmt::format("{}: {}", whose, figure.words.no_direction),
               {color, 14, {0, -1}, 9, true});
    return;
  }
  const bool has_depth = answer.depth && std::isfinite(*answer.depth) && *answer.depth != 0;
  const Vec2 direction = unit_or(*answer.normal, {});
  const Vec2 move = has_depth ? *answer.normal * *answer.depth : Vec2{};
  // An arrow too short to see still has to show its direction.
  const Vec2 drawn =
      length(move) > figure.units(14) ? move : unit_or(move, direction) * figure.units(has_depth ? 14 : 40);
  const Vec2 from = middle + left_perp(direction) * figure.units(lane);
  if (has_depth) paint_ghost(figure, b, move, color);
  figure.keep_clear(middle);
  list.arrow(from, from + drawn, {color, figure.width(part, 2.8F)}, 11);
  const std::string text =
      answer.depth ? fmt::format("{}: {}", whose, walk::short_number(*answer.depth)) : std::string(whose);
  list.label(from + drawn, text,
             {color, 14, unit_or(drawn, {}) + left_perp(direction) * (lane / 4), 9, true});
  figure.mark({part, {}}, from, from + drawn);
}

void paint_edge_role(Figure& figure, const Segment& edge, walk::Part part, Color color,
                     std::string_view words, Vec2 side) {
  figure.list.line(edge.a, edge.b, {color, figure.width(part, 4.5F)});
  figure.list.label(edge.a * 0.75 + edge.b * 0.25, std::string(words), {color, 14, side, 8, true});
  figure.mark({part, {}}, edge.a, edge.b);
}

}  // namespace

void paint_pair_shape(Figure& figure, const PlacedShape& shape, Side side) {
  DrawList& list = figure.list;
  const Color color = figure.color_of(side);
  const Shape placed = placed_in_world(shape);
  const Aabb box = bounds_of(placed);
  if (box.empty()) return;
  const Depth before = list.set_depth(Depth::bodies);
  list.shape(placed, color.faded(0.2), {color, 2});
  const bool tiny = box.longest_side() < figure.units(24);
  if (box.longest_side() < figure.units(4)) list.dot(box.center(), 4, color);
  list.label(centroid_of(shape), std::string(name_of(side)), {color, 17, tiny ? Vec2{1, 1} : Vec2{}, 7});
  list.set_depth(before);
}

void paint_pair_shapes(Figure& figure, const PlacedShape& a, const PlacedShape& b) {
  paint_pair_shape(figure, a, Side::a);
  paint_pair_shape(figure, b, Side::b);
}

void paint_ghost(Figure& figure, const PlacedShape& shape, Vec2 move, Color color) {
  if (!is_finite(move)) return;
  PlacedShape moved = shape;
  moved.transform.position += move;
  figure.list.shape(placed_in_world(moved), color.faded(0.06), {color.faded(0.7), 1.3F, 5});
}

void paint_mtv(Figure& figure, const Trace& trace, Side moved) {
  const PairAnswer& answer = trace.answer;
  if (!answer.colliding) {
    paint_distance(figure, trace);
    return;
  }
  if (!is_finite(answer.normal) || !std::isfinite(answer.depth) || length(answer.normal) == 0) return;
  DrawList& list = figure.list;
  const Color color = list.palette().mtv;
  const Vec2 direction = unit_or(moved == Side::b ? answer.normal : -answer.normal, {});
  const Vec2 from = deepest_point(trace, moved);
  const Vec2 to = from + direction * answer.depth;
  std::string text(figure.words.touching);
  if (answer.depth > 0)
    text = fill_in(answer.concave ? figure.words.deepest : figure.words.move, name_of(moved),
                   walk::short_number(answer.depth));
  Vec2 tip = to;
  if (answer.depth < figure.units(12)) {
    // Too short for an arrow: a dashed one gives the direction, and does not pass for the length.
    tip = from + direction * figure.units(34);
    list.arrow(from, tip, {color, figure.width(walk::Part::mtv, 1.5F), 3}, 8);
  } else {
    list.arrow(from, to, {color, figure.width(walk::Part::mtv, 3)}, 12);
  }
  list.dot(from, 3, color);
  // Opposite the side where the axis goes, unless the way out needs that room.
  Vec2 side = -usual_side(list.camera(), direction);
  if (way_out_differs(trace) && dot(side, *trace.way_out) * (moved == Side::b ? 1 : -1) > 0) side = -side;
  list.label((from + tip) * 0.5, std::move(text), {color, 14, side, 11, true, true});
  figure.mark({walk::Part::mtv, {}}, from, tip);
}

bool way_out_differs(const Trace& trace) {
  const PairAnswer& answer = trace.answer;
  return trace.way_out &&
         length(*trace.way_out - answer.normal * answer.depth) > trace.epsilon + 1e-9 * answer.depth;
}

void paint_way_out(Figure& figure, const Trace& trace, const PlacedShape& shape, Side moved) {
  if (!way_out_differs(trace)) return;
  const Vec2 move = *trace.way_out * (moved == Side::b ? 1.0 : -1.0);
  const Vec2 direction = unit_or(move, {});
  // From the shape's leading point, so that the arrow lies in the clear and ends on the ghost.
  Vec2 from = centroid_of(shape);
  for (const Convex& piece : moved == Side::b ? trace.pieces_b : trace.pieces_a)
    for (const Vec2 vertex : piece.vertices)
      if (dot(vertex - from, direction) + piece.radius > 0) from = vertex + direction * piece.radius;
  const Color color = figure.color_of(moved);
  figure.list.arrow(from, from + move, {color, 2.5F}, 11);
  figure.list.label(from + move,
                    fill_in(figure.words.way_out, name_of(moved), walk::short_number(length(move))),
                    {color, 14, direction, 11, true});
}

void paint_claim(Figure& figure, const PlacedShape& a, const PlacedShape& b, const PairAnswer& right,
                 const Claim& claim, bool claim_is_right) {
  DrawList& list = figure.list;
  const Color color = claim_is_right ? list.palette().accent : list.palette().error;
  paint_answer(figure, b, claim_from(right), walk::Part::mtv, list.palette().good);
  paint_answer(figure, b, claim, walk::Part::claim, color);
  // A right answer that has no arrow would otherwise leave no sign.
  if (claim.colliding == right.colliding && (!claim_is_right || (claim.colliding && claim.normal))) return;
  Aabb box = bounds_of(placed_in_world(a));
  box.include(bounds_of(placed_in_world(b)));
  const Vec2 up = list.camera().direction_to_screen({0, -1});
  const Aabb view = list.camera().visible().grown(-figure.units(90));
  Vec2 at = box.center() + up * (box.size().y / 2 + figure.units(14));
  if (!view.empty() && view.overlaps(box))
    at = {std::clamp(at.x, view.min.x, view.max.x), std::clamp(at.y, view.min.y, view.max.y)};
  const auto verdict = [&](std::string_view whose, bool colliding) {
    return fmt::format("{}: {}", whose, colliding ? figure.words.colliding : figure.words.apart);
  };
  list.label(at + up * figure.units(26), verdict(figure.words.right, right.colliding),
             {list.palette().good, 15, up, 13, true});
  list.label(at, verdict(figure.words.wrong, claim.colliding), {color, 15, up, 13, true});
}

void paint_as_tested(Figure& figure, const PlacedShape& shape, Side side) {
  const Shape outline = placed_in_world(shape);
  const Color color = figure.color_of(side);
  figure.list.shape(outline, color.faded(0.1), {color, 2, 2});
  const Aabb box = bounds_of(outline);
  const Vec2 outward = figure.list.camera().direction_to_screen({side == Side::a ? -1 : 1, -1});
  figure.list.label(box.center() + outward * box.size() * 0.5, fmt::format("{} as tested", name_of(side)),
                    {color, 12, outward, 7, true});
}

void paint_deciding_pieces(Figure& figure, const Trace& trace) {
  for (const Side side : {Side::a, Side::b}) {
    if ((side == Side::a ? trace.pieces_a : trace.pieces_b).size() < 2) continue;
    const Color color = figure.color_of(side);
    figure.list.convex(trace.piece(side).vertices, color.faded(0.18), {color, 2});
  }
}

void paint_contact_points(Figure& figure, const PairAnswer& answer) {
  const Palette& palette = figure.list.palette();
  for (const Vec2 point : answer.points) {
    figure.list.dot(point, figure.width(walk::Part::points, 5.5F), palette.contact,
                    {palette.background, 1.5F});
    figure.mark({walk::Part::points, {}}, point, point);
  }
}

void paint_clipping(Figure& figure, const ClipTrace& clip, walk::Part upto, std::size_t cuts) {
  if (upto < walk::Part::reference) return;
  DrawList& list = figure.list;
  const Palette& palette = list.palette();
  const Vec2 outward = unit_or(right_perp(clip.reference.b - clip.reference.a), {0, 1});
  const Side other = clip.reference_side == Side::a ? Side::b : Side::a;
  paint_edge_role(figure, clip.reference, walk::Part::reference, figure.color_of(clip.reference_side),
                  figure.words.reference, outward);
  if (upto < walk::Part::incident) return;

  Segment kept = clip.incident;
  const std::size_t made = upto < walk::Part::cut ? 0 : std::min(cuts, clip.cuts.size());
  for (std::size_t i = 0; i < made; ++i) {
    const ClipTrace::Cut& cut = clip.cuts[i];
    const Vec2 reach = outward * figure.units(90);
    const Vec2 shade = cut.outward * figure.units(22);
    list.convex(std::array{cut.corner - reach, cut.corner + reach, cut.corner + reach + shade,
                           cut.corner - reach + shade},
                palette.text.faded(0.08));
    list.line(cut.corner - reach, cut.corner + reach, {palette.text, figure.width(walk::Part::cut, 1.2F), 5});
    figure.mark({walk::Part::cut, {}}, cut.corner - reach, cut.corner + reach);
    kept = cut.kept;
  }
  paint_edge_role(figure, kept, walk::Part::incident, figure.color_of(other), figure.words.incident,
                  -outward);
  if (upto < walk::Part::points) return;
  for (const Vec2 point : clip.dropped) list.cross_mark(point, 6, {palette.muted, 2});
  paint_contact_points(figure, {.points = clip.kept});
}

void paint_motion(Figure& figure, const PlacedShape& shape, const Motion& motion, Side side,
                  std::optional<double> time) {
  if (motion.translation == Vec2{} && motion.rotation == 0) return;
  DrawList& list = figure.list;
  const Color color = figure.color_of(side);
  const auto at = [&](double when) { return PlacedShape{shape.shape, transform_at(shape, motion, when)}; };

  // Each piece sweeps the hull of its two ends, in slices thin enough for a turn to look round. The
  // fill is opaque, so that slices which overlap do not darken.
  const Color swept = mix(list.palette().background, color, 0.1);
  const int slices = static_cast<int>(std::min(std::abs(motion.rotation) * 16, 200.0)) + 1;
  const Depth before = list.set_depth(Depth::behind);
  for (const Convex& piece : decompose(transformed(shape.shape, {{}, 0, shape.transform.scale})).pieces) {
    for (int i = 0; i < slices; ++i) {
      std::vector<Vec2> corners;
      for (const int end : {i, i + 1}) {
        const Pose pose = transform_at(shape, motion, static_cast<double>(end) / slices).pose();
        for (const Vec2 vertex : piece.vertices) corners.push_back(pose.apply(vertex));
      }
      list.convex(make_convex(convex_hull(corners), piece.radius).view(), {}, swept);
    }
  }
  list.set_depth(before);

  list.shape(placed_in_world(at(1)), {}, {color.faded(0.5), 1.2F, 5});
  list.arrow(centroid_of(shape), centroid_of(at(1)), {color.faded(0.6), 1.2F});
  list.label(centroid_of(at(1)), "t = 1", {color, 13, motion.translation, 4});
  if (!time || *time == 0) return;
  list.shape(placed_in_world(at(*time)), color.faded(0.2), {list.palette().sweep, 2});
  list.label(centroid_of(at(*time)), fmt::format("t = {:.4g}", *time),
             {list.palette().sweep, 14, {0, 1}, 9, true});
}

}  // namespace sat::render
