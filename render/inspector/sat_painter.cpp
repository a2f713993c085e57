#include "render/inspector/sat_painter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/analysis/walk/notation.hpp"
#include "render/inspector/answer_painter.hpp"

namespace sat::render {
namespace {

// In pixels, outward from the axis's line.
constexpr double rail_clearance = 38;
constexpr double lane_of_a = -5;
constexpr double lane_of_b = 5;
constexpr double lane_of_overlap = 17;

constexpr std::size_t most_ring_axes = 16;
constexpr double same_direction = 1 - 1e-9;  // a cosine

// The line on which an axis is drawn. Shadows are placed by the points that cast them and not by their
// values, which keeps them sharp far from the origin.
struct Rail {
  Vec2 base{};
  Vec2 along{};
  Vec2 out{};        // away from the shapes
  double pixel = 0;  // its length in the world

  double place(Vec2 point) const { return dot(point - base, along); }
  Vec2 at(double place, double lane = 0) const { return base + along * place + out * (lane * pixel); }
};

// An axis's shadows, as places on its rail.
struct RailShadows {
  double a_min, a_max, b_min, b_max;

  RailShadows(const Rail& rail, const AxisTest& test)
      : a_min(rail.place(test.a.min.point)),
        a_max(rail.place(test.a.max.point)),
        b_min(rail.place(test.b.min.point)),
        b_max(rail.place(test.b.max.point)) {}

