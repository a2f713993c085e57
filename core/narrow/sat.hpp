// The separating axis test for any two convex shapes. plain_sat.hpp explains the idea on polygons, and
// the step has a batched twin in step/kernels_simd.cpp.
//
// A shape that is round or flat needs one or two more axes than the normals of its edges. Shapes that
// are apart get one more, on which the gap is their true distance.
//
// The test consults a probe on each axis (see probes.hpp). That is how it is traced, and how it is made
// to imitate other people's code.
#pragma once

#include "core/narrow/minkowski.hpp"
#include "core/narrow/trace_events.hpp"

namespace sat {

// A convex core swollen by a radius, like ConvexView but in any scalar.
template <class T>
struct SatShape {
  Points<T> vertices;
  Points<T> normals;  // one an edge; a segment needs only its first, since the second is that reversed
  T radius = 0;
  bool clean = true;  // counter-clockwise and strictly convex, as opposed to just as the user gave it

  bool is_point() const { return vertices.size() == 1; }
  bool is_flat() const { return vertices.size() == 2; }
  bool is_polygon() const { return vertices.size() > 2; }
};

// AxisTest, in trace_events.hpp, describes the fields of these two.
template <class T>
struct SatAxis {
  AxisKind kind = AxisKind::arbitrary;
  Side owner = Side::a;
  std::size_t feature = 0;
  Vector2<T> from{};
  Vector2<T> to{};
  Vector2<T> direction{};
};

template <class T>
struct SatOverlap {
  SatAxis<T> axis;
  Projection<T> a;
  Projection<T> b;
  T overlap = 0;
  Vector2<T> push{};
  bool separates = false;
};

template <class T>
struct SatResult {
  bool colliding = true;
  SatOverlap<T> best;
  std::size_t winner = 0;  // best's place in the order of testing
};

enum class SatGoal : std::uint8_t {
  early_exit,  // the first axis with a gap settles it
  distance,    // go on, to find the widest gap
};

// The shadow on an axis next to that of `before`. Its ends have not moved far, so on a long convex outline
// it is quicker to walk from them than to look at every vertex.
template <class T>
Projection<T> project_near(const SatShape<T>& shape, Vector2<T> axis, const Projection<T>& before) {
  const std::size_t low = climb_to_furthest(shape.vertices, -axis, before.min_vertex);
  const std::size_t high = climb_to_furthest(shape.vertices, axis, before.max_vertex);
  return {dot(shape.vertices[low], axis) - shape.radius, dot(shape.vertices[high], axis) + shape.radius, low,
          high};
}

// B can leave A's shadow by either end. The shorter way gives both the depth and the sign, also when
// one shadow holds the other. The length of their common part would be too short then, and the line
// between the shapes' centres can point the wrong way.
template <class T>
void compare_shadows(SatOverlap<T>& test, T epsilon) {
  const T forward = test.a.max - test.b.min;
  const T backward = test.b.max - test.a.min;
  test.overlap = std::min(forward, backward);
  test.push = forward <= backward ? test.axis.direction : -test.axis.direction;
  test.separates = test.overlap < -epsilon;
}

template <class T, class Probe>
class SeparatingAxisTest {
 public:
  SeparatingAxisTest(const SatShape<T>& a, const SatShape<T>& b, T epsilon, SatGoal goal, Probe& probe)
      : a_(a),
        b_(b),
        epsilon_(epsilon),
        noise_(rounding_noise(a.vertices, b.vertices)),
        goal_(goal),
        probe_(probe) {}

  SatResult<T> run() {
    try_edge_normals(Side::a, a_);
    try_edge_normals(Side::b, b_);
    if (a_.is_point() && b_.is_point()) {
      try_line(AxisKind::centers, Side::a, 0, a_.vertices[0], b_.vertices[0]);
    } else {
      try_extra_axes(Side::a, a_, b_);
      try_extra_axes(Side::b, b_, a_);
    }
    // Concentric circles have no axis of their own, and are as deep in every direction.
    if (tested_ == 0) try_axis({AxisKind::arbitrary, Side::a, 0, a_.vertices[0], a_.vertices[0], {1, 0}});
    if (result_.best.overlap <= noise_) try_closest_points();
    return result_;
  }

