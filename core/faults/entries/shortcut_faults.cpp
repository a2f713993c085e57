// Shortcuts that are right for some pairs: a simpler shape, an outline, or the line between the centres.
#include <fmt/format.h>

#include "core/faults/entries/number_search.hpp"
#include "core/faults/entries/ring_measures.hpp"
#include "core/geometry/shape_class.hpp"
#include "core/geometry/shape_parts.hpp"

namespace sat::faults {
namespace {

void replace_by_bounds(PlacedShape& placed) {
  const Aabb box = bounds_of(in_world(placed));
  placed = {Polygon{{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}, {}}, {}};
}

struct RoundStandIn {
  std::string_view name;
  double (*diameter)(Vec2 size);
};

constexpr std::array<RoundStandIn, 5> round_stand_ins{{
    {"the circle round its box", [](Vec2 size) { return length(size); }},
    {"a circle as wide as it is", [](Vec2 size) { return size.x; }},
    {"a circle as tall as it is", [](Vec2 size) { return size.y; }},
    {"a circle as wide as its longer side", [](Vec2 size) { return std::max(size.x, size.y); }},
    {"the circle inside its box", [](Vec2 size) { return std::min(size.x, size.y); }},
}};

Variant reaching_its_vertices(const Subject& subject, Vec2 RingMeasures::* center) {
  return misreading(subject, "tested as the circle through its farthest vertex", 2,
                    [center](PlacedShape& placed) {
                      const Polygon* polygon = filled_outline(placed.shape);
                      if (polygon == nullptr) return;
                      Circle circle{measure_ring<double>(polygon->vertices).*center, 0};
                      for (const Vec2 vertex : polygon->vertices)
                        circle.radius = std::max(circle.radius, length(vertex - circle.center));
                      placed.shape = circle;
                    });
}

std::vector<Variant> usual_stand_ins(const Training& training) {
  std::vector<Variant> variants;
  for (const Subject& subject : subjects_in(training)) {
    add_with_either_comparison(variants,
                               misreading(subject, "tested as its bounding box", 0, replace_by_bounds));
    for (const RoundStandIn& round : round_stand_ins)
      variants.push_back(
          misreading(subject, fmt::format("tested as {}", round.name), 2, [round](PlacedShape& placed) {
            const Aabb box = bounds_of(placed.shape);
            if (class_of(placed.shape) != ShapeClass::circle)
              placed.shape = Circle{box.center(), round.diameter(box.size()) / 2};
          }));
    for (const auto center : {&RingMeasures::mean, &RingMeasures::centroid})
      variants.push_back(reaching_its_vertices(subject, center));
  }
  if (is_recorded(training))
    variants.push_back(misreading(each_shape(),
                                  "tested as the circle about its body's position that holds it", 1,
                                  [](PlacedShape& placed) {
                                    Circle circle;
                                    for (const Vec2* point : points_of(placed.shape))
                                      circle.radius = std::max(circle.radius, length(*point));
                                    if (radius_of(placed.shape) == nullptr) placed.shape = circle;
                                  }));
  if (is_recorded(training))
    variants.push_back(
        misreading(each_shape(), "tested as an upright box, whatever its angle", 1, [](PlacedShape& placed) {
          if (class_of(placed.shape) == ShapeClass::box) placed.transform.angle = 0;
        }));
  return variants;
}

std::vector<Variant> fitted_distances(const Training& training) {
  struct Handle {
    std::string_view name;
    Vec2 (*of)(const PlacedShape&);
  };
  const std::array<Handle, 3> handles{
      {{"centres", [](const PlacedShape& placed) { return bounds_of(in_world(placed)).center(); }},
       {"positions", [](const PlacedShape& placed) { return placed.transform.position; }},
       {"corners of least x and y",
        [](const PlacedShape& placed) { return bounds_of(in_world(placed)).min; }}}};
  std::vector<Variant> variants;
  for (const Handle& handle : handles) {
    // The limit lies between the farthest hit and the nearest miss, if there is one.
    double hit = 0;
    double miss = HUGE_VAL;
    for (const Observation* seen : training.all) {
      const double distance = length(handle.of(seen->query.b) - handle.of(seen->query.a));
      if (seen->claim.colliding) hit = std::max(hit, distance);
      if (!seen->claim.colliding) miss = std::min(miss, distance);
    }
    if (hit == 0 || miss == HUGE_VAL || miss < 0.97 * hit) continue;
    const double unit = std::pow(10, std::floor(std::log10(miss)));
    double limit = (hit + miss) / 2;
    for (const double digits : {0.01, 0.1, 0.5, 1.0})
      if (const double round = std::round(limit / (unit * digits)) * unit * digits;
          round >= hit && round <= miss)
        limit = round;
    variants.push_back(misreading(each_shape(), "", fitted_number + 1, [=](PlacedShape& placed) {
      placed = {Circle{handle.of(placed), limit / 2}, {}};
    }));
    variants.back().values = fmt::format(
        "shapes count as colliding when their {} are within {:.4g} of each other", handle.name, limit);
  }
  return variants;
}

PlacedShape outline_of(const PlacedShape& placed) {
  return {Chain{filled_outline(placed.shape)->vertices, true}, placed.transform};
}

// How far `inner` is from the outline of `outer`, if it lies wholly within it; else 0.
double room_inside(const PlacedShape& outer, const PlacedShape& inner, bool circles_too) {
  const Shape shape = in_world(outer);
  const Aabb box = bounds_of(shape);
  if (!box.contains(bounds_of(in_world(inner)))) return 0;
  if (filled_outline(shape) != nullptr)
    return pair_collides(outer, inner) ? test_pair(outline_of(outer), inner).distance : 0;
  if (!circles_too || class_of(shape) != ShapeClass::circle) return 0;
  Shape held = in_world(inner);
  const double* radius = radius_of(held);
  double reach = 0;
  for (const Vec2* point : points_of(held))
    reach = std::max(reach, length(*point - box.center()) + (radius != nullptr ? *radius : 0));
  return std::max(0.0, box.size().x / 2 - reach);
}

Variant hollow(const Subject& subject, bool circles_too) {
  const auto loses = [includes = subject.includes, circles_too](const Observation& seen) {
    if (!seen.truth.colliding) return Loss::kept;
    const double room =
        std::max(includes(seen, Side::a) ? room_inside(seen.query.a, seen.query.b, circles_too) : 0,
                 includes(seen, Side::b) ? room_inside(seen.query.b, seen.query.a, circles_too) : 0);
    return room > seen.slack ? Loss::lost : room > 0 ? Loss::either : Loss::kept;
  };
  return {
      [loses](Imitation& program) { program.losses.emplace_back(loses); },
      subject.freedom > 0 ? fmt::format("a shape is missed when it lies wholly inside {}", subject.name) : "",
      subject.freedom};
}

void hollow_out(Imitation& program) {
  program.place = [](PlacedShape& a, PlacedShape& b) {
    if (room_inside(a, b, false) > 0)
      a = outline_of(a);
    else if (room_inside(b, a, false) > 0)
      b = outline_of(b);
  };
}

enum class Push : std::uint8_t { along_the_line, along_its_longer_axis, along_its_longer_axis_by_size };

Variant pushing_from(Vec2 RingMeasures::* center, Push push, bool depth_follows) {
  const auto hook = [=](AxisAnswer& answer, const auto& winner) {
    const auto& pair = winner.pair;
    Vec2 line = measure_ring(pair.b.vertices).*center - measure_ring(pair.a.vertices).*center;
    const auto shadow = [](const auto& shape, Vec2 axis) {
      return project(shape.vertices, shape.radius, decltype(shape.vertices[0] * shape.radius)(axis));
    };
    const auto reach = [&](Vec2 axis) {
      return double{shadow(pair.a, axis).max - shadow(pair.a, axis).min + shadow(pair.b, axis).max -
                    shadow(pair.b, axis).min};
    };
    const Vec2 lean =
        push == Push::along_its_longer_axis_by_size ? line / Vec2{reach({1, 0}), reach({0, 1})} : line;
    if (push != Push::along_the_line)
      line = std::abs(lean.x) > std::abs(lean.y) ? Vec2{line.x, 0} : Vec2{0, line.y};
    // Between equal centres, the line is whatever rounding leaves.
    answer.axis_is_moot = length(line) <= winner.tie;
    if (answer.axis_is_moot) return;
    answer.normal = unit_or(line, {});
    answer.sign_is_moot = false;
    if (depth_follows) answer.depth = shadow(pair.a, answer.normal).max - shadow(pair.b, answer.normal).min;
  };
  return {
      [hook](Imitation& program) { program.answer.prepend(hook); },
      push == Push::along_the_line ? "" : "the normal lies along whichever of x and y parts the centres more",
      push == Push::along_the_line ? 0.0 : 2.0};
}

Entry center_push() {
  Entry entry{.name = "center-push"};
  for (const bool depth_follows : {false, true}) {
    for (const auto center : {&RingMeasures::centroid, &RingMeasures::mean, &RingMeasures::box_center})
      entry.variants.push_back(pushing_from(center, Push::along_the_line, depth_follows));
    for (const Push push : {Push::along_its_longer_axis, Push::along_its_longer_axis_by_size})
      entry.variants.push_back(pushing_from(&RingMeasures::box_center, push, depth_follows));
  }
  return entry;
}

// `depth_from` takes the two radii, and the distance between the cores.
Variant circle_depth_as(std::string values, double (*depth_from)(double, double, double),
                        bool when_sunk_too = true) {
  const auto hook = [=](AxisAnswer& answer, const auto& winner) {
    const auto& pair = winner.pair;
    if (!pair.a.is_point() && !pair.b.is_point()) return;
    const double apart = pair.a.radius + pair.b.radius - winner.test.overlap;
    if (apart > 0 || when_sunk_too) answer.depth = depth_from(pair.a.radius, pair.b.radius, apart);
  };
  return {[hook](Imitation& program) { program.answer.append(hook); }, std::move(values)};
}

// The branch that guards against dividing by zero has to make up its numbers.
Variant one_radius_at_equal_centers(Side side) {
  const auto hook = [side](AxisAnswer& answer, const auto& winner) {
    const auto& pair = winner.pair;
    if (pair.a.is_point() && pair.b.is_point() && pair.a.vertices[0] == pair.b.vertices[0])
      answer.depth = side == Side::a ? pair.a.radius : pair.b.radius;
  };
  return {.apply = [hook](Imitation& program) { program.answer.append(hook); },
          .values = fmt::format("with equal centres, the depth is {}'s radius and not the sum of the two",
                                name_of(side)),
          .freedom = 2};
}

Entry circle_depth() {
  return {.name = "circle-depth",
          .needs_a_round_shape = true,
          .variants = {circle_depth_as("the depth is the distance from the circle's centre",
                                       [](double, double, double apart) { return std::abs(apart); }),
                       circle_depth_as("the depth is the distance from the circle's centre",
                                       [](double, double, double apart) { return std::max(apart, 0.0); }),
                       circle_depth_as("the depth is the radius, or the sum of the two",
                                       [](double a, double b, double) { return a + b; }),
                       circle_depth_as("the depth is A's radius",
                                       [](double a, double b, double) { return a > 0 ? a : b; }),
                       circle_depth_as("the depth is B's radius",
                                       [](double a, double b, double) { return b > 0 ? b : a; }),
                       circle_depth_as(
                           "the depth is the distance between the centres, unless one is inside a polygon",
                           [](double, double, double apart) { return apart; }, false),
                       circle_depth_as(
                           "the depth is the radius, unless the centre is inside a polygon",
                           [](double a, double b, double) { return a + b; }, false),
                       one_radius_at_equal_centers(Side::a), one_radius_at_equal_centers(Side::b)}};
}

// Of a circle and a polygon: how far the centre is inside. Below 0 if it is outside, or for other shapes.
double sunk_by(const Query& query, double depth) {
  for (const auto& [ball, other] : {std::pair(&query.a, &query.b), {&query.b, &query.a}})
    if (class_of(ball->shape) == ShapeClass::circle && filled_outline(other->shape) != nullptr)
      return depth - *radius_of(ball->shape) * std::abs(ball->transform.scale.x);
  return -1;
}

enum class SunkNormal : std::uint8_t { reversed, none, right, plus_x, minus_x, plus_y, minus_y, by_centers };
constexpr Names<8> names_of(SunkNormal) {
  return {"reversed", "zero or NaN", "right", "fixed",
          "fixed",    "fixed",       "fixed", "the line between the centres"};
}
enum class SunkDepth : std::uint8_t { too_short, radius, right, none, distance, minus_distance };
constexpr Names<6> names_of(SunkDepth) {
  return {"the radius less the distance to the outline",
          "the radius",
          "right",
          "0",
          "the distance to the outline",
          "minus the distance to the outline"};
}

Variant when_sunk(SunkNormal normal, SunkDepth depth, bool as_if_circle_first) {
  const auto hook = [=](AxisAnswer& answer, const auto& winner) {
    const auto& pair = winner.pair;
    if (!(pair.a.is_point() && pair.b.is_polygon()) && !(pair.b.is_point() && pair.a.is_polygon())) return;
    const double radius = pair.a.radius + pair.b.radius;
    const double sunk = answer.depth - radius;
    // With the centre right on the outline, a program may take either branch.
    answer.axis_is_moot = std::abs(sunk) <= 1e-3 * winner.tie;
    if (sunk <= 0 || answer.axis_is_moot) return;
    const double sign = as_if_circle_first && pair.b.is_point() ? -1 : 1;
    const Vec2 line = measure_ring(pair.b.vertices).mean - measure_ring(pair.a.vertices).mean;
    const std::array<Vec2, 8> normals{-answer.normal, Vec2{},        answer.normal,  Vec2{sign, 0},
                                      Vec2{-sign, 0}, Vec2{0, sign}, Vec2{0, -sign}, unit_or(line, {})};
    const std::array<double, 6> depths{radius - sunk, radius, answer.depth, 0, sunk, -sunk};
    answer.normal = normals[static_cast<std::size_t>(normal)];
    answer.depth = depths[static_cast<std::size_t>(depth)];
  };
  return {[hook](Imitation& program) { program.answer.prepend(hook); },
          fmt::format("with the centre inside, the normal is {} and the depth is {}", name_of(normal),
                      name_of(depth)),
          1};
}

Variant missing_when_sunk() {
  const auto loses = [](const Observation& seen) {
    const double sunk = seen.truth.concave ? -1 : sunk_by(seen.query, seen.truth.depth);
    return sunk > seen.slack ? Loss::lost : sunk > -seen.slack ? Loss::either : Loss::kept;
  };
  return {[loses](Imitation& program) { program.losses.emplace_back(loses); },
          "with the centre inside, no collision is found", 1};
}

bool lift_the_center_out(Query& query) {
  if (query.form != QueryForm::pair || sunk_by(query, HUGE_VAL) < 0) return false;
  const PairAnswer truth = test_pair(query.a, query.b);
  const double sunk = sunk_by(query, truth.depth);
  if (truth.concave || sunk < 0) return false;
  query.b.shape = transformed(query.b.shape, {truth.normal * (sunk + truth.depth) * 0.5});
  return true;
}

Entry circle_inside() {
  Entry entry{.name = "circle-inside",
              .needs_a_round_shape = true,
              .retests = {{.change = "the circle's centre is moved just outside the other shape",
                           .apply = lift_the_center_out,
                           .least_share = 0.2}}};
  for (const SunkNormal normal : all_values<SunkNormal>()) {
    const bool is_fixed = name_of(normal) == "fixed";
    for (const SunkDepth depth : all_values<SunkDepth>()) {
      if ((normal == SunkNormal::right && depth == SunkDepth::right) ||
          (is_fixed && depth != SunkDepth::radius))
        continue;
      entry.variants.push_back(when_sunk(normal, depth, false));
      if (is_fixed) entry.variants.push_back(when_sunk(normal, depth, true));
    }
  }
  entry.variants.push_back(missing_when_sunk());
  // The first variant's depth falls below 0, which our own test would take for a miss.
  entry.demonstration = when_sunk(SunkNormal::reversed, SunkDepth::radius, false).apply;
  return entry;
}

}  // namespace

std::vector<Entry> shortcut_faults() {
  return {{.name = "bounding-shape",
           .spoils_casts = true,
           .suit = usual_stand_ins,
           .search = fitted_distances,
           .demonstration = misreading(each_shape(), "", 0, replace_by_bounds).apply},
          {.name = "outline-only",
           .suit =
               [](const Training& training) {
                 std::vector<Variant> variants;
                 for (const Subject& subject : subjects_in(training))
                   for (const bool circles_too : {false, true})
                     variants.push_back(hollow(subject, circles_too));
                 return variants;
               },
           .demonstration = hollow_out},
          center_push(),
          circle_depth(),
          circle_inside()};
}

}  // namespace sat::faults
