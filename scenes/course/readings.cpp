#include "scenes/course/readings.hpp"

#include <cmath>

#include "core/analysis/walk/notation.hpp"
#include "core/evidence/judge.hpp"
#include "core/geometry/predicates.hpp"
#include "core/geometry/ring.hpp"
#include "core/geometry/shape_parts.hpp"
#include "scenes/course/step_player.hpp"

namespace sat::course {
namespace {

constexpr double no_reading = std::numeric_limits<double>::quiet_NaN();

class ReadingTable {
 public:
  template <class Measure>
  void of_player(std::string_view name, Measure measure, walk::Part part = walk::Part::none) {
    using Result = std::invoke_result_t<Measure, const StepPlayer&>;
    add<Result>(name, part,
                [measure](const StepPlayer& player) { return static_cast<double>(measure(player)); });
  }

  template <class Measure>
  void of_pair(std::string_view name, Measure measure, walk::Part part = walk::Part::none) {
    using Result = std::invoke_result_t<Measure, const LessonPair&>;
    add<Result>(name, part, [measure](const StepPlayer& player) {
      return player.pair() ? static_cast<double>(measure(*player.pair())) : no_reading;
    });
  }

  template <class Measure>
  void of_cast(std::string_view name, Measure measure) {
    add<std::invoke_result_t<Measure, const LessonCast&>>(
        name, walk::Part::none, [measure](const StepPlayer& player) {
          const std::optional<LessonCast> cast = player.cast();
          return cast ? static_cast<double>(measure(*cast)) : no_reading;
        });
  }

  // Of the subject's last move as a character; 0 before it has made one.
  template <class Measure>
  void of_move(std::string_view name, Measure measure) {
    add<std::invoke_result_t<Measure, const CharacterState&>>(
        name, walk::Part::none, [measure](const StepPlayer& player) {
          const CharacterState* move = player.world().character_state(player.subject());
          return move != nullptr ? static_cast<double>(measure(*move)) : 0.0;
        });
  }

  void of_axis(std::string_view name, double (*measure)(const AxisTest&), walk::Part part) {
    add<double>(name, part, [measure](const StepPlayer& player) {
      return player.pair() ? measure(test_axis(player.pair()->trace, player.axis())) : no_reading;
    });
  }

  std::vector<Reading> readings;