 private:
  bool settled() const { return goal_ == SatGoal::early_exit && !result_.colliding; }

  void try_edge_normals(Side owner, const SatShape<T>& shape) {
    for (std::size_t i = 0; i < shape.normals.size() && !settled(); ++i)
      try_axis({AxisKind::edge_normal, owner, i, shape.vertices[i],
                shape.vertices[(i + 1) % shape.vertices.size()], shape.normals[i]});
  }

  void try_extra_axes(Side owner, const SatShape<T>& shape, const SatShape<T>& other) {
    if (shape.is_flat() && shape.radius == 0) {
      // A segment is a rectangle of no width, whose ends still have a normal. A polygon's own
      // normals make it needless.
      if (!other.is_polygon())
        try_line(AxisKind::along_segment, owner, 0, shape.vertices[0], shape.vertices[1]);
    } else if (shape.is_point() || shape.radius > 0) {
      // A round end has every normal. The one that matters points at the nearest corner.
      for (std::size_t i = 0; i < shape.vertices.size(); ++i)
        try_line(AxisKind::nearest_vertex, owner, i, shape.vertices[i],
                 nearest_vertex(other, shape.vertices[i]));
    }
  }

  static Vector2<T> nearest_vertex(const SatShape<T>& shape, Vector2<T> point) {
    return *std::min_element(shape.vertices.begin(), shape.vertices.end(),
                             [point](Vector2<T> p, Vector2<T> q) {
                               return dot(p - point, p - point) < dot(q - point, q - point);
                             });
  }

  // Between two corners the gap on every edge normal falls short of the distance.
  void try_closest_points() {
    if (settled()) return;
    const NearestFeature<T> closest = run_gjk(a_.vertices, b_.vertices);
    if (closest.gap - a_.radius - b_.radius > -result_.best.overlap + 2 * noise_)
      try_axis({AxisKind::closest_points, Side::a, 0, closest.on_a(), closest.on_b(), closest.normal});
  }

  void try_line(AxisKind kind, Side owner, std::size_t feature, Vector2<T> from, Vector2<T> to) {
    try_axis({kind, owner, feature, from, to, unit_or(to - from, Vector2<T>{0, 0})});
  }

  void try_axis(SatAxis<T> axis) {
    if (settled() || !probe_.admit(axis)) return;
    const bool follows = tested_ > 0 && axis.kind == AxisKind::edge_normal && axis.feature > 0;
    const auto shadow = [&](const SatShape<T>& shape, const Projection<T>& before) {
      return follows && shape.clean ? project_near(shape, axis.direction, before)
                                    : project(shape.vertices, shape.radius, axis.direction);
    };
    last_ = {axis, shadow(a_, last_.a), shadow(b_, last_.b)};
    compare_shadows(last_, epsilon_);
    probe_.review(last_);

    if (last_.separates) result_.colliding = false;
    if (tested_ == 0 || beats_best(last_)) {
      result_.best = last_;
      result_.winner = tested_;
    }
    ++tested_;
  }

  // Parallel edges tie. The one that faces the other shape makes the better witness.
  bool beats_best(const SatOverlap<T>& test) const {
    const T lead = result_.best.overlap - test.overlap;
    return lead > noise_ || (lead >= -noise_ && faces_other(test) && !faces_other(result_.best));
  }

  bool faces_other(const SatOverlap<T>& test) const {
    return a_.clean && b_.clean && test.axis.kind == AxisKind::edge_normal &&
           (test.push == test.axis.direction) == (test.axis.owner == Side::a);
  }

  const SatShape<T>& a_;
  const SatShape<T>& b_;
  T epsilon_;
  T noise_;
  SatGoal goal_;
  Probe& probe_;
  std::size_t tested_ = 0;
  SatOverlap<T> last_;
  SatResult<T> result_;
};

}  // namespace sat
