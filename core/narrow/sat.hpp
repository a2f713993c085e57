// The separating axis test, written to be read. The step has a batched twin of it.
//
// Shine a light across two convex shapes. If from some direction their shadows do not meet, neither
// do the shapes. Only a few directions need trying: the normals of the edges and, for a shape that
// is round or flat, one or two more. If the shadows overlap on all of them the shapes collide, and
// the axis of least overlap is the shortest way out: the minimum translation vector, or MTV.
//
// The test asks a probe at each decision. NoProbe agrees with everything, and compiles away.
// FaultyProbe (faults/faulty_probe.hpp) takes notes, and makes the classic mistakes on request.
#pragma once

#include "core/narrow/minkowski.hpp"
#include "core/narrow/trace.hpp"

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

// AxisTest, in trace.hpp, describes the fields of these three.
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
struct SatInterval {
  T min = 0;
  T max = 0;
  std::size_t min_vertex = 0;
  std::size_t max_vertex = 0;
};

template <class T>
struct SatOverlap {
  SatAxis<T> axis;
  SatInterval<T> a;
  SatInterval<T> b;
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

struct NoProbe {
  // May turn the axis, or refuse it. Two points in one place give no direction.
  template <class T>
  bool admit(SatAxis<T>& axis) const {
    return axis.direction != Vector2<T>{0, 0};
  }
  // May change the shadows, and what was concluded from them.
  template <class T>
  void review(SatOverlap<T>& /*test*/) const {}
};

// `before` is the shadow on a neighbouring axis, if there is one: its ends have not moved far.
template <class T>
SatInterval<T> project(const SatShape<T>& shape, Vector2<T> axis, const SatInterval<T>* before = nullptr) {
  const bool climb = before != nullptr && shape.clean;
  const std::size_t low = climb ? climb_to_furthest(shape.vertices, -axis, before->min_vertex)
                                : furthest_vertex(shape.vertices, -axis);
  const std::size_t high = climb ? climb_to_furthest(shape.vertices, axis, before->max_vertex)
                                 : furthest_vertex(shape.vertices, axis);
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
    last_ = {axis, project(a_, axis.direction, follows ? &last_.a : nullptr),
             project(b_, axis.direction, follows ? &last_.b : nullptr)};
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
