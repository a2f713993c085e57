// Mistakes in casting the shadows on an axis, and in measuring their overlap.
#include <fmt/format.h>

#include "core/faults/entries/subjects.hpp"
#include "core/geometry/shape_parts.hpp"

namespace sat::faults {
namespace {

Variant starting_at_zero(bool min_does, bool max_does) {
  return {[=](PairOverrides& test) {
    test.shadow.append([=](auto& shadow, const auto& shape, const auto&) {
      if (shape.is_point()) return;  // a circle has no loop over vertices to get wrong
      if (min_does) shadow.min = std::min(shadow.min, -shape.radius);
      if (max_does) shadow.max = std::max(shadow.max, shape.radius);
    });
  }};
}

// An end that happens to equal the sentinel counts as unset, and the next vertex overwrites it.
Variant with_sentinel(double sentinel, bool for_min, bool for_max) {
  const auto hook = [=](auto& shadow, const auto& shape, const auto& axis) {
    if (shape.is_point()) return;
    const auto is_unset = [=](double end) { return std::abs(end - sentinel) < 1e-13; };
    const auto first = dot(shape.vertices[0], axis.direction);
    shadow.min = shadow.max = first;
    for (const auto vertex : shape.vertices.subspan(1)) {
      const auto along = dot(vertex, axis.direction);
      if (along < shadow.min || (for_min && is_unset(shadow.min))) shadow.min = along;
      if (along > shadow.max || (for_max && is_unset(shadow.max))) shadow.max = along;
    }
    shadow.min -= shape.radius;
    shadow.max += shape.radius;
  };
  return {.apply = [hook](PairOverrides& test) { test.shadow.prepend(hook); },
          .values = fmt::format("{0:g} stands for \"unset\", so a projection of exactly {0:g} is overwritten",
                                sentinel),
          .freedom = 2,
          .peculiar = true};
}

// A shadow that starts as [0, -1] is empty, and is then widened as if it were not.
Variant ending_at_minus_one() {
  const auto hook = [](auto& shadow, const auto& shape, const auto&) {
    if (!shape.is_point()) shadow.max = std::max(shadow.max, shape.radius - 1);
  };
  return {[hook](PairOverrides& test) { test.shadow.append(hook); }, "a projection's max starts at -1", 1};
}

bool projects_onto_a_sentinel(Query& query) {
  for (const Shape* owner : {&query.a.shape, &query.b.shape}) {
    const Polygon* polygon = filled_outline(*owner);
    for (std::size_t i = 0; polygon != nullptr && i < polygon->vertices.size(); ++i) {
      const Vec2 axis = unit_or(
          right_perp(polygon->vertices[(i + 1) % polygon->vertices.size()] - polygon->vertices[i]), {1, 0});
      for (Shape* shape : {&query.a.shape, &query.b.shape})
        for (const Vec2* point : points_of(*shape))
          if (const double along = std::abs(dot(*point, axis)); along < 1e-13 || std::abs(along - 1) < 1e-13)
            return true;
    }
  }
  return false;
}

bool move_off_the_sentinels(Query& query) {
  if (query.form != QueryForm::pair || !projects_onto_a_sentinel(query)) return false;
  for (Shape* shape : {&query.a.shape, &query.b.shape}) *shape = transformed(*shape, {Vec2{0x1p-7, 0x1p-11}});
  return true;
}

Entry projection_from_zero() {
  // Only one end starts at 0 when a language's "least" number is its smallest positive one.
  Entry entry{.name = "projection-from-zero",
              .variants = {starting_at_zero(true, true), starting_at_zero(false, true),
                           starting_at_zero(true, false), ending_at_minus_one()},
              .retests = {{"the pair is moved a hair, so that no vertex projects to exactly 0 or -1, which "
                           "stand for \"unset\"",
                           move_off_the_sentinels}}};
  for (const double sentinel : {0.0, -1.0})
    for (const auto& [for_min, for_max] : {std::pair(true, true), {true, false}, {false, true}})
      add_with_every_sense(entry.variants, with_sentinel(sentinel, for_min, for_max));
  return entry;
}

// B's two ways out are A.max - B.min, forward, and B.max - A.min, backward. The shorter is the right one.
enum class WayOut : std::uint8_t { shorter, longer, forward, backward };

// Bits 0 to 3 of `swapped` stand for the four ends above, in that order. Each that is set takes the other
// end of the same shadow.
void misread_ways_out(PairOverrides& test, unsigned swapped, WayOut taken) {
  test.way_out.prepend([=](auto& axis, const auto&) {
    // Measured the wrong way only, a circle's axis is as good as missing, and that fault has its own name.
    if ((taken == WayOut::forward || taken == WayOut::backward) && axis.axis.kind == AxisKind::nearest_vertex)
      return;
    const auto forward =
        ((swapped & 1U) != 0 ? axis.a.min : axis.a.max) - ((swapped & 2U) != 0 ? axis.b.max : axis.b.min);
    const auto backward =
        ((swapped & 4U) != 0 ? axis.b.min : axis.b.max) - ((swapped & 8U) != 0 ? axis.a.max : axis.a.min);
    const bool goes_forward = taken == WayOut::forward || (taken == WayOut::shorter && forward <= backward) ||
                              (taken == WayOut::longer && !(forward <= backward));
    axis.overlap = goes_forward ? forward : backward;
    axis.push = goes_forward ? axis.axis.direction : -axis.axis.direction;
  });
}

enum class Pick : std::uint8_t { lower, higher };

// The overlap becomes one of the two maxima less one of the two minima. The lower maximum less the higher
// minimum is the length of the intervals' intersection.
void measure_between(PairOverrides& test, Pick maximum, Pick minimum) {
  test.overlap.replace([=](auto& axis, const auto&) {
    const auto [lower_max, higher_max] = std::minmax(axis.a.max, axis.b.max);
    const auto [lower_min, higher_min] = std::minmax(axis.a.min, axis.b.min);
    axis.overlap =
        (maximum == Pick::lower ? lower_max : higher_max) - (minimum == Pick::lower ? lower_min : higher_min);
  });
}

std::vector<Variant> interval_mix_ups(bool only_the_verdict) {
  std::vector<Variant> variants;
  const auto add = [&](const std::function<void(PairOverrides&)>& mix_up, const char* values = "") {
    const auto apply = [=](PairOverrides& test) {
      mix_up(test);
      test.only_the_verdict = only_the_verdict;
    };
    variants.push_back({apply, values, 4});  // there are so many that one will fit any few answers
  };
  for (unsigned swapped = 1; swapped < 16; ++swapped)
    add([=](PairOverrides& test) { misread_ways_out(test, swapped, WayOut::shorter); });
  for (const WayOut always : {WayOut::forward, WayOut::backward})
    for (const bool left : {false, true})
      add(
          [=](PairOverrides& test) {
            misread_ways_out(test, 0, always);
            test.left_normals = left;
          },
          "only one of the two ways in which shadows can be apart is measured");
  if (only_the_verdict) return variants;
  add([](PairOverrides& test) { misread_ways_out(test, 0, WayOut::longer); });
  add([](PairOverrides& test) { measure_between(test, Pick::lower, Pick::lower); });
  add([](PairOverrides& test) { measure_between(test, Pick::higher, Pick::higher); });
  add([](PairOverrides& test) { measure_between(test, Pick::higher, Pick::lower); });
  return variants;
}

// Code for boxes writes out the four comparisons, so that one alone may be wrong. `end` counts as above.
Variant misreading_one_comparison(int axis_index, unsigned end) {
  const auto hook = [=](auto& axis, const auto& pair) {
    const auto along = axis.axis.direction[axis_index];
    if (std::abs(along) != 1 || pair.a.radius + pair.b.radius > 0) return;
    const auto upward = [along](auto shadow) {
      return along > 0 ? shadow : decltype(shadow){-shadow.max, -shadow.min};
    };
    const auto a = upward(axis.a);
    const auto b = upward(axis.b);
    axis.overlap = std::min(((end & 1U) != 0 ? a.min : a.max) - ((end & 2U) != 0 ? b.max : b.min),
                            ((end & 4U) != 0 ? b.min : b.max) - ((end & 8U) != 0 ? a.max : a.min));
  };
  const auto apply = [hook](PairOverrides& test) {
    test.way_out.prepend(hook);
    test.only_the_verdict = true;
  };
  return {apply, fmt::format("only the comparison on {} is affected", axis_index == 0 ? 'x' : 'y'), 4.5};
}

Entry swapped_interval() {
  std::vector<Variant> variants = interval_mix_ups(false);
  for (Variant& variant : interval_mix_ups(true)) variants.push_back(std::move(variant));
  for (const int axis : {0, 1})
    for (const unsigned end : {1U, 2U, 3U, 4U, 5U, 6U, 8U, 9U, 10U, 12U})
      add_with_either_comparison(variants, misreading_one_comparison(axis, end));
  return {.name = "swapped-interval",
          .variants = std::move(variants),
          .demonstration = [](PairOverrides& test) { misread_ways_out(test, 8, WayOut::shorter); }};
}

template <class T>
T raw_length(const SatAxis<T>& axis, bool of_circles_too) {
  const bool is_raw =
      axis.kind == AxisKind::edge_normal || (of_circles_too && axis.kind == AxisKind::nearest_vertex);
  return is_raw ? length(axis.to - axis.from) : 1;
}

void report_long_normal(PairOverrides& test, bool of_circles_too) {
  test.answer.append([=](AxisAnswer& answer, const auto& winner) {
    answer.normal *= double{raw_length(winner.test.axis, of_circles_too)};
  });
}

// Each axis is left as long as its edge, or as the line from a circle's centre to a vertex. Programs make up
// for parts of that: they may scale a radius to match, normalise the winning axis, or divide the winning
// depth.
Variant with_long_axes(bool of_circles_too, bool scales_radii, bool long_normal, bool divides_depth) {
  const auto scale = [=](const auto& axis) { return raw_length(axis, of_circles_too); };
  return {[=](PairOverrides& test) {
    test.overlaps_are_areas = true;
    test.depth_is_area = !divides_depth;
    for (auto* hooks : {&test.edge_axis, &test.other_axis})
      hooks->append([=](auto& axis, const auto&) { axis.direction *= scale(axis); });
    if (scales_radii)
      test.shadow.prepend([=](auto& shadow, const auto& shape, const auto& axis) {
        shadow.min -= shape.radius * (scale(axis) - 1);
        shadow.max += shape.radius * (scale(axis) - 1);
      });
    if (long_normal) report_long_normal(test, of_circles_too);
    if (divides_depth)
      test.answer.append([=](AxisAnswer& answer, const auto& winner) {
        if (scale(winner.test.axis) > 0) answer.depth /= scale(winner.test.axis);
      });
  }};
}

Entry unnormalized_axis() {
  Entry entry{.name = "unnormalized-axis"};
  for (const bool of_circles_too : {false, true}) {
    for (const bool divides_depth : {false, true})
      for (const bool long_normal : {false, true})
        for (const bool scales_radii : {true, false})
          entry.variants.push_back(with_long_axes(of_circles_too, scales_radii, long_normal, divides_depth));
    entry.variants.push_back({[=](PairOverrides& test) { report_long_normal(test, of_circles_too); }});
  }
  return entry;
}

void rank_by_intersection(PairOverrides& test) {
  measure_between(test, Pick::lower, Pick::higher);
  test.answer.prepend([](AxisAnswer& answer, const auto& winner) {
    answer.depth = std::min(winner.test.a.max - winner.test.b.min, winner.test.b.max - winner.test.a.min);
  });
}

// Parallel edges give one axis in two senses. Many programs keep only one, which is harmless until a
// mistake depends on the sense.
enum class ParallelEdges : std::uint8_t { all, first, last };

void keep_parallel_edges(PairOverrides& test, ParallelEdges kept) {
  if (kept == ParallelEdges::all) return;
  test.skip_axis.append([kept](const auto& axis, const auto& pair) {
    if (axis.kind != AxisKind::edge_normal) return false;
    const auto normals = pair.owner(axis).normals;
    const auto others =
        kept == ParallelEdges::first ? normals.first(axis.feature) : normals.subspan(axis.feature + 1);
    return std::ranges::any_of(others, [&](const auto other) {
      return dot(other, axis.direction) != 0 && std::abs(cross(other, axis.direction)) < 1e-6;
    });
  });
}

// Unless one shadow holds the other, the one that starts first is the one that lies behind.
// A program that swaps the shapes to test B's edges breaks a tie the other way there.
Variant leaving_by_the_minima(ParallelEdges kept, bool swaps) {
  const auto apply = [=](PairOverrides& test) {
    keep_parallel_edges(test, kept);
    test.way_out.prepend([swaps](auto& axis, const auto&) {
      const bool forward =
          swaps && axis.axis.owner == Side::b ? axis.a.min <= axis.b.min : axis.a.min < axis.b.min;
      axis.overlap = forward ? axis.a.max - axis.b.min : axis.b.max - axis.a.min;
      axis.push = forward ? axis.axis.direction : -axis.axis.direction;
    });
  };
  return {apply,
          "the way out is chosen by comparing the two minima, which may be the longer way when one shadow "
          "holds the other",
          1};
}

Entry containment_overlap() {
  Entry entry{
      .name = "containment-overlap",
      .variants = {{[](PairOverrides& test) { measure_between(test, Pick::lower, Pick::higher); }},
                   {rank_by_intersection,
                    "the axes are ranked by the intervals' intersection, though the winner's depth is "
                    "then measured rightly",
                    1}}};
  for (const auto kept : {ParallelEdges::all, ParallelEdges::first, ParallelEdges::last})
    for (const bool swaps : {false, true})
      add_with_every_sense(entry.variants, leaving_by_the_minima(kept, swaps));
  return entry;
}

}  // namespace

std::vector<Entry> overlap_faults() {
  return {projection_from_zero(), swapped_interval(), unnormalized_axis(), containment_overlap()};
}

}  // namespace sat::faults