  bool forward_is_less() const { return a_max - b_min <= b_max - a_min; }
  // The ends of the stretch that B must cross.
  std::array<double, 2> way_out(bool forward) const {
    return forward ? std::array{b_min, a_max} : std::array{b_max, a_min};
  }
};

bool has_direction(Vec2 axis) { return is_finite(axis) && length(axis) > 0; }

// How far from the view's centre a line may lie and still show its labels.
double room_toward(const Figure& figure, Vec2 out) {
  const Vec2 half = figure.list.camera().visible().size() * 0.5 - figure.units(58);
  return length(half * out);
}

// Just clear of both shapes; but in view beside the smaller, when the other is a floor or a wall.
Rail rail_beside(const Figure& figure, const Trace& trace, Vec2 along, Vec2 out) {
  const Vec2 center = figure.list.camera().center;
  const double reach_a = dot(shadow_of(trace.a, out).max.point - center, out);
  const double reach_b = dot(shadow_of(trace.b, out).max.point - center, out);
  const double size_a = bounds_of(trace.a).longest_side();
  const double size_b = bounds_of(trace.b).longest_side();
  const double in_view = length(figure.list.camera().visible().size() * 0.5 * out) - figure.units(24);
  const auto may_be_crossed = [&](double size, double other, double reach) {
    return size > other && reach > in_view;
  };
  double to_clear = std::max(reach_a, reach_b);
  if (may_be_crossed(size_a, size_b, reach_a)) to_clear = reach_b;
  if (may_be_crossed(size_b, size_a, reach_b)) to_clear = reach_a;
  const double wanted = std::max(reach_a, reach_b) + figure.units(rail_clearance);
  const double least = to_clear + figure.units(14);
  const double offset = std::max(least, std::min(wanted, room_toward(figure, out)));
  return {center + out * offset, along, out, figure.units(1)};
}

void paint_axis_source(Figure& figure, const AxisTest& test, std::optional<std::size_t> index) {
  if (test.kind == AxisKind::arbitrary) return;
  DrawList& list = figure.list;
  const Color color = list.palette().axis;
  if (test.kind == AxisKind::edge_normal || test.kind == AxisKind::along_segment) {
    list.line(test.from, test.to, {figure.color_of(test.owner), figure.width(walk::Part::edge, 4.5F)});
    // Off the middle, and away from the other shape's extreme, where the MTV's arrow ends.
    const Shadow& other = test.owner == Side::a ? test.b : test.a;
    const bool nearer_start = length(other.min.point - test.from) < length(other.min.point - test.to);
    const Vec2 middle = test.from + (test.to - test.from) * (nearer_start ? 0.8 : 0.2);
    if (has_direction(test.axis))
      list.arrow(middle, middle + unit_or(test.axis, {}) * figure.units(26),
                 {color, figure.width(walk::Part::axis, 1.5F)}, 7);
  } else {
    list.line(test.from, test.to, {color, figure.width(walk::Part::edge, 1.5F), 3});
    for (const Vec2 end : {test.from, test.to}) list.dot(end, 3, color);
  }
  figure.mark({walk::Part::edge, index}, test.from, test.to);
}

void paint_shadow(Figure& figure, const Rail& rail, const Shadow& shadow, double band, Side side,
                  std::optional<std::size_t> index) {
  DrawList& list = figure.list;
  const walk::Part part = side == Side::a ? walk::Part::shadow_a : walk::Part::shadow_b;
  const double lane = side == Side::a ? lane_of_a : lane_of_b;
  const Color color = figure.color_of(side);
  const bool lit = figure.is_lit(part);
  const Vec2 low = rail.at(rail.place(shadow.min.point), lane);
  const Vec2 high = rail.at(rail.place(shadow.max.point), lane);
  for (const auto& [vertex, foot] : {std::pair{shadow.min.point, low}, std::pair{shadow.max.point, high}}) {
    list.line(vertex, foot, {color.faded(lit ? 1 : 0.6), lit ? 1.6F : 1.0F, 4});
    list.dot(vertex, lit ? 5.0F : 3.2F, color);
  }
  // Half of EPSILON at each end, as round the shapes: shadows whose bands meet are touching.
  if (band > rail.pixel)
    list.line(low - rail.along * band, high + rail.along * band, {color.faded(0.35), 5.5F});
  list.line(low, high, {color, figure.width(part, 5.5F)});
  if (length(high - low) < rail.pixel) list.dot(low, 3.5F, color);
  figure.mark({part, index}, low, high);
  if (!lit) return;
  const TextStyle style{color, 13, rail.out, 12, true};
  list.label(low, fmt::format("min {}", walk::short_number(shadow.min.value)), style);
  list.label(high, fmt::format("max {}", walk::short_number(shadow.max.value)), style);
}

// A dimension line, as on a technical drawing.
void paint_measure(Figure& figure, const Rail& rail, std::array<double, 2> ends, walk::Spot spot, Color color,
                   std::string text) {
  DrawList& list = figure.list;
  const Vec2 from = rail.at(ends[0], lane_of_overlap);
  const Vec2 to = rail.at(ends[1], lane_of_overlap);
  list.line(from, to, {color, figure.width(spot.part, 3)});
  for (const double end : ends) list.line(rail.at(end, -9), rail.at(end, lane_of_overlap + 5), {color, 1.2F});
  list.label(rail.at((ends[0] + ends[1]) / 2, lane_of_overlap + 4), std::move(text),
             {color, 14, rail.out, 10, true});
  figure.mark(spot, from, to);
}

// The light that passes between shapes whose shadows part.
void paint_beam(Figure& figure, const Trace& trace, const Rail& rail, std::array<double, 2> ends) {
  double reach = 0;
  for (const TracedPiece* piece : {&trace.a, &trace.b})
    reach = std::min(reach, dot(shadow_of(*piece, rail.out).min.point - rail.base, rail.out));
  const double lane = reach / rail.pixel - 24;
  const Color color = figure.list.palette().gap;
  const std::array beam{rail.at(ends[0]), rail.at(ends[1]), rail.at(ends[1], lane), rail.at(ends[0], lane)};
  const Depth before = figure.list.set_depth(Depth::behind);
  figure.list.convex(beam, color.faded(0.13));
  figure.list.set_depth(before);
  const double middle = (ends[0] + ends[1]) / 2;
  figure.list.line(rail.at(middle), rail.at(middle, lane), {color.faded(0.8), 1.2F, 7});
}

void paint_overlap(Figure& figure, const Trace& trace, const Rail& rail, const AxisTest& test,
                   std::optional<std::size_t> index, walk::Part upto) {
  const Palette& palette = figure.list.palette();
  const RailShadows shadows(rail, test);
  const walk::Part shown =
      figure.is_lit(walk::Part::forward) || figure.is_lit(walk::Part::back) ? figure.lit.part : upto;
  if (shown == walk::Part::forward || shown == walk::Part::back) {
    const bool forward = shown == walk::Part::forward;
    const double value = forward ? test.a.max.value - test.b.min.value : test.b.max.value - test.a.min.value;
    paint_measure(figure, rail, shadows.way_out(forward), {shown, index}, palette.text,
                  fmt::format("{} = {}", forward ? "forward" : "back", walk::short_number(value)));
    return;
  }
  const auto ends = shadows.way_out(shadows.forward_is_less());
  if (test.separates) paint_beam(figure, trace, rail, ends);
  std::string text = fill_in(test.overlap < 0 ? figure.words.gap : figure.words.overlap,
                             walk::short_number(std::abs(test.overlap)));
  if (test.overlap < 0 && !test.separates) text += " ≤ EPSILON";
  paint_measure(figure, rail, ends, {walk::Part::overlap, index},
                test.separates ? palette.gap : palette.overlap, std::move(text));
}

void paint_on_rail(Figure& figure, const Trace& trace, const AxisTest& test, const Rail& rail,
                   std::optional<std::size_t> index, walk::Part upto) {
  DrawList& list = figure.list;
  const Color color = list.palette().axis;
  const RailShadows shadows(rail, test);
  const Vec2 tail = rail.at(std::min(shadows.a_min, shadows.b_min) - figure.units(22));
  const Vec2 tip = rail.at(std::max(shadows.a_max, shadows.b_max) + figure.units(34));
  list.arrow(tail, tip, {color, figure.is_lit(walk::Part::axis) ? 2.8F : 1.3F});
  figure.mark({walk::Part::axis, index}, tail, tip);
  if (index) list.label(tip, walk::axis_name(trace, test), {color, 13, rail.along, 6});
  if (upto < walk::Part::shadow_a) return;

  const double band = trace.epsilon / 2;
  paint_shadow(figure, rail, test.a, band, Side::a, index);
  if (upto >= walk::Part::shadow_b) paint_shadow(figure, rail, test.b, band, Side::b, index);
  if (upto >= walk::Part::forward) paint_overlap(figure, trace, rail, test, index, upto);
}

// On a circle round the shapes.
Rail ring_rail(const Figure& figure, const Trace& trace, Vec2 along, Vec2 out) {
  const Aabb box = figure_bounds(trace);
  return {box.center() + out * (0.4 * box.longest_side() + figure.units(14)), along, out, figure.units(1)};
}

struct RingPlace {
  std::size_t axis = 0;
  Vec2 out{};
};

// One place for each direction, on whichever side is less crowded. Of a shape with many edges, only
// for the axes that came nearest to winning.
std::vector<RingPlace> ring_places(const Camera& camera, const std::vector<AxisTest>& axes) {
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < axes.size(); ++i)
    if (has_direction(axes[i].axis) && !std::isnan(axes[i].overlap)) order.push_back(i);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t i, std::size_t j) { return axes[i].overlap < axes[j].overlap; });

  std::vector<RingPlace> places;
  for (const std::size_t i : order) {
    const Vec2 out = usual_side(camera, unit_or(axes[i].axis, {}));
    double crowding = -1;
    double opposite_crowding = -1;
    for (const RingPlace& place : places) {
      crowding = std::max(crowding, dot(out, place.out));
      opposite_crowding = std::max(opposite_crowding, -dot(out, place.out));
    }
    if (std::max(crowding, opposite_crowding) > same_direction) continue;
    places.push_back({i, crowding <= opposite_crowding ? out : -out});
    if (places.size() == most_ring_axes) break;
  }
  return places;
}

