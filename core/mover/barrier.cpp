#include "core/mover/barrier.hpp"

#include <algorithm>
#include <tuple>

namespace sat::mover {
namespace {

// A travel whose slope against a surface is less than this runs along it. Projection leaves about 1e-16.
constexpr double parallel = 1e-12;

// The piece's vertices about `origin`, times `sign`, from the lowest.
std::vector<Vec2> outline_about(const PosedConvex& piece, Vec2 origin, double sign) {
  std::vector<Vec2> outline;
  outline.reserve(piece.shape.vertices.size());
  for (const Vec2 vertex : piece.shape.vertices)
    outline.push_back((piece.pose.rotation.apply(vertex) + (piece.pose.position - origin)) * sign);
  std::ranges::rotate(outline,
                      std::ranges::min_element(outline, {}, [](Vec2 v) { return std::pair(v.y, v.x); }));
  return outline;
}

// The edges of a Minkowski sum are those of both outlines, in order of their direction.
std::vector<Vec2> minkowski_sum(const std::vector<Vec2>& a, const std::vector<Vec2>& b) {
  const auto edges = [](const std::vector<Vec2>& ring) { return ring.size() > 1 ? ring.size() : 0; };
  const auto edge = [](const std::vector<Vec2>& ring, std::size_t i) {
    return ring[(i + 1) % ring.size()] - ring[i];
  };
  const auto descends = [](Vec2 v) { return v.y < 0 || (v.y == 0 && v.x < 0); };
  std::vector<Vec2> sum;
  sum.reserve(a.size() + b.size());
  std::size_t i = 0;
  std::size_t j = 0;
  do {
    const Vec2 vertex = a[i % a.size()] + b[j % b.size()];
    if (sum.empty() || (vertex != sum.back() && vertex != sum.front())) sum.push_back(vertex);
    double lead = i < edges(a) ? 1 : -1;  // positive if A's edge comes first
    if (i < edges(a) && j < edges(b)) {
      const Vec2 first = edge(a, i);
      const Vec2 second = edge(b, j);
      lead = descends(first) == descends(second) ? cross(first, second) : descends(second) ? 1 : -1;
    }
    i += lead >= 0 ? 1 : 0;
    j += lead <= 0 ? 1 : 0;
  } while (i < edges(a) || j < edges(b));
  return sum;
}

}  // namespace

Barrier::Barrier(const PosedConvex& mover, const Obstacle& obstacle, double tolerance)
    : id(obstacle.id),
      one_way(obstacle.one_way),
      motion(obstacle.motion),
      vertices_(minkowski_sum(outline_about(obstacle.piece, mover.pose.position, 1),
                              outline_about(mover, mover.pose.position, -1))),
      radius_(mover.shape.radius + obstacle.piece.shape.radius),
      tolerance_(tolerance) {
  double twice_area = 0;
  for (std::size_t i = 0; i < vertices_.size(); ++i) {
    const Vec2 edge = vertices_[(i + 1) % vertices_.size()] - vertices_[i];
    if (vertices_.size() > 1) normals_.push_back(right_perp(edge) / length(edge));
    twice_area += cross(vertices_[i] - vertices_[0], edge);
    bounds_.include(vertices_[i]);
  }
  // With no thickness there would be no overlap to exceed the tolerance, and a point would cross a segment.
  if (radius_ > 0 || twice_area <= 8 * tolerance * bounds_.longest_side())
    radius_ = std::max(radius_, 2 * tolerance);
  bounds_ = bounds_.grown(radius_);
  if (one_way)
    ledge_ = make_convex(outline_about(obstacle.piece, mover.pose.position, 1), obstacle.piece.shape.radius);
}

Gap Barrier::gap_at(Vec2 position) const {
  Gap face{-HUGE_VAL, {0, 1}};
  for (std::size_t i = 0; i < normals_.size(); ++i)
    if (const double out = dot(position - vertices_[i], normals_[i]); out > face.distance)
      face = {out, normals_[i]};
  if (vertices_.size() > 2 && face.distance <= 0) return {face.distance - radius_, face.normal};

  Vec2 away{HUGE_VAL};
  for (std::size_t i = 0; i < vertices_.size(); ++i) {
    const Vec2 arm =
        position - nearest_on_segment(position, vertices_[i], vertices_[(i + 1) % vertices_.size()]);
    if (dot(arm, arm) < dot(away, away)) away = arm;
  }
  // Beside a face its normal is exact, where the direction of a very short arm is mostly rounding.
  const double distance = length(away);
  const bool by_face = distance - face.distance <= parallel * (distance + bounds_.longest_side());
  return {distance - radius_, by_face ? face.normal : unit_or(away, face.normal)};
}

// Clips the ray by the plane of each face, moved in by `inset`.
std::optional<Approach> Barrier::enter_polygon(Vec2 from, Vec2 travel, double inset) const {
  Approach entry{0, -HUGE_VAL};
  double leaves = HUGE_VAL;
  const double least_speed = parallel * length(travel);
  for (std::size_t i = 0; i < normals_.size(); ++i) {
    const double out = dot(from - vertices_[i], normals_[i]);
    const double closing = -dot(travel, normals_[i]);
    if (closing > least_speed) {
      entry.time = std::max(entry.time, out / closing);
      if ((out + inset) / closing > entry.too_deep)
        entry = {entry.time, (out + inset) / closing, normals_[i]};
    } else if (closing < -least_speed) {
      leaves = std::min(leaves, (out + inset) / closing);
    } else if (out + inset >= 0) {
      return std::nullopt;
    }
  }
  if (entry.too_deep >= leaves || leaves <= 0) return std::nullopt;
  return entry;
}

// The first time at which the ray comes within `radius` of the core: on a face, or on a corner's circle.
std::optional<double> Barrier::enter_rounded(Vec2 from, Vec2 travel, double radius) const {
  const double speed = length(travel);
  const Vec2 heading = travel / speed;
  double nearest = HUGE_VAL;
  for (std::size_t i = 0; i < vertices_.size(); ++i) {
    const Vec2 arm = vertices_[i] - from;
    const double aside = std::abs(cross(heading, arm));
    if (aside < radius && dot(arm, heading) > 0)
      nearest = std::min(nearest, dot(arm, heading) - std::sqrt((radius - aside) * (radius + aside)));
    if (normals_.empty()) continue;
    const double closing = -dot(heading, normals_[i]);
    const double out = -dot(arm, normals_[i]);
    if (closing <= parallel || out < 0) continue;
    const double distance = (out - radius) / closing;
    const Vec2 edge = vertices_[(i + 1) % vertices_.size()] - vertices_[i];
    const double along = dot(heading * distance - arm, edge);
    if (along >= 0 && along <= dot(edge, edge) && distance > -radius) nearest = std::min(nearest, distance);
  }
  if (nearest == HUGE_VAL) return std::nullopt;
  return std::max(nearest, 0.0) / speed;
}

std::optional<Approach> Barrier::entry(Vec2 from, Vec2 travel) const {
  Aabb path{from, from};
  path.include(from + travel);
  if (travel == Vec2{} || !path.overlaps(bounds_)) return std::nullopt;
  const Gap start = gap_at(from);
  const bool deepens = dot(travel, start.normal) < -parallel * length(travel);
  if (start.distance < -tolerance_)
    return deepens ? std::optional(Approach{0, 0, start.normal}) : std::nullopt;

  std::optional<Approach> found;
  if (radius_ == 0) {
    found = enter_polygon(from, travel, tolerance_);
  } else if (const auto too_deep =
                 deepens ? enter_rounded(from, travel, radius_ - tolerance_) : std::nullopt) {
    const double time = start.distance <= 0 ? 0 : enter_rounded(from, travel, radius_).value_or(*too_deep);
    found = Approach{time, *too_deep, gap_at(from + travel * time).normal};
  }
  return found && found->time <= 1 ? found : std::nullopt;
}

double Barrier::exit_distance(Vec2 from, Vec2 direction) const {
  // The way out is the way in of a ray that comes back from beyond.
  const double beyond = length(bounds_.center() - from) + length(bounds_.size());
  const Vec2 back = -direction * beyond;
  if (radius_ > 0) return beyond * std::max(0.0, 1 - enter_rounded(from - back, back, radius_).value_or(1));
  if (!enter_polygon(from, direction, 0)) return 0;
  double distance = beyond;
  for (std::size_t i = 0; i < normals_.size(); ++i)
    if (const double leaving = dot(direction, normals_[i]); leaving > parallel)
      distance = std::min(distance, dot(vertices_[i] - from, normals_[i]) / leaving);
  return std::max(distance, 0.0);
}

void Barrier::add_touching_normals(Vec2 position, std::vector<Vec2>& normals) const {
  if (!bounds_.grown(tolerance_).contains(position)) return;
  const Gap gap = gap_at(position);
  if (gap.distance > tolerance_) return;
  normals.push_back(gap.normal);
  if (radius_ > 0) return;
  for (std::size_t i = 0; i < normals_.size(); ++i)
    if (normals_[i] != gap.normal && dot(position - vertices_[i], normals_[i]) >= -tolerance_)
      normals.push_back(normals_[i]);
}

}  // namespace sat::mover
