// Mistakes in choosing the axes.
#include "core/faults/entries/entry.hpp"

namespace sat::faults {
namespace {

Variant ignoring_edges_of(Side side) {
  return {[=](PairOverrides& test) {
    test.skip_axis.append([=](const auto& axis, const auto& pair) {
      // Against a circle, a program has no other edges to try.
      return axis.kind == AxisKind::edge_normal && axis.owner == side && !pair.a.is_point() &&
             !pair.b.is_point();
    });
  }};
}

// Only where the edges of B alone, or of A alone, would miss the gap.
bool swap_if_order_matters(Shape& a, Shape& b) {
  static const PairOverrides half = ignoring_edges_of(Side::b).alone();
  const auto collides = [&](const Shape& first, const Shape& second) {
    return pair_collides({first, {}}, {second, {}}, {.overrides = &half});
  };
  if (collides(a, b) == collides(b, a)) return false;
  std::swap(a, b);
  return true;
}

void use_edge_as_axis(PairOverrides& test) {
  test.edge_axis.append([](auto& axis, const auto&) { axis.direction = left_perp(axis.direction); });
}

void skip_closing_edge(PairOverrides& test) {
  test.skip_axis.append([](const auto& axis, const auto& pair) {
    return axis.kind == AxisKind::edge_normal && axis.feature + 1 == pair.owner(axis).vertices.size();
  });
}

}  // namespace

std::vector<Entry> axis_faults() {
  return {
      {.name = "one-polygon-axes",
       .variants = {ignoring_edges_of(Side::b), ignoring_edges_of(Side::a)},
       .check = {.retests = {{"A and B are swapped", swap_if_order_matters}}}},
      {.name = "edge-as-axis", .variants = {{use_edge_as_axis}}},
      {.name = "missing-closing-edge", .variants = {{skip_closing_edge}}},
  };
}

}  // namespace sat::faults
