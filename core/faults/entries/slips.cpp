#include "core/faults/entries/slips.hpp"

#include <fmt/format.h>

#include "core/faults/entries/subjects.hpp"
#include "core/geometry/decomposition/pieces.hpp"
#include "core/geometry/ring.hpp"
#include "core/geometry/shape_class.hpp"
#include "core/geometry/shape_parts.hpp"

namespace sat::faults {
namespace {

// There are many slips, and none is as likely as a fault.
constexpr double freedom_of_a_slip = 3;

void resize_box(Shape& shape, Vec2 size, bool about_center) {
  if (class_of(shape) != ShapeClass::box) return;
  const Aabb box = bounds_of(shape);
  shape = make_box(size.x / 2, size.y / 2, about_center ? box.center() : box.min + size * 0.5);
}

// `size_from` takes the box's own size, and the other shape's.
struct SizeSlip {
  std::string_view how;
  Vec2 (*size_from)(Vec2, Vec2);
};

constexpr std::array<SizeSlip, 8> size_slips{{
    {"no width", [](Vec2 own, Vec2) { return Vec2{0, own.y}; }},
    {"no height", [](Vec2 own, Vec2) { return Vec2{own.x, 0}; }},
    {"its width for its height", [](Vec2 own, Vec2) { return Vec2{own.x, own.x}; }},
    {"its height for its width", [](Vec2 own, Vec2) { return Vec2{own.y, own.y}; }},
    {"its width and height swapped", [](Vec2 own, Vec2) { return Vec2{own.y, own.x}; }},
    {"the other shape's width", [](Vec2 own, Vec2 other) { return Vec2{other.x, own.y}; }},
    {"the other shape's height", [](Vec2 own, Vec2 other) { return Vec2{own.x, other.y}; }},
    {"the other shape's size", [](Vec2, Vec2 other) { return other; }},
}};

void add_box_slips(const Subject& subject, std::vector<Variant>& slips) {
  for (const SizeSlip& slip : size_slips) {
    for (const bool about_center : {false, true}) {
      const auto misread = [=, includes = subject.includes](Query& query, const Observation& seen) {
        const Vec2 a = bounds_of(query.a.shape).size();
        const Vec2 b = bounds_of(query.b.shape).size();
        if (includes(seen, Side::a)) resize_box(query.a.shape, slip.size_from(a, b), about_center);
        if (includes(seen, Side::b)) resize_box(query.b.shape, slip.size_from(b, a), about_center);
      };
      slips.push_back({[misread](Imitation& program) { program.misreads.emplace_back(misread); },
                       fmt::format("{} is tested with {}", subject.name, slip.how),
                       freedom_of_a_slip + subject.freedom});
    }
  }
}

struct PlaceSlip {
  std::string_view how;
  Vec2 (*place_from)(Vec2 place, Vec2 size);
};

constexpr std::array<PlaceSlip, 3> coordinate_slips{{
    {"its x for its y", [](Vec2 place, Vec2) { return Vec2{place.x, place.x}; }},
    {"its y for its x", [](Vec2 place, Vec2) { return Vec2{place.y, place.y}; }},
    {"its x and y swapped", [](Vec2 place, Vec2) { return Vec2{place.y, place.x}; }},
}};

constexpr std::array<PlaceSlip, 2> corner_slips{{
    {"its width and height swapped on the way from its centre to its corner",
     [](Vec2 place, Vec2 size) { return place + Vec2{size.x - size.y, size.y - size.x} / 2.0; }},
    {"its width and height swapped on the way from its corner to its centre",
     [](Vec2 place, Vec2 size) { return place - Vec2{size.x - size.y, size.y - size.x} / 2.0; }},
}};

void add_place_slips(const Subject& subject, std::span<const PlaceSlip> chosen, std::vector<Variant>& slips) {
  for (const PlaceSlip& slip : chosen)
    slips.push_back(misreading(
        subject, fmt::format("placed with {}", slip.how), freedom_of_a_slip, [slip](PlacedShape& placed) {
          const Aabb box = bounds_of(in_world(placed));
          placed.transform.position += slip.place_from(box.center(), box.size()) - box.center();
        }));
}

void add_shape_slips(const Subject& subject, ShapeClass shape, std::vector<Variant>& slips) {
  if (shape == ShapeClass::box) {
    add_box_slips(subject, slips);
    add_place_slips(subject, corner_slips, slips);
  }
  if (shape == ShapeClass::polygon) {
    for (const bool last : {true, false})
      slips.push_back(misreading(
          subject, fmt::format("tested without its {} vertex", last ? "last" : "first"), freedom_of_a_slip,
          [last](PlacedShape& placed) {
            if (Polygon* polygon = filled_outline(placed.shape))
              polygon->vertices.erase(last ? polygon->vertices.end() - 1 : polygon->vertices.begin());
          }));
  }
}

// One of the four comparisons by which boxes overlap: `side`'s greatest coordinate exceeds the other's least.
struct Comparison {
  Side side;
  int axis;

