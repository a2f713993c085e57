#include "core/analysis/naming/viewpoint_traits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/geometry/ring.hpp"
#include "core/geometry/shape_parts.hpp"

namespace sat::naming {
namespace {

using Part = Facts::Part;

Side other_side(Side side) { return side == Side::a ? Side::b : Side::a; }

// One of the two shapes, as a reader would pick it out, and the other.
struct Viewpoint {
  std::string one;
  std::string other;
  std::function<Side(const Facts&)> side;
};

std::vector<Viewpoint> viewpoints_for(std::span<const Facts> wrong) {
  const Facts& first = wrong[0];
  if (first.seen->query.form == QueryForm::ray)
    return {{"the shape", "the ray's start", [](const Facts&) { return Side::b; }}};
  std::vector<Viewpoint> viewpoints;
  for (const Side side : {Side::a, Side::b}) {
    const ShapeClass kind = first.part(side).kind;
    if (kind <= first.part(other_side(side)).kind || kind == ShapeClass::polygon) continue;
    if (!std::all_of(wrong.begin(), wrong.end(),
                     [kind](const Facts& f) { return (f.a.kind == kind) != (f.b.kind == kind); }))
      continue;
    const ShapeClass other = first.part(other_side(side)).kind;
    const bool is_always = std::all_of(wrong.begin(), wrong.end(), [other](const Facts& f) {
      return f.a.kind == other || f.b.kind == other;
    });
    viewpoints.push_back({fmt::format("the {}", name_of(kind)),
                          fmt::format("the {}", is_always ? name_of(other) : "other shape"),
                          [kind](const Facts& f) { return f.a.kind == kind ? Side::a : Side::b; }});
  }
  if (first.seen->recorded)
    viewpoints.push_back({"the moving body", "the other", [](const Facts& f) {
                            return f.seen->recorded->a->type() >= f.seen->recorded->b->type() ? Side::a
                                                                                              : Side::b;
                          }});
  viewpoints.push_back({"B", "A", [](const Facts&) { return Side::b; }});
  return viewpoints;
}

// A check does not know which way is up, so it gives the coordinate too.
std::string way_word(const Facts& example, int axis, double sign) {
  if (axis == 0) return sign > 0 ? "right of" : "left of";
  const auto& recorded = example.seen->recorded;
  if (!recorded) return sign > 0 ? "above (at greater y than)" : "below (at less y than)";
  return (sign > 0) == recorded->traits->y_down ? "below" : "above";
}

class ViewpointTraits {
 public:
  ViewpointTraits(std::vector<Trait>& traits, Viewpoint viewpoint)
      : traits_(traits), view_(std::move(viewpoint)) {}

