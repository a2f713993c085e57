// Mistakes in which way the normal points.
#include <fmt/format.h>

#include "core/faults/entries/entry.hpp"
#include "core/faults/entries/ring_measures.hpp"

namespace sat::faults {
namespace {

Variant signed_by(Vec2 RingMeasures::* center) {
  return {[=](PairOverrides& test) {
    test.sign.replace([=](AxisAnswer& answer, const auto& winner) {
      const double ahead =
          dot(measure_ring(winner.pair.b.vertices).*center - measure_ring(winner.pair.a.vertices).*center,
              winner.unit);
      answer.normal = ahead < 0 ? -winner.unit : winner.unit;
      answer.sign_is_moot = std::abs(ahead) <= winner.tie;
    });
  }};
}

// Comparing where the shadows start is a cheaper guess at which shape lies ahead.
Variant signed_by_the_minima() {
  const auto apply = [](PairOverrides& test) {
    test.sign.replace([](AxisAnswer& answer, const auto& winner) {
      const double ahead = winner.test.b.min - winner.test.a.min;
      answer.normal = ahead < 0 ? -winner.unit : winner.unit;
      answer.sign_is_moot = std::abs(ahead) <= winner.tie;
    });
  };
  return {apply, "the sign comes from comparing the two shadows' minima, which fails as the centres do", 1};
}

// A recorded body's position need not be its centre.
void sign_by_positions(PairOverrides& test) {
  test.sign.replace([](AxisAnswer& answer, const auto& winner) {
    const Vec2 line = winner.pair.transform_b.position - winner.pair.transform_a.position;
    if (line == Vec2{}) return;
    answer.normal = dot(line, winner.unit) < 0 ? -winner.unit : winner.unit;
    answer.sign_is_moot = std::abs(dot(line, winner.unit)) <= winner.tie;
  });
}

Entry center_direction() {
  Entry entry{.name = "center-direction",
              .variants = {signed_by(&RingMeasures::centroid),
                           signed_by(&RingMeasures::mean),
                           signed_by(&RingMeasures::box_center),
                           {sign_by_positions, "the sign comes from the bodies' positions", 1}}};
  add_with_every_sense(entry.variants, signed_by_the_minima());
  return entry;
}

// The sign that an axis happens to have depends on three choices that are otherwise harmless: which
// perpendicular is taken, whether outlines are first rewound, and which way a circle's axis
// runs.
// Some programs do choose a side where one shadow holds the other, since they must measure both there.
enum class UnderContainment : std::uint8_t { kept, oriented, reversed };

Variant keeping_the_sign(bool left_normals, Rewinding rewinding, bool from_vertex_to_center,
                         UnderContainment contained, Imitation::ExactTie tie) {
  const auto apply = [=](Imitation& test) {
    test.exact_tie = tie;
    test.rewinding = rewinding;
    test.sign.replace([=](AxisAnswer& answer, const auto& winner) {
      const double starts = winner.test.b.min - winner.test.a.min;
      const double ends = winner.test.b.max - winner.test.a.max;
      if (contained == UnderContainment::kept || starts * ends > 0)
        answer = {left_normals ? -winner.unit : winner.unit, answer.depth};
      else if (contained == UnderContainment::reversed)
        answer.normal = -answer.normal;
      if (contained != UnderContainment::kept && std::min(std::abs(starts), std::abs(ends)) <= winner.tie)
        answer.sign_is_moot = true;
    });

    if (from_vertex_to_center)
      test.other_axis.append([](auto& axis, const auto&) {
        if (axis.kind == AxisKind::nearest_vertex) axis.direction = -axis.direction;
      });
  };
  if (contained == UnderContainment::kept) return {apply, "", 1};
  return {apply, "the normal is oriented only when one shadow holds the other", 2};
}

// Code for boxes has the two axes written out.
Variant always_toward(Vec2 signs) {
  const auto hook = [signs](AxisAnswer& answer, const auto&) {
    if (answer.normal.x * answer.normal.y == 0)
      answer = {Vec2{std::abs(answer.normal.x), std::abs(answer.normal.y)} * signs, answer.depth};
  };
  return {[hook](PairOverrides& test) { test.sign.replace(hook); },
          fmt::format("the normal is always {}x or {}y", signs.x > 0 ? '+' : '-', signs.y > 0 ? '+' : '-'),
          2};
}

// One helper tests a shape's edges against the other shape, and is called again with the two swapped.
Variant reversed_on_edges_of(Side side) {
  const auto hook = [side](AxisAnswer& answer, const auto& winner) {
    if (winner.test.axis.owner == side) answer.normal = -answer.normal;
  };
  return {[hook](PairOverrides& test) { test.sign.replace(hook); },
          fmt::format(
              "the normal is reversed whenever {} supplies the axis, as when a second pass swaps the shapes",
              name_of(side)),
          2};
}

Entry unoriented_normal() {
  Entry entry{.name = "unoriented-normal"};
  for (const auto contained :
       {UnderContainment::kept, UnderContainment::oriented, UnderContainment::reversed})
    for (const bool from_vertex : {false, true})
      for (const auto rewinding : {Rewinding::none, Rewinding::counter_clockwise, Rewinding::clockwise})
        for (const bool left : {false, true})
          for (const auto tie : {Imitation::ExactTie::first, Imitation::ExactTie::last})
            entry.variants.push_back(keeping_the_sign(left, rewinding, from_vertex, contained, tie));
  for (const Vec2 signs : {Vec2{1, 1}, {-1, -1}, {1, -1}, {-1, 1}})
    entry.variants.push_back(always_toward(signs));
  for (const Side side : {Side::b, Side::a}) entry.variants.push_back(reversed_on_edges_of(side));
  return entry;
}

void flip_normal(PairOverrides& test) {
  test.answer.append([](AxisAnswer& answer, const auto&) { answer.normal = -answer.normal; });
}

Entry flipped_normal() {
  return {.name = "flipped-normal",
          .variants = {{flip_normal}},
          .reverses_normals = true,
          .advice = {"If that is its convention, pass --normal b_to_a.",
                     R"(If B to A is the engine's convention, put "normal": "b_to_a" in the header.)"}};
}

}  // namespace

std::vector<Entry> normal_faults() { return {center_direction(), unoriented_normal(), flipped_normal()}; }

}  // namespace sat::faults
