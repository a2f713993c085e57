// What SAT, clipping, GJK and EPA did with two convex shapes, as data. pair/trace.hpp gathers them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/geometry/projection.hpp"
#include "core/geometry/shape.hpp"
#include "core/narrow/separation.hpp"
#include "core/support/names.hpp"

namespace sat {

enum class Side : std::uint8_t { a, b };
constexpr Names<2> names_of(Side) { return {"A", "B"}; }

// One end of a shadow, and what casts it.
struct Extreme {
  double value = 0;        // dot(point, axis)
  Vec2 point{};            // on the surface: the vertex, moved out by the radius
  std::size_t vertex = 0;  // in the piece
};

// A shape's shadow on an axis.
struct Shadow {
  Extreme min;
  Extreme max;
};

template <class T>
Shadow traced_shadow(const Projection<T>& shadow, Points<T> vertices, T radius, Vec2 unit_axis) {
  const Vec2 swell = unit_axis * double{radius};
  return {{shadow.min, Vec2(vertices[shadow.min_vertex]) - swell, shadow.min_vertex},
          {shadow.max, Vec2(vertices[shadow.max_vertex]) + swell, shadow.max_vertex}};
}

enum class AxisKind : std::uint8_t {
  edge_normal,
  along_segment,   // a segment's own direction, which parts collinear segments
  nearest_vertex,  // from a circle's centre, or a capsule's end, to the other shape's nearest vertex
  centers,         // between the centres of two circles
  closest_points,  // added when the shapes are apart: the overlap on it is minus the true distance
  arbitrary,       // any axis will do for two concentric circles, or the user chose it
};
constexpr Names<6> names_of(AxisKind) {
  return {"edge-normal", "along-segment", "nearest-vertex", "centers", "closest-points", "arbitrary"};
}

struct AxisTest {
  AxisKind kind = AxisKind::arbitrary;
  Side owner = Side::a;
  std::size_t feature = 0;  // in the owner's piece: the edge, or for nearest_vertex the round end
  Vec2 from{};              // what gave the axis: the ends of the edge, or the two points that it joins
  Vec2 to{};
  Vec2 axis{};  // a unit vector, unless it is overridden
  Shadow a;
  Shadow b;
  double overlap = 0;      // min(a.max - b.min, b.max - a.min); negative for a gap
  Vec2 push{};             // axis or -axis: the way that B must move to be clear soonest
  bool separates = false;  // the gap exceeds EPSILON
  bool tied = false;       // not the winner, but as good
};

// How the contact points were found: the incident edge is cut to the sides of the reference edge.
struct ClipTrace {
  struct Cut {
    Vec2 corner{};   // an end of the reference edge
    Vec2 outward{};  // what lies this way from the corner is cut off
    Segment kept;
  };
  Side reference_side = Side::a;
  Segment reference;
  Segment incident;
  std::vector<Cut> cuts;
  std::vector<Vec2> kept;     // the ends that lie behind the reference edge, or within EPSILON of it
  std::vector<Vec2> dropped;  // the ends in front of it
};

struct SatTrace {
  // Every axis in the order of testing. The list goes on past the point where the test stops.
  std::vector<AxisTest> axes;
  std::optional<std::size_t> first_separating;  // where a yes/no test stops
  std::optional<std::size_t> winner;            // the least overlap, or the widest gap: the answer's normal
  std::optional<ClipTrace> clip;                // none when apart, or when a round end makes the one point
};

// A point of the Minkowski difference A - B of the cores, which are the pieces without their radii.
struct MinkowskiPoint {
  Vec2 point{};
  std::size_t vertex_a = 0;
  std::size_t vertex_b = 0;
};

struct GjkIteration {
  std::vector<MinkowskiPoint> simplex;    // 1 to 3 points
  Vec2 closest{};                         // the simplex's point nearest to the origin
  std::optional<MinkowskiPoint> support;  // furthest along -closest; none once the origin is enclosed
};

struct EpaIteration {
  std::vector<MinkowskiPoint> polytope;  // counter-clockwise
  std::size_t edge = 0;                  // the edge nearest to the origin
  Vec2 normal{};                         // its outward normal: from A to B
  double distance = 0;                   // its distance from the origin
  MinkowskiPoint support;                // furthest along the normal; in the last iteration, no further out
};

struct GjkTrace {
  std::vector<Vec2> difference;  // the outline of A - B, counter-clockwise
  double radius = 0;             // by which to swell it: the sum of the radii
  std::vector<GjkIteration> gjk;
  std::vector<EpaIteration> epa;  // empty when the cores are apart
  Separation result;
};

}  // namespace sat
