// Whenever a task counts as met, what the step then says must be so. Each claim is checked by the oracle, or
// from the trail, and never by the reading that the goal uses.
#include <gtest/gtest.h>

#include <functional>

#include "core/geometry/ring.hpp"
#include "core/support/random.hpp"
#include "scenes/course/course.hpp"
#include "scenes/course/lesson_file.hpp"
#include "scenes/course/step_player.hpp"
#include "tests/support/oracle.hpp"

namespace sat {
namespace {

using course::Knob;
using Player = const course::StepPlayer&;
using StepClaim = std::function<bool(Player)>;

Shape shape_of_body(Player p, std::size_t index, Vec2 moved = {}) {
  const BodyDef body = p.world().describe(p.world().bodies().at(index));
  return transformed(body.shapes[0].shape, {body.position + moved, body.angle, body.scale});
}

Ring corners_of_body(Player p, std::size_t index) {
  return std::get<Polygon>(shape_of_body(p, index)).vertices;
}
double true_gap(Player p, Vec2 move = {}) {
  return test::oracle_gap(shape_of_body(p, 0), shape_of_body(p, 1, move));
}
bool truly_apart(Player p) { return test::oracle_distance(shape_of_body(p, 0), shape_of_body(p, 1)) > 0; }
bool truly_collide(Player p) { return true_gap(p) <= p.world().settings().epsilon; }
bool a_false_hit(Player p) { return truly_apart(p) && p.pair()->buggy.colliding; }

double overlap_on(Player p, Vec2 axis) {
  return std::min(test::oracle_overlap_along(shape_of_body(p, 0), shape_of_body(p, 1), axis),
                  test::oracle_overlap_along(shape_of_body(p, 0), shape_of_body(p, 1), -axis));
}

bool shadows_part(Player p) { return overlap_on(p, p.axis()) <= 1e-12; }

// Of the axis, to an edge of either of the first two bodies.
bool is_near_a_normal(Player p, double degrees) {
  for (std::size_t body = 0; body < p.world().body_count(); ++body) {
    const Ring ring = corners_of_body(p, body);
    for (std::size_t i = 0; i < ring.size(); ++i)
      if (std::abs(dot(unit_or(ring[(i + 1) % ring.size()] - ring[i], {}), p.axis())) <
          std::sin(degrees * pi / 180))
        return true;
  }
  return false;
}

bool drew_the_mtv(Player p) {
  const double depth = -true_gap(p);
  return std::abs(true_gap(p, p.arrow())) <= 0.2 * depth && length(p.arrow()) <= 1.2 * depth;
}

// The hull of the subject at both ends of the arrow.
bool path_meets_a(Player p) {
  const Aabb box = p.world().state(p.subject()).bounds;
  Ring corners;
  for (const Vec2 end : {Vec2{}, p.arrow()})
    for (const Vec2 corner : {box.min, box.max, Vec2{box.min.x, box.max.y}, Vec2{box.max.x, box.min.y}})
      corners.push_back(corner + end);
  const Shape path = box.min == box.max ? Shape{Segment{box.min, box.min + p.arrow()}}
                                        : Shape{Polygon{convex_hull(corners)}};
  return test::oracle_distance(shape_of_body(p, 0), path) < 1e-6;
}

bool center_path_meets_a(Player p) {
  const Vec2 from = p.world().state(p.subject()).bounds.center();
  return test::oracle_distance(shape_of_body(p, 0), Segment{from, from + p.arrow()}) == 0;
}

template <class Test>
int count_moves(Player p, Test test) {
  int count = 0;
  for (std::size_t i = 1; i < p.trail().size(); ++i)
    count += test(p.trail()[i - 1].position, p.trail()[i].position) ? 1 : 0;
  return count;
}

bool has_bug(Player p) { return p.knob(Knob::bug) != 0; }
Vec2 subject_at(Player p) { return p.trail().back().position; }

bool stored_outlines_meet(Player p) {
  std::array<Shape, 2> stored;
  for (std::size_t i = 0; i < 2; ++i) {
    Ring ring = corners_of_body(p, i);
    for (Vec2& corner : ring) corner = Vec2(Vec2f(corner)) - p.offset();
    stored[i] = Polygon{ring};
  }
  return test::oracle_gap(stored[0], stored[1]) <= 1e-5;
}

// By lesson, for each step that is no question and no check.
const std::map<std::string, std::vector<StepClaim>>& step_claims() {
  static const std::map<std::string, std::vector<StepClaim>> claims{
      {"shadows",
       {[](Player p) { return std::abs(dot(subject_at(p), p.axis()) - 3) < 0.11; },
        [](Player p) { return std::abs(dot(unit_or(subject_at(p), {}), p.axis())) < 0.05; },
        [](Player p) { return is_near_a_normal(p, 4); }}},
      {"separating-axis",
       {shadows_part, [](Player p) { return shadows_part(p) && is_near_a_normal(p, 15); },
        [](Player p) { return dot(unit_or(p.arrow(), {}), {0.8, 0.6}) > 0.99; }}},
      {"edge-normals",
       {[](Player p) { return is_near_a_normal(p, 5) && overlap_on(p, p.axis()) + true_gap(p) < 0.05; },
        a_false_hit,
        [](Player p) { return true_gap(p) + overlap_on(p, p.axis()) < 0.03 && !is_near_a_normal(p, 20); }}},
      {"sat",
       {truly_collide, truly_apart,
        [](Player p) {
          const Ring a = corners_of_body(p, 0);
          return overlap_on(p, unit_or(right_perp(a[1] - a[0]), {})) < 0;
        }}},
      {"mtv",
       {drew_the_mtv,
        [](Player p) {
          const PairAnswer& buggy = p.pair()->buggy;
          return subject_at(p).y > 1 && p.pair()->trace.answer.normal.y < 0 &&
                 true_gap(p, buggy.normal * buggy.depth) < 0;
        }}},
      {"containment",
       {[](Player p) {
          return std::ranges::all_of(corners_of_body(p, 1), [&](Vec2 corner) {
            return test::oracle_contains(shape_of_body(p, 0), corner);
          });
        },
        drew_the_mtv}},
      {"round-shapes",
       {a_false_hit, shadows_part,
        [](Player p) {
          const Vec2 normal = p.pair()->trace.answer.normal;
          return truly_collide(p) && normal.x != 0 && normal.y != 0;
        },
        [](Player p) { return overlap_on(p, p.axis()) <= -1; }}},
      {"transforms", {[](Player p) { return p.knob(Knob::reversed) != 0; }, a_false_hit, a_false_hit}},
      {"epsilon",
       {[](Player p) { return truly_apart(p) && truly_collide(p); },
        [](Player p) {
          return stored_outlines_meet(p) && p.pair()->single.colliding && !p.pair()->trace.answer.colliding;
        }}},
      {"contact-points",
       {[](Player p) {
          return std::ranges::count_if(corners_of_body(p, 1),
                                       [](Vec2 corner) { return corner.y <= 0.7 + 1e-6; }) == 2;
        },
        [](Player p) {
          Ring corners = corners_of_body(p, 0);
          std::ranges::copy(corners_of_body(p, 1), std::back_inserter(corners));
          const auto is_a_vertex = [&](Vec2 point) {
            return std::ranges::any_of(corners, [&](Vec2 corner) { return length(corner - point) < 1e-9; });
          };
          const std::vector<Vec2>& kept = p.pair()->trace.sat.clip.value().kept;
          return kept.size() == 2 && std::ranges::count_if(kept, is_a_vertex) == 1;
        }}},
      {"concave",
       {a_false_hit, [](Player p) { return !truly_apart(p) && p.world().stats().box_overlaps >= 2; },
        [](Player p) {
          return !has_bug(p) && count_moves(p, [](Vec2 from, Vec2 to) { return to.x - from.x < 0.045; }) == 0;
        }}},
      {"gjk",
       {truly_collide, truly_apart,
        [](Player p) { return true_gap(p) < 0 && !p.pair()->trace.gjk.epa.empty(); }}},
      {"broad-phase",
       {[](Player p) { return p.world().settings().broad_phase.kind != BroadPhaseKind::brute; },
        [](Player p) { return p.knob(Knob::cell_size) >= 0.9 && p.knob(Knob::cell_size) < 4; },
        [](Player p) {
          return truly_collide(p) && p.world().contacts_between(p.world().bodies()[0], p.subject()).empty();
        }}},
      {"tunneling",
       {[](Player p) {
          return subject_at(p).x > 0 &&
                 count_moves(p, [](Vec2, Vec2 to) { return std::abs(to.x) < 0.17; }) == 0;
        },
        [](Player p) { return p.world().settings().ccd && std::abs(true_gap(p)) < 0.02; }}},
      {"stacks",
       {[](Player p) {
          return std::abs(p.world().state(p.world().bodies().back()).pose.position.y - 4.5) < 0.15;
        },
        [](Player p) {
          return p.world().settings().sleep && length(p.world().state(p.subject()).velocity) == 0;
        }}},
      {"your-own-sat", {}},
      {"rays",
       {[](Player p) { return !path_meets_a(p) && p.cast()->buggy.colliding; },
        [](Player p) {
          const Aabb reach = bounds_of(Segment{subject_at(p), subject_at(p) + p.arrow()});
          return !path_meets_a(p) && reach.overlaps(bounds_of(shape_of_body(p, 0)));
        },
        [](Player p) { return path_meets_a(p) && p.arrow().y == 0 && !p.cast()->buggy.colliding; },
        [](Player p) { return path_meets_a(p) && p.cast()->buggy.point.value().x > 0.1; }}},
      {"swept-boxes",
       {[](Player p) { return path_meets_a(p) && true_gap(p, p.arrow()) >= -1e-9; },
        [](Player p) { return path_meets_a(p) && !center_path_meets_a(p); },
        [](Player p) { return !path_meets_a(p) && p.arrow().y == 0 && p.cast()->buggy.colliding; }}},
      {"moving-a-character",
       {[](Player p) {
          return has_bug(p) && count_moves(p, [](Vec2 from, Vec2 to) {
                                 return from == to && to.y > 0.41 && to.x > 0;
                               }) >= 15;
        },
        truly_collide,
        [](Player p) {
          return has_bug(p) && count_moves(p, [](Vec2 from, Vec2 to) { return to.y - from.y > 1; }) > 0;
        }}},
      {"platforms",
       {[](Player p) {
          return has_bug(p) && count_moves(p, [](Vec2 from, Vec2 to) {
                                 return to.y < from.y && to.x < from.x && from.x - to.x < 0.09;
                               }) > 0;
        },
        [](Player p) {
          return has_bug(p) && count_moves(p, [](Vec2 from, Vec2 to) {
                                 return from.y < 3 && std::abs(to.y - 3.15) < 1e-3;
                               }) > 0;
        },
        [](Player p) {
          return has_bug(p) && count_moves(p, [](Vec2 from, Vec2 to) {
                                 return from == to && std::abs(to.y - 2.4) < 1e-3;
                               }) >= 39;
        },
        truly_collide}}};
  return claims;
}

// Anywhere in the control's range; or near the solution, where passes are likelier.
double random_setting(Knob knob, const course::Step& step, double start, bool near, Random& random) {
  using Kind = course::KnobInfo::Kind;
  const course::KnobInfo& info = course::info_of(knob);
  const auto solved = step.solution.find(knob);
  const double center = solved != step.solution.end() ? solved->second : start;
  if (knob == Knob::steps) return random.chance(0.5) ? step.duration : random.integer(0, step.duration);
  if (knob == Knob::walk) return random.chance(0.8) ? info.high : random.integer(0, 40);
  if (info.kind == Kind::dragged)
    return random.chance(0.15) ? center : center + random.uniform(-1, 1) * (near ? 0.5 : 5);
  if (info.kind == Kind::linear)
    return near ? center + random.uniform(-0.03, 0.03) * (info.high - info.low)
                : random.uniform(info.low, info.high);
  if (info.kind == Kind::logarithmic)
    return near ? center * random.uniform(0.3, 3)
                : info.low * std::pow(info.high / info.low, random.uniform(0, 1));
  return random.integer(static_cast<int>(info.low), static_cast<int>(info.high));
}

void mash_the_keys(course::StepPlayer& player, bool after_the_solution, Random& random) {
  if (after_the_solution)
    player.set({{Knob::keys, 1}, {Knob::steps, player.step().solution.at(Knob::steps)}});
  for (int press = random.integer(0, 8); press > 0 && !player.goal_met(); --press) {
    player.hold({{static_cast<double>(std::min(random.integer(-1, 2), 1)), 0}, random.chance(0.3)});
    for (int step = random.integer(1, 50); step > 0 && !player.goal_met(); --step)
      player.set(Knob::steps, player.knob(Knob::steps) + 1);
  }
}

// Returns how many of the trials passed.
int try_at_random(const course::Lesson& lesson, std::size_t index, const StepClaim& claim) {
  const course::Step& step = lesson.steps[index];
  Random random(index + 1);
  int passes = 0;
  course::StepPlayer player(lesson, index);
  for (int trial = step.offers(Knob::steps) ? 40 : 300; trial > 0; --trial) {
    player.restart();
    course::KnobValues values;
    std::string said;
    for (const Knob knob : step.controls) {
      if (step.offers(Knob::keys) && knob != Knob::bug) continue;
      values[knob] = random_setting(knob, step, player.knob_at_start(knob), trial % 2 == 0, random);
      said += std::string(name_of(knob)) + " = " + std::to_string(values[knob]) + "; ";
    }
    player.set(values);
    if (step.offers(Knob::keys)) mash_the_keys(player, trial % 4 == 0, random);
    if (!player.goal_met()) continue;
    ++passes;
    if (claim(player)) continue;
    ADD_FAILURE() << "a wrong pass in trial " << trial << ", with " << said;
    break;
  }
  return passes;
}

TEST(CourseClaims, NoStepPassesInAStateThatContradictsIt) {
  for (const std::string& name : course::lesson_names()) {
    Warnings warnings;
    const course::Lesson lesson = course::read_lesson(course::lesson_text(name), name, warnings);
    std::size_t claimed = 0;
    for (std::size_t i = 0; i < lesson.steps.size(); ++i) {
      SCOPED_TRACE(name + ", step " + std::to_string(i + 1));
      if (lesson.steps[i].offers(Knob::choice) || lesson.steps[i].offers(Knob::check)) continue;
      EXPECT_GT(try_at_random(lesson, i, step_claims().at(name).at(claimed++)), 0);
    }
    EXPECT_EQ(claimed, step_claims().at(name).size()) << name;
  }
}

}  // namespace
}  // namespace sat