  std::string name() const {
    return fmt::format("{0}.max.{2} > {1}.min.{2}", name_of(side), side == Side::a ? 'B' : 'A', "xy"[axis]);
  }
  bool operator==(const Comparison&) const = default;
};
constexpr std::array<Comparison, 4> comparisons{{{Side::a, 0}, {Side::b, 0}, {Side::a, 1}, {Side::b, 1}}};

// `written` takes the box whose greatest coordinate is meant, the other box, and the axis.
Variant miswriting(std::vector<Comparison> spoiled, std::string how,
                   bool (*written)(const Aabb&, const Aabb&, int)) {
  const auto verdict = [spoiled = std::move(spoiled), written](const Query& query) -> std::optional<bool> {
    const Aabb a = bounds_of(in_world(query.a));
    const Aabb b = bounds_of(in_world(query.b));
    return std::ranges::all_of(comparisons, [&](const Comparison& comparison) {
      const Aabb& own = comparison.side == Side::a ? a : b;
      const Aabb& other = comparison.side == Side::a ? b : a;
      return std::ranges::count(spoiled, comparison) > 0
                 ? written(own, other, comparison.axis)
                 : own.max[comparison.axis] > other.min[comparison.axis];
    });
  };
  return {[verdict](Imitation& program) { program.verdict = verdict; }, std::move(how),
          freedom_of_a_slip + 1};
}

void add_comparison_slips(std::vector<Variant>& slips) {
  const auto always = [](const Aabb&, const Aabb&, int) { return true; };
  for (const Comparison& one : comparisons) {
    const std::string test = "the test " + one.name();
    slips.push_back(
        miswriting({one}, test + " is missing, as it is when a difference lacks its abs()", always));
    slips.push_back(miswriting({one}, test + " is the wrong way round",
                               [](const Aabb& p, const Aabb& q, int i) { return p.max[i] < q.min[i]; }));
    slips.push_back(miswriting({one}, test + " has the other axis on its left",
                               [](const Aabb& p, const Aabb& q, int i) { return p.max[1 - i] > q.min[i]; }));
    slips.push_back(miswriting({one}, test + " has the other axis on its right",
                               [](const Aabb& p, const Aabb& q, int i) { return p.max[i] > q.min[1 - i]; }));
  }
  for (const int axis : {0, 1})
    slips.push_back(miswriting(
        {{Side::a, axis}, {Side::b, axis}},
        fmt::format("{} is not tested, as when its two tests are joined by \"or\"", "xy"[axis]), always));
  for (const Side side : {Side::a, Side::b})
    slips.push_back(miswriting(
        {{side, 0}, {side, 1}},
        fmt::format("the tests of {}.max are missing, as they are when differences lack their abs()",
                    name_of(side)),
        always));
}

// `reach` takes the two radii, and gives the distance within which the program finds a hit.
struct ReachSlip {
  std::string_view how;
  double (*reach)(double, double);
};

constexpr std::array<ReachSlip, 5> reach_slips{{
    {"the squared distance is compared with a radius that is not squared",
     [](double a, double b) { return std::sqrt(a + b); }},
    {"the distance is compared with a squared radius", [](double a, double b) { return (a + b) * (a + b); }},
    {"the radii are squared before they are added", [](double a, double b) { return std::hypot(a, b); }},
    {"A's radius is used for both circles", [](double a, double) { return 2 * a; }},
    {"B's radius is used for both circles", [](double, double b) { return 2 * b; }},
}};

Variant with_reach(const ReachSlip& slip) {
  const auto misread = [slip](Query& query, const Observation&) {
    double* a = radius_of(query.a.shape);
    double* b = radius_of(query.b.shape);
    if (a == nullptr && b == nullptr) return;
    const double reach = slip.reach(a != nullptr ? *a : 0, b != nullptr ? *b : 0);
    if (a != nullptr) *a = b != nullptr ? 0 : reach;
    if (b != nullptr) *b = reach;
  };
  return {[misread](Imitation& program) { program.misreads.emplace_back(misread); }, std::string(slip.how),
          freedom_of_a_slip};
}

// Outlines can cross, as in a plus sign, with no corner of either inside the other.
Variant testing_only_corners(const Subject& subject) {
  const auto loses = [includes = subject.includes](const Observation& seen) {
    if (!seen.truth.colliding) return Loss::kept;
    double nearest = HUGE_VAL;
    for (const Side side : {Side::a, Side::b}) {
      Shape shape = in_world(seen.shape(side));
      if (!includes(seen, side)) continue;
      for (const Vec2* corner : points_of(shape)) {
        const PairAnswer answer =
            test_pair({Circle{*corner, 0}, {}}, seen.shape(side == Side::a ? Side::b : Side::a));
        nearest = std::min(nearest, answer.distance - answer.depth);
        if (nearest < -seen.slack) return Loss::kept;
      }
    }
    return nearest > seen.slack ? Loss::lost : Loss::either;
  };
  return {[loses](Imitation& program) { program.losses.emplace_back(loses); },
          fmt::format("the only test is whether a corner, or the centre, of {} is inside the other shape",
                      subject.name),
          freedom_of_a_slip + subject.freedom};
}

Variant testing_only_the_center_line() {
  const auto verdict = [](const Query& query) -> std::optional<bool> {
    const Vec2 line =
        moments_of_shape(in_world(query.b)).centroid - moments_of_shape(in_world(query.a)).centroid;
    return push_needed(query.a, query.b, unit_or(line, {1, 0})) > 0;
  };
  return {[verdict](Imitation& program) { program.verdict = verdict; },
          "the only axis that is tested is the line between the centres", freedom_of_a_slip};
}

}  // namespace

std::vector<Variant> slips_for(const Training& training) {
  const Query& example = training.wrong[0]->query;
  const ShapeClass a = class_of(example.a.shape);
  const ShapeClass b = class_of(example.b.shape);
  std::vector<Variant> slips;
  for (const Subject& subject : subjects_in(training)) {
    add_place_slips(subject, coordinate_slips, slips);
    add_shape_slips(subject, b, slips);
    if (a != b) add_shape_slips(subject, a, slips);
    if (example.form == QueryForm::pair) slips.push_back(testing_only_corners(subject));
  }
  if (example.form == QueryForm::pair) slips.push_back(testing_only_the_center_line());
  if (a == ShapeClass::circle || b == ShapeClass::circle)
    for (const ReachSlip& slip : std::span(reach_slips).first(a == b ? reach_slips.size() : 2))
      slips.push_back(with_reach(slip));
  if (example.form == QueryForm::pair && a == ShapeClass::box && b == ShapeClass::box)
    add_comparison_slips(slips);
  return slips;
}

}  // namespace sat::faults