void paint_small_axis(Figure& figure, const Trace& trace, std::size_t index, Vec2 out) {
  DrawList& list = figure.list;
  const AxisTest& test = trace.sat.axes[index];
  const Rail rail = ring_rail(figure, trace, unit_or(test.axis, {}), out);
  const RailShadows shadows(rail, test);
  const Vec2 tail = rail.at(std::min(shadows.a_min, shadows.b_min));
  const Vec2 tip = rail.at(std::max(shadows.a_max, shadows.b_max));
  const Color verdict = test.separates ? list.palette().gap : list.palette().overlap;
  const auto ends = shadows.way_out(shadows.forward_is_less());
  list.line(rail.at(shadows.a_min, -2), rail.at(shadows.a_max, -2), {list.palette().body_a.faded(0.4), 2});
  list.line(rail.at(shadows.b_min, 2), rail.at(shadows.b_max, 2), {list.palette().body_b.faded(0.4), 2});
  list.line(rail.at(ends[0], 7), rail.at(ends[1], 7), {verdict.faded(0.7), 2});
  list.label(rail.at((ends[0] + ends[1]) / 2, 8),
             fmt::format("{}: {}", walk::axis_name(trace, test), walk::short_number(test.overlap)),
             {verdict, 12, rail.out, 2, true});
  figure.mark({walk::Part::axis, index}, tail, tip);
}

}  // namespace

