#include "ui/lessons/lesson_painter.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/analysis/walk/notation.hpp"
#include "core/faults/catalogue.hpp"
#include "core/geometry/ring.hpp"
#include "core/geometry/shape_parts.hpp"
#include "render/broad/broad_painter.hpp"
#include "render/inspector/answer_painter.hpp"
#include "render/inspector/gjk_painter.hpp"
#include "render/painters/world_painter.hpp"

namespace sat::ui::lessons {
namespace {

render::Wording wording_in(course::Language language) {
  render::Wording words;
  words.wrong = "with the bug";
  for (std::string_view* word :
       {&words.overlap, &words.gap, &words.move, &words.deepest, &words.touching, &words.colliding,
        &words.apart, &words.right, &words.wrong, &words.no_direction, &words.reference, &words.incident,
        &words.origin, &words.support})
    *word = course::translated(*word, language);
  return words;
}

// The axis through the origin, graduated, with the shadow of each of A's vertices.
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

// As the formula gives them, whichever way that is.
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
    Ring rounded;
    for (const Vec2 vertex : trace.piece(side).vertices) rounded.emplace_back(Vec2f{vertex});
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

}  // namespace

bool LessonPainter::shows(course::Exhibit exhibit) const {
  const auto lists = [exhibit](const std::vector<course::Exhibit>& exhibits) {
    return std::find(exhibits.begin(), exhibits.end(), exhibit) != exhibits.end();
  };
  return lists(player_.step().show) || (done_ && lists(player_.step().reveal));
}

std::optional<render::Dial> LessonPainter::dial(const render::Camera& camera) const {
  if (!player_.step().offers(course::Knob::axis) || !player_.pair()) return std::nullopt;
  return shows(course::Exhibit::ruler) ? render::Dial{{}, 2} : render::dial_of(player_.pair()->trace, camera);
}

Vec2 LessonPainter::arrow_tail() const { return player_.world().state(player_.subject()).center_of_mass; }

Vec2 LessonPainter::difference_origin() const {
  if (!player_.pair()) return {};
  const Aabb pair = render::pair_bounds(player_.pair()->trace);
  const Aabb difference = render::difference_bounds(player_.pair()->trace.gjk);
  return {pair.center().x - difference.center().x, pair.min.y - 0.15 * pair.size().y - difference.max.y};
}

Aabb LessonPainter::view() const {
  if (const auto& view = player_.step().view)
    return {view->min + player_.offset(), view->max + player_.offset()};
  Aabb box = player_.world().bounds();
  if (!player_.pair() || player_.world().body_count() > 2) return box;
  const Trace& trace = player_.pair()->trace;
  if (shows(course::Exhibit::minkowski)) {
    const Aabb difference = render::difference_bounds(trace.gjk);
    box.include(Aabb{box.min, box.max + trace.answer.normal * trace.answer.depth});
    box.include(Aabb{difference.min + difference_origin(), difference.max + difference_origin()});
  } else {
    const Aabb figure = render::figure_bounds(trace);
    box.include(figure.grown(-0.04 * figure.longest_side()));
  }
  return box;
}

void LessonPainter::paint_scene(render::DrawList& list) const {
  const World& world = player_.world();
  render::Layers layers{render::Layer::polygons, render::Layer::inspector};
  for (const std::string& name : player_.step().layers)
    if (const auto layer = from_name<render::Layer>(name)) layers.set(*layer);
  if (layers.has(render::Layer::cells)) render::paint_broad_phase(list, world);
  // The author marks the pair by naming its bodies.
  const auto named = [&](BodyId id, std::string_view name) {
    return world.definition(id).name == name ? id : BodyId{};
  };
  render::paint_world(list, world, layers,
                      {{}, named(world.bodies().front(), "A"), named(player_.subject(), "B")});
}

void LessonPainter::paint_axes(render::Figure& figure, const course::LessonPair& pair) const {
  const Trace& trace = pair.trace;
  const bool points_at_axis = figure.lit.part >= walk::Part::axis && figure.lit.part <= walk::Part::overlap;
  if (shows(course::Exhibit::table)) render::mark_edges(figure, trace);
  if (shows(course::Exhibit::ruler)) {
    paint_ruler(figure, trace, player_.axis());
  } else if (figure.lit.axis && !player_.walk()) {
    render::paint_axis(figure, trace, *figure.lit.axis);
  } else if (shows(course::Exhibit::winner) && trace.sat.winner) {
    render::paint_axis(figure, trace, *trace.sat.winner);
  } else if (shows(course::Exhibit::axis) || (points_at_axis && !player_.walk())) {
    render::paint_free_axis(figure, trace, player_.axis());
  }
  if (const auto handle = dial(figure.list.camera())) render::paint_dial(figure, *handle, player_.axis());
}

void LessonPainter::paint_walk(render::Figure& figure, const course::LessonPair& pair) const {
  const Trace& trace = pair.trace;
  const walk::WalkFrame& frame = player_.walk()->frames[player_.walk_frame()];
  switch (*player_.step().listing) {
    case walk::Listing::sat: {
      const std::size_t current = frame.upto == walk::Part::mtv ? trace.sat.winner.value_or(0) : frame.round;
      const std::size_t axis = figure.lit.axis.value_or(current);
      render::paint_axis(figure, trace, axis, axis == frame.round ? frame.upto : walk::Part::overlap);
      break;
    }
    case walk::Listing::clip:
      if (trace.sat.clip) render::paint_clipping(figure, *trace.sat.clip, frame.upto, frame.round);
      if (!trace.sat.clip && frame.upto == walk::Part::points)
        render::paint_contact_points(figure, trace.answer);
      break;
    case walk::Listing::gjk:
      render::paint_iteration(figure, trace.gjk, frame.round, origin_, frame.upto);
      if (frame.upto == walk::Part::support) render::paint_support_vertices(figure, trace, frame.round);
      break;
  }
}

void LessonPainter::paint_answers(render::Figure& figure, const course::LessonPair& pair) const {
  const PairAnswer& answer = pair.trace.answer;
  if (shows(course::Exhibit::wrong))
    render::paint_claim(figure, pair.a, pair.b, answer, render::claim_from(pair.buggy));
  if (shows(course::Exhibit::contacts)) render::paint_contact_points(figure, answer);
  const bool has_arrow =
      player_.step().offers(course::Knob::arrow_x) || player_.step().offers(course::Knob::arrow_y);
  if (has_arrow) paint_arrow(figure, pair);
  if (!shows(course::Exhibit::mtv) && (figure.lit.part != walk::Part::mtv || shows(course::Exhibit::wrong)))
    return;
  if (answer.depth > 0 && !has_arrow)
    render::paint_ghost(figure, pair.b, answer.normal * answer.depth, figure.color_of(Side::b));
  render::paint_mtv(figure, pair.trace);
}

void LessonPainter::paint_arrow(render::Figure& figure, const course::LessonPair& pair) const {
  render::DrawList& list = figure.list;
  const Vec2 tail = arrow_tail();
  const Vec2 tip = tail + player_.arrow();
  const render::Color color = list.palette().text;
  render::paint_ghost(figure, pair.b, player_.arrow(), figure.color_of(Side::b));
  figure.keep_clear(tail);
  list.arrow(tail, tip, {color, figure.width(walk::Part::claim, 2.5F)}, 12);
  list.dot(tip, 13, list.palette().accent.faded(0.25), {list.palette().accent, 1.5F});
  const Vec2 onward = unit_or(player_.arrow(), {0, 1});
  list.label(tip + onward * figure.units(14), say("your move"), {color, 14, onward, 8, true});
  figure.mark({walk::Part::claim, {}}, tail, tip);
}

void LessonPainter::paint_outlines(render::Figure& figure, const course::LessonPair& pair) const {
  if (shows(course::Exhibit::floats)) paint_in_floats(figure, pair.trace);
  const auto outline_of = [](const PlacedShape& shape) {
    const Shape placed = transformed(shape.shape, shape.transform);
    const Polygon* polygon = filled_outline(placed);
    return polygon != nullptr ? polygon->vertices : Ring{};
  };
  if (shows(course::Exhibit::raw_normals)) paint_raw_normals(figure, outline_of(pair.b));
  if (shows(course::Exhibit::hull))
    figure.list.polyline(convex_hull(outline_of(pair.a)), true, {figure.list.palette().text, 1.3F, 6});
  if (shows(course::Exhibit::minkowski) || player_.step().listing == walk::Listing::gjk)
    render::paint_difference(figure, pair.trace.gjk, origin_);
}

void LessonPainter::paint_verdict(render::Figure& figure, const course::LessonPair& pair) const {
  const render::Palette& palette = figure.list.palette();
  const PairAnswer& right = pair.trace.answer;
  double y = 14;
  const auto line = [&](std::string_view whose, const PairAnswer& answer, render::Color color) {
    const std::string_view hit = answer.depth > 0 ? figure.words.colliding : figure.words.touching;
    figure.list.caption({16, y}, render::fill_in(say(whose), answer.colliding ? hit : figure.words.apart),
                        {color, 17, {}, 60, true});
    y += 30 * palette.text_scale;
  };
  const auto color_for = [&](const PairAnswer& other) {
    return other.colliding == right.colliding ? palette.muted : palette.error;
  };
  if (shows(course::Exhibit::floats)) {
    line("In double: {}", right, palette.text);
    line("In float: {}", pair.single, color_for(pair.single));
  } else if (const auto bug = faults::active_in(player_.world().settings().pair_options())) {
    line("The truth: {}", right, palette.text);
    line("With the bug: {}", pair.buggy, color_for(pair.buggy));
  } else if (bug) {
    line("The truth: {}", right, palette.text);
    const auto contacts =
        player_.world().contacts_between(player_.world().bodies().front(), player_.subject());
    const bool found = std::any_of(contacts.begin(), contacts.end(),
                                   [](const ContactView& contact) { return contact.colliding; });
    const PairAnswer engine{.colliding = found, .depth = right.depth};
    line("With the bug: {}", engine, color_for(engine));
  } else {
    line("Verdict: {}", right, right.colliding ? palette.overlap : palette.gap);
  }
}

void LessonPainter::paint_trail(render::DrawList& list) const {
  BodyDef body = player_.world().definition(player_.subject());
  const Aabb box = player_.world().state(player_.subject()).bounds;
  std::optional<Vec2> last;
  for (const Transform& place : player_.trail()) {
    // A slow body gets a dot for each step, and an outline only now and then.
    list.dot(place.position, 1.5F, list.palette().body_b);
    if (last && length(place.position - *last) < 0.9 * box.longest_side()) continue;
    last = body.position = place.position;
    body.angle = place.angle;
    render::paint_body(list, body, {}, {list.palette().body_b.faded(0.55), 1.2F});
  }
}

std::vector<render::Hotspot> LessonPainter::paint(render::DrawList& list, const walk::Spot& lit) const {
  paint_scene(list);
  if (shows(course::Exhibit::trail)) paint_trail(list);
  const auto& pair = player_.pair();
  if (!pair) return {};
  render::Figure figure{list, lit, wording_in(language_)};
  paint_outlines(figure, *pair);
  paint_axes(figure, *pair);
  if (player_.walk()) paint_walk(figure, *pair);
  paint_answers(figure, *pair);
  if (shows(course::Exhibit::verdict) || shows(course::Exhibit::floats)) paint_verdict(figure, *pair);
  return std::move(figure.hotspots);
}

}  // namespace sat::ui::lessons
