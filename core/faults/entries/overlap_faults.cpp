// Mistakes in casting the shadows on an axis, and in measuring their overlap.
#include "core/faults/entries/entry.hpp"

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

Entry projection_from_zero() {
  // Only one end starts at 0 when a language's "least" number is its smallest positive one.
  return {.name = "projection-from-zero",
          .variants = {starting_at_zero(true, true), starting_at_zero(false, true),
                       starting_at_zero(true, false)}};
}

// B's two ways out are A.max - B.min, forward, and B.max - A.min, backward. The shorter is the right one.
enum class WayOut : std::uint8_t { shorter, longer, forward, backward };

// Bits 0 to 3 of `swapped` stand for the four ends above, in that order. Each that is set takes the other
// end of the same shadow.
void misread_ways_out(PairOverrides& test, unsigned swapped, WayOut taken) {
  test.way_out.prepend([=](auto& axis, const auto&) {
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
  const auto add = [&](const std::function<void(PairOverrides&)>& mix_up, bool needs_numbers = false) {
    const auto apply = [=](PairOverrides& test) {
      mix_up(test);
      test.only_the_verdict = only_the_verdict;
    };
    variants.push_back({apply, needs_numbers});
  };
  for (unsigned swapped = 1; swapped < 16; ++swapped)
    add([=](PairOverrides& test) { misread_ways_out(test, swapped, WayOut::shorter); });
  for (const WayOut always : {WayOut::forward, WayOut::backward})
    for (const bool left : {false, true})
      add([=](PairOverrides& test) {
        misread_ways_out(test, 0, always);
        test.left_normals = left;
      });
  if (only_the_verdict) return variants;
  add([](PairOverrides& test) { misread_ways_out(test, 0, WayOut::longer); }, true);
  add([](PairOverrides& test) { measure_between(test, Pick::lower, Pick::lower); }, true);
  add([](PairOverrides& test) { measure_between(test, Pick::higher, Pick::higher); }, true);
  add([](PairOverrides& test) { measure_between(test, Pick::higher, Pick::lower); }, true);
  return variants;
}

Entry swapped_interval() {
  std::vector<Variant> variants = interval_mix_ups(false);
  for (Variant& variant : interval_mix_ups(true)) variants.push_back(std::move(variant));
  return {.name = "swapped-interval",
          .variants = std::move(variants),
          .demonstration = [](PairOverrides& test) { misread_ways_out(test, 8, WayOut::shorter); },
          // It has so many variants that one of them will fit any few answers.
          .check = {.answers_needed = 8}};
}

template <class T>
T edge_length(const SatAxis<T>& axis) {
  return axis.kind == AxisKind::edge_normal ? length(axis.to - axis.from) : 1;
}

void report_long_normal(PairOverrides& test) {
  test.answer.append(
      [](AxisAnswer& answer, const auto& winner) { answer.normal *= double{edge_length(winner.test.axis)}; });
}

// Each axis is left as long as its edge. Programs make up for parts of that: they may scale a radius to
// match, normalise the winning axis, or divide the winning depth.
Variant with_long_axes(bool scales_radii, bool long_normal, bool divides_depth) {
  return {[=](PairOverrides& test) {
    test.overlaps_are_areas = true;
    test.depth_is_area = !divides_depth;
    test.edge_axis.append([](auto& axis, const auto&) { axis.direction *= edge_length(axis); });
    if (scales_radii)
      test.shadow.prepend([](auto& shadow, const auto& shape, const auto& axis) {
        shadow.min -= shape.radius * (edge_length(axis) - 1);
        shadow.max += shape.radius * (edge_length(axis) - 1);
      });
    if (long_normal) report_long_normal(test);
    if (divides_depth)
      test.answer.append([](AxisAnswer& answer, const auto& winner) {
        if (edge_length(winner.test.axis) > 0) answer.depth /= edge_length(winner.test.axis);
      });
  }};
}

// How long each axis is as it is first made: an edge, or the line from a circle's centre to a vertex.
std::vector<double> raw_axis_lengths(const ContactSample& contact) {
  std::vector<double> lengths;
  for (const auto& [own, other] :
       {std::pair(contact.a.posed(), contact.b.posed()), {contact.b.posed(), contact.a.posed()}}) {
    const std::span<const Vec2> corners = own.shape.vertices;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      if (corners.size() > 1) lengths.push_back(length(corners[(i + 1) % corners.size()] - corners[i]));
      if (other.shape.vertices.size() == 1)
        lengths.push_back(length(own.pose.apply(corners[i]) - other.pose.apply(other.shape.vertices[0])));
    }
  }
  return lengths;
}

// The claimed normal is not a unit vector, or the depth is the true overlap times an edge's length.
Fit shows_an_axis_length(const ContactSample& contact) {
  if (contact.is_right() || !contact.claim.normal || contact.has_unusable_normal()) return Fit::silent;
  constexpr double printed = 1e-4;  // the relative error of a number printed with five digits
  const double size = length(*contact.claim.normal);
  const double overlap = overlap_along(contact.a.posed(), contact.b.posed(), *contact.claim.normal / size);
  const double depth = contact.claim.depth.value_or(HUGE_VAL);
  for (const double raw : raw_axis_lengths(contact)) {
    if (std::abs(raw - 1) < 1e-3) continue;  // an edge of length 1 needs no normalising
    if (std::abs(size - raw) < printed * raw || std::abs(depth - overlap * raw) < printed * overlap * raw)
      return Fit::exactly;
  }
  return is_unit(*contact.claim.normal) ? Fit::silent : Fit::roughly;
}

Entry unnormalized_axis() {
  Entry entry{.name = "unnormalized-axis"};
  for (const bool divides_depth : {false, true})
    for (const bool long_normal : {false, true})
      for (const bool scales_radii : {true, false})
        entry.variants.push_back(with_long_axes(scales_radii, long_normal, divides_depth));
  entry.variants.push_back({report_long_normal});
  entry.diagnose.signatures = [](auto, const auto&) {
    return std::vector<Signature>{
        {0.97, shows_an_axis_length}};  // it matches a length, but not which axis wins
  };
  return entry;
}

Entry containment_overlap() {
  return {.name = "containment-overlap",
          .variants = {{[](PairOverrides& test) { measure_between(test, Pick::lower, Pick::higher); }}}};
}

}  // namespace

std::vector<Entry> overlap_faults() {
  return {projection_from_zero(), swapped_interval(), unnormalized_axis(), containment_overlap()};
}

}  // namespace sat::faults
