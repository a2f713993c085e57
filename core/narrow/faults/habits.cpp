#include "core/narrow/faults/habits.hpp"

namespace sat {

Habits habits_of(Fault fault) {
  Habits habits;
  switch (fault) {
    case Fault::one_polygon_axes: habits.ignored_edges = Side::b; break;
    case Fault::edge_as_axis: habits.edge_as_axis = true; break;
    case Fault::missing_closing_edge: habits.skips_closing_edge = true; break;
    case Fault::projection_from_zero: habits.min_from_zero = habits.max_from_zero = true; break;
    case Fault::swapped_interval: habits.ends[3] = Habits::End::max; break;
    case Fault::unnormalized_axis: habits.long_axes = habits.scales_radii = true; break;
    case Fault::containment_overlap: habits.span = Habits::Span::min_less_max; break;
    case Fault::center_direction: habits.sign = Habits::Sign::by_centroids; break;
    case Fault::unoriented_normal: habits.sign = Habits::Sign::as_axis; break;
    case Fault::flipped_normal: habits.flips_normal = true; break;
    case Fault::winding: habits.one_sided = Habits::OneSided::from_edge; break;
    case Fault::zero_length_edge: habits.zero_axis = Habits::ZeroAxis::separates; break;
    case Fault::missing_circle_axis: habits.skips_circle_axis = true; break;
    case Fault::missing_segment_axis: habits.skips_segment_axis = true; break;
    case Fault::coincident_centers: habits.same_center = Habits::SameCenter::breaks_circles; break;
    case Fault::concave_as_convex: habits.concave = Habits::Concave::by_hull; break;
    case Fault::epsilon_too_large: habits.epsilon_share = 0.1; break;
    case Fault::unrotated_normals: habits.unrotated_normals = true; break;
    case Fault::scaled_normals: habits.unscaled_normals = true; break;
    case Fault::transform_order: habits.translates_first = true; break;
    default: break;
  }
  return habits;
}

}  // namespace sat
