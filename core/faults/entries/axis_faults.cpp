// Mistakes in choosing the axes.
#include "core/faults/entries/entry.hpp"

namespace sat::faults {
namespace {

// Our own axis between two corners would do the work of those that a program leaves out.
void skip_corner_axis(PairOverrides& test) {
  test.skip_axis.append([](const auto& axis, const auto& pair) {
    return axis.kind == AxisKind::closest_points && pair.a.radius + pair.b.radius == 0 &&
           !pair.a.is_point() && !pair.b.is_point();
  });
}

Variant ignoring_edges_of(Side side) {
  return {[=](PairOverrides& test) {
            skip_corner_axis(test);
            test.skip_axis.append([=](const auto& axis, const auto& pair) {
              // Against a circle, a program has no other edges to try.
              return axis.kind == AxisKind::edge_normal && axis.owner == side && !pair.a.is_point() &&
                     !pair.b.is_point();
            });
          },
          std::string(name_of(side)) + "'s edges are never tested"};
}

// Both shapes' axes may part the pair, but only one's can be the way out.
Variant never_choosing_edges_of(Side side) {
  const auto hook = [side](auto& axis, const auto& pair) {
    if (axis.axis.owner == side && axis.overlap > 0 && pair.a.is_polygon() && pair.b.is_polygon())
      axis.overlap = std::numeric_limits<float>::max();
  };
  return {[hook](PairOverrides& test) { test.overlap.append(hook); },
          std::string(name_of(side)) + "'s edges can part the pair, but never supply the normal", 1};
}

void use_edge_as_axis(PairOverrides& test) {
  test.edge_axis.append([](auto& axis, const auto&) { axis.direction = left_perp(axis.direction); });
}

void skip_closing_edge(PairOverrides& test) {
  skip_corner_axis(test);
  test.skip_axis.append([](const auto& axis, const auto& pair) {
    return axis.kind == AxisKind::edge_normal && axis.feature + 1 == pair.owner(axis).vertices.size();
  });
}

}  // namespace

std::vector<Entry> axis_faults() {
  return {
      {.name = "one-polygon-axes",
       .variants = {ignoring_edges_of(Side::b), ignoring_edges_of(Side::a), never_choosing_edges_of(Side::a),
                    never_choosing_edges_of(Side::b)}},
      {.name = "edge-as-axis", .variants = {{use_edge_as_axis}}},
      {.name = "missing-closing-edge", .variants = {{skip_closing_edge}}},
  };
}

}  // namespace sat::faults
