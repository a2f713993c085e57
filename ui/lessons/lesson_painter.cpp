#include "ui/lessons/lesson_painter.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/analysis/walk/notation.hpp"
#include "core/faults/catalogue.hpp"
#include "core/faults/world_cast.hpp"
#include "core/geometry/ring.hpp"
#include "core/geometry/shape_parts.hpp"
#include "render/broad/broad_painter.hpp"
#include "render/inspector/answer_painter.hpp"
#include "render/inspector/gjk_painter.hpp"
#include "render/inspector/hit_painter.hpp"
#include "render/painters/world_painter.hpp"
#include "ui/lessons/exhibits.hpp"

namespace sat::ui::lessons {
namespace {

render::Wording wording_in(course::Language language) {
  render::Wording words;
  words.wrong = "with the bug";
  for (std::string_view* word :
       {&words.overlap, &words.gap, &words.move, &words.deepest, &words.touching, &words.colliding,
        &words.apart, &words.right, &words.wrong, &words.no_direction, &words.reference, &words.incident,
        &words.origin, &words.support, &words.hit, &words.hit_at, &words.miss})
    *word = course::translated(*word, language);
  return words;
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
  if (shows(course::Exhibit::xy)) paint_xy(figure, trace);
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
  if (own_answer_) {
    figure.words.wrong = course::translated(own_answer_->whose, language_);
    return render::paint_claim(figure, pair.a, pair.b, answer, own_answer_->claim,
                               own_answer_->mistake == Mistake::none);
  }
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
  figure.keep_clear(tail);
  list.arrow(tail, tip, {color, figure.width(walk::Part::claim, 2.5F)}, 12);
  list.dot(tip, 13, list.palette().accent.faded(0.25), {list.palette().accent, 1.5F});
  figure.mark({walk::Part::claim, {}}, tail, tip);
  // A normal and a ray move nothing.
  if (shows(course::Exhibit::edge) || render::bounds_of(pair.trace.b).longest_side() == 0) return;
  render::paint_ghost(figure, pair.b, player_.arrow(), figure.color_of(Side::b));
  const Vec2 onward = unit_or(player_.arrow(), {0, 1});
  if (!shows(course::Exhibit::cast))
    list.label(tip + onward * figure.units(14), say("your move"), {color, 14, onward, 8, true});
}

void LessonPainter::paint_cast(render::Figure& figure, const course::LessonPair& pair,
                               const course::LessonCast& cast) const {
  if (shows(course::Exhibit::slabs)) paint_slabs(figure, cast);
  if (!shows(course::Exhibit::cast)) return;
  render::HitAnswers answers{cast.right};
  if (!faults::same_hit(cast.right, cast.buggy)) answers.wrong = cast.buggy;
  if (cast.is_ray) {
    render::paint_ray(figure, {cast.from, cast.travel}, cast.from + cast.travel, answers);
  } else {
    render::paint_impacts(figure, pair.b, {cast.travel}, answers);
  }
}

void LessonPainter::paint_outlines(render::Figure& figure, const course::LessonPair& pair) const {
  if (shows(course::Exhibit::floats)) paint_in_floats(figure, pair.trace);
  const auto outline_of = [](const PlacedShape& shape) {
    const Shape placed = transformed(shape.shape, shape.transform);
    const Polygon* polygon = filled_outline(placed);
    return polygon != nullptr ? polygon->vertices : Ring{};
  };
  if (shows(course::Exhibit::raw_normals)) paint_raw_normals(figure, outline_of(pair.b));
  if (shows(course::Exhibit::edge))
    paint_edge_parts(figure, course::first_edge(pair.b), shows(course::Exhibit::edge_normal));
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
    const PairAnswer stored{.colliding = pair.stored_colliding, .depth = pair.single.depth};
    line("The dashed outlines: {}", stored, color_for(stored));
    line(stored.colliding == pair.single.colliding ? "In float: {}"
                                                   : "In float, whose dot products round too: {}",
         pair.single, color_for(pair.single));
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
  render::Figure figure{list, lit, wording_in(language_)};
  if (const CharacterState* move = player_.world().character_state(player_.subject());
      move != nullptr && shows(course::Exhibit::move))
    paint_asked_and_moved(figure, arrow_tail(), *move, language_);
  const auto& pair = player_.pair();
  if (!pair) return {};
  if (shows(course::Exhibit::cast) || shows(course::Exhibit::slabs))
    if (const std::optional<course::LessonCast> cast = player_.cast()) paint_cast(figure, *pair, *cast);
  paint_outlines(figure, *pair);
  paint_axes(figure, *pair);
  if (player_.walk()) paint_walk(figure, *pair);
  paint_answers(figure, *pair);
  if (shows(course::Exhibit::verdict) || shows(course::Exhibit::floats)) paint_verdict(figure, *pair);
  return std::move(figure.hotspots);
}

}  // namespace sat::ui::lessons
