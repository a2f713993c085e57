// How a hand-written SAT departs from the right one. People make each classic mistake in several
// ways, and often more than one at a time, so this is finer than Fault.
#pragma once

#include <array>

#include "core/narrow/trace.hpp"

namespace sat {

struct Habits {
  enum class End : std::uint8_t { min, max };
  // Which of the two ways out, A.max - B.min and B.max - A.min, is taken.
  enum class WayOut : std::uint8_t { shorter, longer, forward, backward };
  enum class Sign : std::uint8_t {
    by_overlap,
    as_axis,
    as_owner_faces,
    by_centroids,
    by_vertex_means,
    by_boxes
  };
  // In place of those: the least or greatest of the maxima, less the least or greatest of the minima.
  enum class Span : std::uint8_t { unused, min_less_max, min_less_min, max_less_max, max_less_min };
  enum class OneSided : std::uint8_t { no, from_edge, from_shadow };
  enum class ZeroAxis : std::uint8_t { skipped, wins, separates };
  enum class SameCenter : std::uint8_t { handled, breaks_circles, breaks_all };
  enum class Concave : std::uint8_t { by_pieces, by_hull, by_own_edges };

  // Harmless alone, but they change what a mistake does.
  bool left_normals = false;      // (-dy, dx) in place of (dy, -dx)
  bool rewinds = false;           // outlines are made counter-clockwise first
  bool axis_from_vertex = false;  // a circle's axis runs from the vertex to the centre

  // The axes.
  std::optional<Side> ignored_edges;
  bool edge_as_axis = false;
  bool skips_closing_edge = false;
  bool skips_circle_axis = false;
  bool skips_segment_axis = false;
  bool unrotated_normals = false;
  bool unscaled_normals = false;
  ZeroAxis zero_axis = ZeroAxis::skipped;
  bool long_axes = false;     // as long as the edge
  bool scales_radii = false;  // a radius is projected by that length too

  // The shadows, and their comparison.
  bool min_from_zero = false;
  bool max_from_zero = false;
  std::array<End, 4> ends{End::max, End::min, End::max, End::min};  // A, B, B and A in the two ways out
  WayOut way_out = WayOut::shorter;
  OneSided one_sided = OneSided::no;
  bool assumes_clockwise = false;
  Span span = Span::unused;
  bool spoils_only_verdict = false;  // the depth and sign still come from the right comparison

  // The answer.
  Sign sign = Sign::by_overlap;
  bool flips_normal = false;
  bool long_normal = false;     // it is left as long as its edge
  bool rescales_depth = false;  // the winning depth is divided by its axis's length
  SameCenter same_center = SameCenter::handled;

  // The shapes.
  Concave concave = Concave::by_pieces;
  double epsilon_length = 0;  // these two add to EPSILON; below 0 they hide shallow overlaps
  double epsilon_share = 0;   // of the smaller shape's size
  bool translates_first = false;

  bool operator==(const Habits&) const = default;
};

// The way that satscope's own engine makes the mistake. Float precision, and the faults that do not
// act on the pair test, are no habit at all.
Habits habits_of(Fault fault);

}  // namespace sat