  void add_places(const Facts& example) {
    for (const int axis : {0, 1}) {
      for (const double sign : {-1.0, 1.0}) {
        const std::string way = way_word(example, axis, sign);
        add(fmt::format("{} is {} {}", view_.one, way, view_.other),
            [=](const Part& one, const Part& other, Vec2) {
              return (one.box.center() - other.box.center())[axis] * sign > 0;
            });
        add(fmt::format("{} is wholly {} {}", view_.one, way, view_.other),
            [=](const Part& one, const Part& other, Vec2) {
              return sign > 0 ? one.box.min[axis] >= other.box.max[axis]
                              : one.box.max[axis] <= other.box.min[axis];
            });
        add(fmt::format("the centre of {} is {} all of {}", view_.one, way, view_.other),
            [=](const Part& one, const Part& other, Vec2) {
              return sign > 0 ? one.box.center()[axis] >= other.box.max[axis]
                              : one.box.center()[axis] <= other.box.min[axis];
            });
        add(fmt::format("the way out for {} is toward {}{}", view_.one, sign > 0 ? '+' : '-', "xy"[axis]),
            [=](const Part&, const Part&, Vec2 way_out) { return way_out[axis] * sign > 1e-9; });
      }
    }
    add_both(fmt::format("the centre of {} is ", view_.one), "inside ", "outside ", view_.other,
             [](const Part& one, const Part& other, Vec2) { return holds_point(other, one.box.center()); });
    add_both(fmt::format("the first point of {} is ", view_.one), "inside ", "outside ", view_.other,
             [](const Part& one, const Part& other, Vec2) {
               Shape shape = one.shape;
               return holds_point(other, *points_of(shape)[0]);
             });
    add(fmt::format("{} is wholly inside {}", view_.one, view_.other),
        [](const Part& one, const Part& other, Vec2) { return lies_within(one, other); });
    add(fmt::format("{} is wholly inside {}", view_.other, view_.one),
        [](const Part& one, const Part& other, Vec2) { return lies_within(other, one); });
    add(fmt::format("the centre of {} is exactly on the outline of {}", view_.one, view_.other),
        [](const Part& one, const Part& other, Vec2) { return is_on_the_outline(other, one.box.center()); });
    add(fmt::format("the centre of {} is exactly on a corner of {}", view_.one, view_.other),
        [](const Part& one, const Part& other, Vec2) {
          return std::ranges::any_of(rings_of(other.shape), [&](const Ring* ring) {
            return std::ranges::count(*ring, one.box.center()) > 0;
          });
        });
    // A round shape has no corners to speak of.
    for (const bool holds : {true, false}) {
      add(fmt::format("{} corner of {} is inside {}", holds ? "a" : "no", view_.other, view_.one),
          [=](const Part& one, const Part& other, Vec2) {
            return other.radius == 0 && has_a_corner_in(other, one) == holds;
          });
      add(fmt::format("the nearest part of {} is {}", view_.other, holds ? "an edge" : "a corner"),
          [=](const Part&, const Part& other, Vec2 way_out) {
            return other.radius == 0 && supplies_the_normal(other, way_out) == holds;
          });
    }
    for (const bool is_last : {true, false})
      add(fmt::format("the nearest part of {} is its {} edge", view_.other, is_last ? "closing" : "first"),
          [=](const Part&, const Part& other, Vec2 way_out) {
            return supplies_the_normal(other, way_out, is_last);
          });
    add_both(view_.one + " is the ", "larger", "smaller", "", [](const Part& one, const Part& other, Vec2) {
      return one.box.longest_side() > other.box.longest_side();
    });
  }

  void add_shapes() {
    add_both(view_.one + " is ", "wider than it is tall", "taller than it is wide", "",
             [](const Part& one, const Part&, Vec2) { return one.box.size().x > one.box.size().y; });
    for (const double sign : {1.0, -1.0})
      add(fmt::format("{} is wound {}clockwise (with y up)", view_.one, sign > 0 ? "counter-" : ""),
          [sign](const Part& one, const Part&, Vec2) {
            return filled_outline(one.shape) != nullptr &&
                   signed_area(filled_outline(one.shape)->vertices) * sign > 0;
          });
    if (view_.one.size() > 1 && view_.one != "the shape") return;  // it is named by its class already
    for (const ShapeClass kind : all_values<ShapeClass>())
      add(fmt::format("{} is a {}", view_.one, name_of(kind)),
          [kind](const Part& one, const Part&, Vec2) { return one.kind == kind; });
  }

 private:
  // The test takes the two shapes, and the direction in which the first should leave the other.
  using Test = std::function<bool(const Part&, const Part&, Vec2)>;

  void add(std::string text, Test test) {
    traits_.push_back({std::move(text), [side_of = view_.side, test = std::move(test)](const Facts& f) {
                         const Side side = side_of(f);
                         return test(f.part(side), f.part(other_side(side)),
                                     f.seen->truth.normal * (side == Side::b ? 1.0 : -1.0));
                       }});
  }
  void add_both(const std::string& before, const char* yes, const char* no, const std::string& after,
                const Test& test) {
    add(before + yes + after, test);
    add(before + no + after,
        [test](const Part& one, const Part& other, Vec2 way_out) { return !test(one, other, way_out); });
  }

  std::vector<Trait>& traits_;
  Viewpoint view_;
};

}  // namespace

void add_viewpoint_traits(std::vector<Trait>& traits, std::span<const Facts> wrong) {
  const Facts& example = wrong[0];
  for (const Viewpoint& viewpoint : viewpoints_for(wrong)) {
    ViewpointTraits maker(traits, viewpoint);
    maker.add_places(example);
    maker.add_shapes();
    if (example.seen->query.form != QueryForm::ray)
      ViewpointTraits(traits, {viewpoint.other, viewpoint.one,
                               [side = viewpoint.side](const Facts& f) { return other_side(side(f)); }})
          .add_shapes();
  }
}

}  // namespace sat::naming