void paint_axis(Figure& figure, const Trace& trace, std::size_t index, walk::Part upto) {
  if (index >= trace.sat.axes.size() || upto < walk::Part::edge) return;
  const AxisTest& test = trace.sat.axes[index];
  if (upto >= walk::Part::axis && has_direction(test.axis)) {
    const Vec2 along = unit_or(test.axis, {});
    paint_on_rail(figure, trace, test,
                  rail_beside(figure, trace, along, usual_side(figure.list.camera(), along)), index, upto);
  }
  paint_axis_source(figure, test, index);
}

void paint_free_axis(Figure& figure, const Trace& trace, Vec2 unit_axis) {
  // Always on the same side of the axis, so that it does not jump while it swings.
  const Rail rail = rail_beside(figure, trace, unit_axis, right_perp(unit_axis));
  paint_on_rail(figure, trace, test_axis(trace, unit_axis), rail, std::nullopt, walk::Part::overlap);
}

void paint_all_axes(Figure& figure, const Trace& trace) {
  const auto& axes = trace.sat.axes;
  const std::optional<std::size_t> chosen = figure.lit.axis ? figure.lit.axis : trace.sat.winner;
  const bool has_chosen = chosen && *chosen < axes.size() && has_direction(axes[*chosen].axis);
  const Vec2 along = has_chosen ? unit_or(axes[*chosen].axis, {}) : Vec2{};
  Vec2 chosen_out = right_perp(along);
  for (const RingPlace& place : ring_places(figure.list.camera(), axes)) {
    if (std::abs(cross(along, place.out)) > same_direction)
      chosen_out = place.out;
    else
      paint_small_axis(figure, trace, place.axis, place.out);
  }
  if (!has_chosen) return;
  paint_on_rail(figure, trace, axes[*chosen], ring_rail(figure, trace, along, chosen_out), chosen,
                walk::Part::overlap);
  paint_axis_source(figure, axes[*chosen], chosen);
}

void mark_edges(Figure& figure, const Trace& trace) {
  for (std::size_t i = 0; i < trace.sat.axes.size(); ++i)
    if (const AxisTest& test = trace.sat.axes[i]; test.kind == AxisKind::edge_normal)
      figure.mark({walk::Part::edge, i}, test.from, test.to);
}

Dial dial_of(const Trace& trace, const Camera& camera) {
  const Aabb box = figure_bounds(trace);
  const double room = 0.5 * std::min(camera.viewport.x, camera.viewport.y) - 50;
  const double radius = std::clamp(0.4 * box.longest_side() * camera.zoom + 12, 50.0, std::max(room, 50.0));
  return {camera.visible().contains(box.center()) ? box.center() : camera.center, camera.units(radius)};
}

void paint_dial(Figure& figure, const Dial& dial, Vec2 unit_axis) {
  DrawList& list = figure.list;
  const Color color = list.palette().accent;
  const Vec2 handle = dial.handle(unit_axis);
  list.circle(dial.center, dial.radius, {}, {color.faded(0.22), 1});
  list.line(dial.center, handle, {color.faded(0.6), 1.2F});
  list.dot(dial.center, 2.5F, color);
  list.dot(handle, 9, color, {list.palette().text, 1.5F});
}

void paint_inspection(Figure& figure, const PlacedShape& a, const PlacedShape& b, const Trace& trace) {
  const bool moves_b = figure.moved == Side::b;
  paint_deciding_pieces(figure, trace);
  if (trace.answer.depth > 0)
    paint_ghost(figure, moves_b ? b : a,
                trace.answer.normal * (moves_b ? trace.answer.depth : -trace.answer.depth),
                figure.color_of(figure.moved));
  if (const auto axis = walk::answering_axis(trace)) paint_axis(figure, trace, *axis);
  paint_mtv(figure, trace, figure.moved);
}

std::size_t walk_frame_count(const Trace& trace) { return walk::axes_tried(trace.sat) + 1; }

void paint_walk_frame(Figure& figure, const PlacedShape& a, const PlacedShape& b, const Trace& trace,
                      std::size_t frame) {
  const auto& axes = trace.sat.axes;
  std::string caption;
  if (frame < walk::axes_tried(trace.sat)) {
    paint_axis(figure, trace, frame);
    caption = fmt::format("Axis {} of {}: {}", frame + 1, axes.size(),
                          axes[frame].separates ? "a gap, so the test stops" : "the shadows overlap");
  } else {
    paint_inspection(figure, a, b, trace);
    caption = trace.answer.colliding ? "No axis has a gap: they collide. The least overlap is the MTV."
                                     : "One gap is enough: they are apart.";
  }
  figure.list.caption({14, 12}, std::move(caption), {figure.list.palette().text, 16, {}, 20, true});
}

}  // namespace sat::render
