// Time of impact by conservative advancement: find the axis that parts the shapes now, work out how
// long it is sure to go on parting them, skip that long, and repeat. No step can pass a contact.
//
// The textbook bound, gap over greatest speed, crawls when a shape spins or slides close by. Here
// each vertex has its true speed along the axis, and only its acceleration is bounded. That
// converges as fast as Newton's method, and passes a near miss in a few steps.
#include <vector>

#include "core/narrow/minkowski.hpp"
#include "core/narrow/separation.hpp"

namespace sat {
namespace {

constexpr double forever = std::numeric_limits<double>::infinity();

// A swept core. Positions are measured from A's pivot, so the numbers stay small far from the origin.
struct SweptCore {
  std::vector<Vec2> arms;  // from the pivot to each vertex, at time 0
  double reach = 0;        // the longest arm
  double spin = 0;
  Vec2 start{};
  Vec2 velocity{};
  Vec2 pivot{};  // these two are at the current time
  std::vector<Vec2> vertices;

  void reset(ConvexView shape, const Sweep& sweep, const Sweep& frame) {
    const Pose about_pivot{sweep.start.position - sweep.pivot, sweep.start.rotation};
    arms.clear();
    reach = 0;
    for (const Vec2 vertex : shape.vertices) {
      arms.push_back(about_pivot.apply(vertex));
      reach = std::max(reach, dot(arms.back(), arms.back()));
    }
    reach = std::sqrt(reach);
    spin = reach > 0 ? sweep.rotation : 0;  // a circle that turns about its centre stays as it is
    start = sweep.pivot - frame.pivot;
    velocity = sweep.translation - frame.translation;
    vertices.resize(arms.size());
  }

  void move_to(double time) {
    pivot = start + velocity * time;
    const Pose pose{pivot, spin == 0 ? Rotation{} : Rotation::from_angle(spin * time)};
    for (std::size_t i = 0; i < arms.size(); ++i) vertices[i] = pose.apply(arms[i]);
  }

  double extent(Vec2 axis) const { return dot(vertices[furthest_vertex<double>(vertices, axis)], axis); }
  double extent_at_any_angle(Vec2 axis) const { return spin == 0 ? extent(axis) : dot(pivot, axis) + reach; }
};

// When room + speed * t - acceleration * t^2 / 2 falls to 0.
double time_to_close(double room, double speed, double acceleration) {
  if (room <= 0) return 0;
  if (acceleration == 0) return speed < 0 ? room / -speed : forever;
  const double root = std::sqrt(speed * speed + 2 * acceleration * room);
  return speed > 0 ? (speed + root) / acceleration : 2 * room / (root - speed);
}

// How long every vertex of `other` stays `clearance` beyond `owner`, on an axis that turns with the owner.
double safe_time_on_turning_axis(const SweptCore& owner, const SweptCore& other, Vec2 axis,
                                 double clearance) {
  const Vec2 velocity = other.velocity - owner.velocity;
  const double spin = other.spin - owner.spin;
  const Vec2 apart = other.pivot - owner.pivot;
  const double furthest_apart = std::max(length(apart), length(other.start - owner.start + velocity));
  // Centrifugal, Coriolis, and the other's own turning.
  const double acceleration = owner.spin * owner.spin * furthest_apart +
                              2 * std::abs(owner.spin) * length(velocity) + spin * spin * other.reach;
  const double wall = owner.extent(axis) + clearance;
  double safe = forever;
  for (const Vec2 vertex : other.vertices) {
    const Vec2 motion = velocity + left_perp(vertex - other.pivot) * spin - left_perp(apart) * owner.spin;
    safe = std::min(safe, time_to_close(dot(vertex, axis) - wall, dot(motion, axis), acceleration));
  }
  return safe;
}

// The same for the discs that spinning shapes fill. It skips any number of turns at once.
double safe_time_at_any_angle(const SweptCore& a, const SweptCore& b, Vec2 axis, double clearance) {
  const double room = -b.extent_at_any_angle(-axis) - a.extent_at_any_angle(axis) - clearance;
  return time_to_close(room, dot(b.velocity - a.velocity, axis), 0);
}

}  // namespace

std::optional<double> time_of_impact(ConvexView a, const Sweep& sweep_a, ConvexView b, const Sweep& sweep_b,
                                     double target, double tolerance) {
  thread_local SweptCore first;
  thread_local SweptCore second;
  first.reset(a, sweep_a, sweep_a);
  second.reset(b, sweep_b, sweep_a);
  const double turning = std::abs(first.spin) + std::abs(second.spin);
  const double scale = first.reach * (1 + std::abs(first.spin)) + second.reach * (1 + std::abs(second.spin)) +
                       length(second.start) + length(second.velocity) + a.radius + b.radius;
  tolerance = std::max(tolerance, 32 * std::numeric_limits<double>::epsilon() * scale);
  const double core_target = target + a.radius + b.radius;
  const double clearance = core_target + tolerance / 4;  // short of the target, so rounding cannot overshoot

  // A handful of steps is usual. Should they run out, the time reached is still not too late.
  const auto limit = static_cast<int>(std::min(1e4 * (1 + turning), 2e6));
  double time = 0;
  for (int step = 0; step < limit; ++step) {
    first.move_to(time);
    second.move_to(time);
    const NearestFeature<double> now = run_gjk<double>(first.vertices, second.vertices);
    if (!(now.gap > core_target + tolerance)) break;

    double safe = safe_time_at_any_angle(first, second, now.normal, clearance);
    if (turning > 0)
      safe = std::max({safe, safe_time_on_turning_axis(first, second, now.normal, clearance),
                       safe_time_on_turning_axis(second, first, -now.normal, clearance)});
    if (time == 1 || safe == forever) return std::nullopt;
    if (time + safe == time) break;
    time = std::min(time + safe, 1.0);
  }
  return time;
}

}  // namespace sat
