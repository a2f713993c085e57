#include "core/narrow/faults/faulty_probe.hpp"

namespace sat {
namespace {

// Of the vertices as they stand, repeated ones included, as a program would compute them.
struct RingMeasures {
  double area = 0;
  Vec2 centroid{};
  Vec2 mean{};
  Aabb box;

  Vec2 center(Habits::Sign sign) const {
    if (sign == Habits::Sign::by_boxes) return box.center();
    return sign == Habits::Sign::by_centroids ? centroid : mean;
  }
};

template <class T>
RingMeasures measure_ring(Points<T> ring) {
  RingMeasures measures;
  const Vec2 base(ring[0]);
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2 p = Vec2(ring[i]) - base;
    const Vec2 q = Vec2(ring[(i + 1) % ring.size()]) - base;
    measures.area += cross(p, q) / 2;
    measures.centroid += (p + q) * (cross(p, q) / 6);
    measures.mean += p;
    measures.box.include(Vec2(ring[i]));
  }
  measures.mean = base + measures.mean / static_cast<double>(ring.size());
  measures.centroid = measures.area != 0 ? base + measures.centroid / measures.area : measures.mean;
  return measures;
}

template <class T>
T end_of_shadow(const SatInterval<T>& shadow, Habits::End end) {
  return end == Habits::End::max ? shadow.max : shadow.min;
}

template <class T>
T span_of_shadows(const SatOverlap<T>& test, Habits::Span span) {
  using enum Habits::Span;
  const auto [low_max, high_max] = std::minmax(test.a.max, test.b.max);
  const auto [low_min, high_min] = std::minmax(test.a.min, test.b.min);
  return (span == min_less_max || span == min_less_min ? low_max : high_max) -
         (span == min_less_max || span == max_less_max ? high_min : low_min);
}

}  // namespace

template <class T>
bool FaultyProbe<T>::admit(SatAxis<T>& axis) const {
  const bool segments = a_.shape.radius + b_.shape.radius == 0 && a_.shape.is_flat() && b_.shape.is_flat();
  switch (axis.kind) {
    case AxisKind::edge_normal: return admit_edge(axis);
    case AxisKind::along_segment:
      if (habits_.skips_segment_axis) return false;
      break;
    case AxisKind::nearest_vertex:
      if (habits_.skips_circle_axis) return false;
      if (habits_.axis_from_vertex) axis.direction = -axis.direction;
      break;
    case AxisKind::closest_points:
      if (habits_.skips_segment_axis && segments) return false;
      break;
    case AxisKind::centers:
    case AxisKind::arbitrary: break;
  }
  return axis.direction != Vector2<T>{0, 0};
}

template <class T>
bool FaultyProbe<T>::admit_edge(SatAxis<T>& axis) const {
  const SatShape<T>& shape = owner(axis).shape;
  if (habits_.ignored_edges == axis.owner && !a_.shape.is_point() && !b_.shape.is_point()) return false;
  if (habits_.skips_closing_edge && axis.feature + 1 == shape.vertices.size()) return false;
  if (axis.direction == Vector2<T>{0, 0}) return habits_.zero_axis != Habits::ZeroAxis::skipped;

  if (habits_.unrotated_normals || habits_.unscaled_normals) axis.direction = cached_normal(axis);
  if (habits_.rewinds && measure_ring(shape.vertices).area < 0) axis.direction = -axis.direction;
  if (habits_.left_normals) axis.direction = -axis.direction;
  if (habits_.edge_as_axis) axis.direction = left_perp(axis.direction);
  if (habits_.long_axes) axis.direction *= length_of(axis);
  return true;
}

// Takes the true normal back to the body's frame, and forgets a step on the way out again.
template <class T>
Vector2<T> FaultyProbe<T>::cached_normal(const SatAxis<T>& axis) const {
  const Transform& transform = owner(axis).transform;
  const Rotation rotation = Rotation::from_angle(transform.angle);
  Vec2 normal = rotation.undo(Vec2(axis.direction));
  if (habits_.unscaled_normals) normal = unit_or(normal * transform.scale, normal);
  return Vector2<T>(habits_.unrotated_normals ? normal : rotation.apply(normal));
}

template <class T>
T FaultyProbe<T>::length_of(const SatAxis<T>& axis) const {
  return axis.kind == AxisKind::edge_normal ? length(axis.to - axis.from) : 1;
}

template <class T>
void FaultyProbe<T>::spoil_shadow(SatInterval<T>& shadow, const SatShape<T>& shape,
                                  const SatAxis<T>& axis) const {
  if (habits_.scales_radii) {
    shadow.min -= shape.radius * (length_of(axis) - 1);
    shadow.max += shape.radius * (length_of(axis) - 1);
  }
  if (shape.is_point()) return;  // a circle has no loop over vertices to get wrong
  if (habits_.min_from_zero) shadow.min = std::min(shadow.min, -shape.radius);
  if (habits_.max_from_zero) shadow.max = std::max(shadow.max, shape.radius);
}