 private:
  template <class Result>
  void add(std::string_view name, walk::Part part, std::function<double(const StepPlayer&)> value) {
    readings.push_back({name, std::move(value), part, std::is_same_v<Result, bool>});
  }
};

bool b_inside_a(const LessonPair& pair) {
  // No side of A is reached by B's shadow. A round A has no sides, and is left out.
  const TracedPiece& a = pair.trace.a;
  for (std::size_t i = 0; i < a.vertices.size(); ++i) {
    const Vec2 outward = unit_or(right_perp(a.vertices[(i + 1) % a.vertices.size()] - a.vertices[i]), {});
    if (shadow_of(pair.trace.b, outward).max.value >= dot(a.vertices[i], outward)) return false;
  }
  return true;
}

bool outlines_cross(const LessonPair& pair) {
  const Ring& a = pair.trace.a.vertices;
  const Ring& b = pair.trace.b.vertices;
  for (std::size_t i = 0; i < a.size(); ++i)
    for (std::size_t j = 0; j < b.size(); ++j)
      if (segments_meet(a[i], a[(i + 1) % a.size()], b[j], b[(j + 1) % b.size()])) return true;
  return false;
}

double depth_after_arrow(const StepPlayer& player) {
  if (!player.pair()) return no_reading;
  PlacedShape moved = player.pair()->b;
  moved.transform.position += player.arrow();
  return test_pair(player.pair()->a, moved).depth;
}

// As a share of the depth. Where axes tie, the nearest of their moves counts.
double arrow_error(const StepPlayer& player) {
  if (!player.pair() || player.pair()->trace.answer.depth == 0) return no_reading;
  const Trace& trace = player.pair()->trace;
  const double depth = trace.answer.depth;
  double error = length(player.arrow() - trace.answer.normal * depth);
  for (const AxisTest& test : trace.sat.axes)
    for (const double sign : {1.0, -1.0}) {
      const double way_out =
          sign > 0 ? test.a.max.value - test.b.min.value : test.b.max.value - test.a.min.value;
      // Axes tie if only rounding tells them apart.
      if (way_out <= depth * (1 + 1e-9))
        error = std::min(error, length(player.arrow() - test.axis * (sign * depth)));
    }
  return error / depth;
}

Mistake mistake_of_bug(const LessonPair& pair) {
  return judge_claim(pair.a, pair.b, {pair.buggy.colliding, pair.buggy.normal, pair.buggy.depth}).mistake;
}

Vec2 first_edge_of_b(const LessonPair& pair) {
  const Segment edge = first_edge(pair.b);
  return edge.b - edge.a;
}

// Those that are not an end of the incident edge.
std::size_t points_made_by_cuts(const LessonPair& pair) {
  const std::optional<ClipTrace>& clip = pair.trace.sat.clip;
  if (!clip) return 0;
  const double blur = 1e-9 * length(clip->incident.b - clip->incident.a);
  return static_cast<std::size_t>(std::ranges::count_if(clip->kept, [&](Vec2 point) {
    return length(point - clip->incident.a) > blur && length(point - clip->incident.b) > blur;
  }));
}

// Of B to A as it now stands, over the steps of the run.
double closest_approach(const StepPlayer& player) {
  if (!player.pair()) return no_reading;
  double closest = HUGE_VAL;
  for (const Transform& place : player.trail())
    closest = std::min(closest, test_pair(player.pair()->a, {player.pair()->b.shape, place}).distance);
  return closest;
}

void add_cast_readings(ReadingTable& table) {
  using C = const LessonCast&;
  const auto fraction = [](const Claim& claim) {
    return claim.colliding ? claim.fraction.value_or(1) : no_reading;
  };
  table.of_cast("hit", [](C c) { return c.right.colliding; });
  table.of_cast("fraction", [=](C c) { return fraction(c.right); });
  table.of_cast("bug_hit", [](C c) { return c.buggy.colliding; });
  table.of_cast("bug_fraction", [=](C c) { return fraction(c.buggy); });
  table.of_cast("bug_overshoot",
                [=](C c) { return (fraction(c.buggy) - fraction(c.right)) * length(c.travel); });
  table.of_cast("center_hit", [](C c) { return c.center_hits; });
  table.of_cast("enter_x", [](C c) { return c.slabs[0].enter; });
  table.of_cast("exit_x", [](C c) { return c.slabs[0].exit; });
  table.of_cast("enter_y", [](C c) { return c.slabs[1].enter; });
  table.of_cast("exit_y", [](C c) { return c.slabs[1].exit; });
  table.of_cast("enter", [](C c) { return std::max(c.slabs[0].enter, c.slabs[1].enter); });
  table.of_cast("exit", [](C c) { return std::min(c.slabs[0].exit, c.slabs[1].exit); });
}

void add_character_readings(ReadingTable& table) {
  using M = const CharacterState&;
  table.of_move("asked_x", [](M m) { return m.request.move.x; });
  table.of_move("asked_y", [](M m) { return m.request.move.y; });
  table.of_move("moved_x", [](M m) { return m.result.moved.x; });
  table.of_move("moved_y", [](M m) { return m.result.moved.y; });
  table.of_move("on_floor", [](M m) { return m.on_floor; });
  table.of_player("longest_pop", [](const StepPlayer& p) { return p.walk_record().longest_pop; });
  table.of_player("longest_hang", [](const StepPlayer& p) { return p.walk_record().longest_hang; });
  table.of_player("drift", [](const StepPlayer& p) { return p.walk_record().drift; });
}

void add_axis_readings(ReadingTable& table) {
  table.of_player("axis_x", [](const StepPlayer& p) { return p.axis().x; }, walk::Part::axis);
  table.of_player("axis_y", [](const StepPlayer& p) { return p.axis().y; }, walk::Part::axis);
  table.of_axis("a_min", [](const AxisTest& t) { return t.a.min.value; }, walk::Part::shadow_a);
  table.of_axis("a_max", [](const AxisTest& t) { return t.a.max.value; }, walk::Part::shadow_a);
  table.of_axis(
      "a_length", [](const AxisTest& t) { return t.a.max.value - t.a.min.value; }, walk::Part::shadow_a);
  table.of_axis("b_min", [](const AxisTest& t) { return t.b.min.value; }, walk::Part::shadow_b);
  table.of_axis("b_max", [](const AxisTest& t) { return t.b.max.value; }, walk::Part::shadow_b);
  table.of_axis(
      "forward", [](const AxisTest& t) { return t.a.max.value - t.b.min.value; }, walk::Part::forward);
  table.of_axis("back", [](const AxisTest& t) { return t.b.max.value - t.a.min.value; }, walk::Part::back);
  table.of_axis("overlap", [](const AxisTest& t) { return t.overlap; }, walk::Part::overlap);
  table.of_player("overlap_excess", [](const StepPlayer& p) {
    return p.pair() ? test_axis(p.pair()->trace, p.axis()).overlap + p.pair()->trace.gjk.result.gap
                    : no_reading;
  });
  table.of_player("arrow_length", [](const StepPlayer& p) { return length(p.arrow()); }, walk::Part::claim);
  table.of_player("arrow_dot_edge", [](const StepPlayer& p) {
    return p.pair() ? dot(p.arrow(), first_edge_of_b(*p.pair())) : no_reading;
  });
  table.of_player("arrow_left", depth_after_arrow);
  table.of_player("arrow_error", arrow_error);
}

void add_pair_readings(ReadingTable& table) {
  using P = const LessonPair&;
  table.of_pair("colliding", [](P p) { return p.trace.answer.colliding; });
  table.of_pair("depth", [](P p) { return p.trace.answer.depth; }, walk::Part::mtv);
  table.of_pair("distance", [](P p) { return p.trace.answer.distance; }, walk::Part::mtv);
  table.of_pair("gap", [](P p) { return p.trace.gjk.result.gap; }, walk::Part::mtv);
  table.of_pair("normal_x", [](P p) { return p.trace.answer.normal.x; }, walk::Part::mtv);
  table.of_pair("normal_y", [](P p) { return p.trace.answer.normal.y; }, walk::Part::mtv);
  table.of_pair("points", [](P p) { return p.trace.answer.points.size(); }, walk::Part::points);
  table.of_pair("cut_points", points_made_by_cuts);
  table.of_pair("edge_x", [](P p) { return first_edge_of_b(p).x; });
  table.of_pair("edge_y", [](P p) { return first_edge_of_b(p).y; });
  table.of_pair("axes_tried", [](P p) { return walk::axes_tried(p.trace.sat); });
  table.of_pair("edge_wins", [](P p) {
    return p.trace.sat.winner && p.trace.sat.axes[*p.trace.sat.winner].kind == AxisKind::edge_normal;
  });
  table.of_pair("contained", b_inside_a);
  table.of_pair("edges_cross", outlines_cross);
  table.of_pair("pieces_hit", [](P p) {
    return std::count_if(p.trace.tested.begin(), p.trace.tested.end(),
                         [&](const PiecePair& pieces) { return pieces.gap <= p.trace.options.epsilon; });
  });
  table.of_pair("signed_area", [](P p) {
    const Shape placed = transformed(p.b.shape, p.b.transform);
    const Polygon* polygon = filled_outline(placed);
    return polygon != nullptr ? signed_area(polygon->vertices) : no_reading;
  });
}

void add_mistake_readings(ReadingTable& table) {
  using P = const LessonPair&;
  table.of_pair("bug_colliding", [](P p) { return p.buggy.colliding; });
  table.of_pair("bug_depth", [](P p) { return p.buggy.depth; }, walk::Part::claim);
  table.of_pair("bug_normal_x", [](P p) { return p.buggy.normal.x; }, walk::Part::claim);
  table.of_pair("bug_normal_y", [](P p) { return p.buggy.normal.y; }, walk::Part::claim);
  table.of_pair("false_hit", [](P p) { return p.buggy.colliding && !p.trace.answer.colliding; });
  table.of_pair("missed_hit", [](P p) { return !p.buggy.colliding && p.trace.answer.colliding; });
  table.of_pair("wrong_normal", [](P p) { return mistake_of_bug(p) == Mistake::wrong_normal; });
  table.of_pair("wrong_depth", [](P p) { return mistake_of_bug(p) == Mistake::wrong_depth; });
  table.of_pair("float_colliding", [](P p) { return p.single.colliding; });
  table.of_pair("stored_colliding", [](P p) { return p.stored_colliding; });
  table.of_pair("float_wrong", [](P p) { return p.single.colliding != p.trace.answer.colliding; });
  table.of_player("float_spacing", [](const StepPlayer& p) {
    const auto x = static_cast<float>(p.knob(Knob::offset));
    return std::nextafter(x, std::numeric_limits<float>::infinity()) - x;
  });
}

void add_world_readings(ReadingTable& table) {
  using P = const StepPlayer&;
  table.of_player("all_pairs", [](P p) { return p.world().stats().all_pairs; });
  table.of_player("candidates", [](P p) { return p.world().stats().candidates; });
  table.of_player("box_overlaps", [](P p) { return p.world().stats().box_overlaps; });
  table.of_player("contacts", [](P p) { return p.world().stats().contacts; });
  table.of_player("awake", [](P p) { return p.world().awake_count(); });
  table.of_player("deepest", [](P p) {
    double deepest = 0;
    p.world().visit_contacts(
        [&](const ContactView& contact) { deepest = std::max(deepest, -contact.separation); });
    return deepest;
  });
  table.of_player("fastest", [](P p) {
    double fastest = 0;
    for (const BodyId id : p.world().bodies())
      fastest = std::max(fastest, length(p.world().state(id).velocity));
    return fastest;
  });
  table.of_player("highest", [](P p) { return p.world().bounds().max.y; });
  table.of_player("closest", closest_approach);
  table.of_player("body_x", [](P p) { return p.trail().back().position.x; });
  table.of_player("body_y", [](P p) { return p.trail().back().position.y; });
  table.of_player("body_speed", [](P p) { return length(p.world().state(p.subject()).velocity); });
  table.of_player("stride", [](P p) { return p.knob(Knob::speed) * p.world().settings().dt; });
}

std::vector<Reading> make_readings() {
  ReadingTable table;
  for (const Knob knob : all_values<Knob>()) {
    table.of_player(
        name_of(knob), [knob](const StepPlayer& p) { return p.knob(knob); },
        knob == Knob::arrow_x || knob == Knob::arrow_y ? walk::Part::claim : walk::Part::none);
    table.readings.back().yes_or_no = info_of(knob).kind == KnobInfo::Kind::toggle;
  }
  table.of_player("walk_ended", [](const StepPlayer& p) { return p.walk_ended(); });
  add_axis_readings(table);
  add_pair_readings(table);
  add_mistake_readings(table);
  add_world_readings(table);
  add_cast_readings(table);
  add_character_readings(table);
  return std::move(table.readings);
}

}  // namespace

std::string Reading::text(const StepPlayer& player) const {
  const double now = value(player);
  if (std::isnan(now)) return "none";
  if (yes_or_no) return now != 0 ? "yes" : "no";
  // A turn by a right angle leaves about 1e-16 where a learner expects 0.
  return walk::short_number(std::abs(now) < 1e-12 ? 0 : now);
}

const std::vector<Reading>& all_readings() {
  static const std::vector<Reading> readings = make_readings();
  return readings;
}

const Reading* find_reading(std::string_view name) {
  for (const Reading& reading : all_readings())
    if (reading.name == name) return &reading;
  return nullptr;
}

}  // namespace sat::course
