#pragma once

#include <cstdint>

#include "core/support/names.hpp"

namespace sat {

// The classic mistakes, each of which can be switched on.
enum class Fault : std::uint8_t {
  // In the test of two shapes in world coordinates.
  one_polygon_axes,
  edge_as_axis,
  missing_closing_edge,
  projection_from_zero,
  swapped_interval,
  unnormalized_axis,
  containment_overlap,
  center_direction,
  unoriented_normal,
  flipped_normal,
  winding,
  zero_length_edge,
  missing_circle_axis,
  missing_segment_axis,
  coincident_centers,
  concave_as_convex,
  epsilon_too_large,
  float_precision,
  // In placing a body's shapes.
  unrotated_normals,
  scaled_normals,
  transform_order,
  // Elsewhere in the step.
  stale_aabb,
  center_cell_only,
  tunneling,
  ghost_seam,
  overcorrection,
};

constexpr Names<26> names_of(Fault) {
  return {"one-polygon-axes",
          "edge-as-axis",
          "missing-closing-edge",
          "projection-from-zero",
          "swapped-interval",
          "unnormalized-axis",
          "containment-overlap",
          "center-direction",
          "unoriented-normal",
          "flipped-normal",
          "winding",
          "zero-length-edge",
          "missing-circle-axis",
          "missing-segment-axis",
          "coincident-centers",
          "concave-as-convex",
          "epsilon-too-large",
          "float-precision",
          "unrotated-normals",
          "scaled-normals",
          "transform-order",
          "stale-aabb",
          "center-cell-only",
          "tunneling",
          "ghost-seam",
          "overcorrection"};
}

// Whether the fault changes test_pair's answer, as opposed to another stage of the step.
constexpr bool acts_on_pair_test(Fault fault) { return fault <= Fault::transform_order; }

}  // namespace sat