template <class T>
void FaultyProbe<T>::compare_mixed_ends(SatOverlap<T>& test) const {
  const T forward = end_of_shadow(test.a, habits_.ends[0]) - end_of_shadow(test.b, habits_.ends[1]);
  const T backward = end_of_shadow(test.b, habits_.ends[2]) - end_of_shadow(test.a, habits_.ends[3]);
  bool goes_forward = forward <= backward;
  if (habits_.way_out == Habits::WayOut::longer) goes_forward = !goes_forward;
  if (habits_.way_out >= Habits::WayOut::forward) goes_forward = habits_.way_out == Habits::WayOut::forward;
  test.overlap = goes_forward ? forward : backward;
  test.push = goes_forward ? test.axis.direction : -test.axis.direction;
}

// Looks only for the other shape in front of the edge, trusting the normal to point outward.
template <class T>
void FaultyProbe<T>::compare_one_side(SatOverlap<T>& test) const {
  const bool a_owns = test.axis.owner == Side::a;
  const SatInterval<T>& own = a_owns ? test.a : test.b;
  const SatInterval<T>& other = a_owns ? test.b : test.a;
  const bool reversed = habits_.assumes_clockwise;
  const Vector2<T> outward = reversed ? -test.axis.direction : test.axis.direction;
  const T own_front = reversed ? -own.min : own.max;
  const T front = habits_.one_sided == Habits::OneSided::from_edge ? dot(test.axis.from, outward) : own_front;
  test.overlap = front - (reversed ? -other.max : other.min);
  test.push = a_owns ? outward : -outward;
}

template <class T>
void FaultyProbe<T>::review(SatOverlap<T>& test) {
  spoil_shadow(test.a, a_.shape, test.axis);
  spoil_shadow(test.b, b_.shape, test.axis);
  compare_shadows(test, epsilon_);
  const SatOverlap<T> sound = test;
  compare_mixed_ends(test);
  if (habits_.one_sided != Habits::OneSided::no && test.axis.kind == AxisKind::edge_normal &&
      owner(test.axis).shape.is_polygon())
    compare_one_side(test);
  if (habits_.span != Habits::Span::unused) test.overlap = span_of_shadows(test, habits_.span);
  const T call = test.overlap;
  if (habits_.spoils_only_verdict) test = sound;

  if (test.axis.direction == Vector2<T>{0, 0}) {
    // Both shadows are the one point 0. Whether they overlap depends on < against <=.
    test.overlap = 0;
    test.separates = habits_.zero_axis == Habits::ZeroAxis::separates;
  } else {
    test.separates = call < -epsilon_;
    closest_call_ = std::min(closest_call_, call);
  }
  log_.push_back(test);
}

template <class T>
AxisAnswer FaultyProbe<T>::answer_for(const SatOverlap<T>& test, double tie) const {
  const Vec2 axis = habits_.long_axes ? unit_or(Vec2(test.axis.direction), {}) : Vec2(test.axis.direction);
  const double lean = dot(Vec2(test.push), axis);
  AxisAnswer answer{lean < 0 ? -axis : axis, test.overlap,
                    std::abs(test.a.min + test.a.max - test.b.min - test.b.max) <= tie};

  if (habits_.sign == Habits::Sign::as_axis || habits_.sign == Habits::Sign::as_owner_faces) {
    answer.normal = habits_.sign == Habits::Sign::as_owner_faces && test.axis.owner == Side::b ? -axis : axis;
    answer.sign_is_moot = false;
  } else if (habits_.sign != Habits::Sign::by_overlap) {
    const double ahead = dot(measure_ring(b_.shape.vertices).center(habits_.sign) -
                                 measure_ring(a_.shape.vertices).center(habits_.sign),
                             axis);
    answer.normal = ahead < 0 ? -axis : axis;
    answer.sign_is_moot = std::abs(ahead) <= tie;
  }
  if (habits_.flips_normal) answer.normal = -answer.normal;
  if (habits_.long_normal) answer.normal *= double{length_of(test.axis)};
  if (habits_.rescales_depth && length_of(test.axis) > 0) answer.depth /= length_of(test.axis);

  const bool centers_matter = habits_.same_center == Habits::SameCenter::breaks_all ||
                              (habits_.same_center == Habits::SameCenter::breaks_circles &&
                               a_.shape.is_point() && b_.shape.is_point());
  if (centers_matter && measure_ring(a_.shape.vertices).mean == measure_ring(b_.shape.vertices).mean)
    answer.normal = {};
  return answer;
}

template class FaultyProbe<float>;
template class FaultyProbe<double>;

}  // namespace sat
