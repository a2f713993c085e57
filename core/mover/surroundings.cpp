#include "core/mover/surroundings.hpp"

#include <algorithm>

#include "core/narrow/one_way.hpp"

namespace sat::mover {

Aabb reach_of(std::span<const Convex> mover, const Pose& pose, double distance) {
  Aabb bounds;
  for (const Convex& piece : mover) bounds.include(PosedConvex{piece.view(), pose}.bounds());
  return bounds.grown(distance);
}

Surroundings::Surroundings(std::span<const Convex> mover, const Pose& pose,
                           std::span<const Obstacle> obstacles, double tolerance) {
  const Aabb own = reach_of(mover, pose, 0);
  Aabb all = own;
  for (const Obstacle& obstacle : obstacles) all.include(obstacle.piece.bounds());
  mover_size_ = own.size();
  // Some dozens of roundings of the largest coordinate.
  tolerance_ = std::max({tolerance, 1e-9 * own.longest_side(), 1e-14 * (length(all.min) + length(all.max))});
  barriers_.reserve(mover.size() * obstacles.size());
  for (std::size_t i = 0; i < obstacles.size(); ++i)
    for (const Convex& piece : mover)
      barriers_.emplace_back(PosedConvex{piece.view(), pose}, obstacles[i], tolerance_).place = i;
}

bool Surroundings::stops(const Barrier& barrier, Vec2 from, Vec2 normal, Vec2 travel) const {
  if (!barrier.one_way) return true;
  const auto is_passing = [&](const Barrier& b, Vec2 at) { return b.gap_at(at).distance < -2 * tolerance_; };
  if (!is_solid_side(barrier.ledge(), *barrier.one_way, normal)) return false;
  const std::optional<Vec2> corner = corner_with_normal(barrier.ledge(), normal);
  return std::ranges::none_of(barriers_, [&](const Barrier& other) {
    // All of the mover's pieces must be clear, or it would hang by its head.
    if (other.place == barrier.place) return is_passing(other, from);
    return corner && other.one_way && is_passing(other, from + travel) &&
           is_within(other.ledge(), *corner, 2 * tolerance_);
  });
}

std::optional<Vec2> Surroundings::stopping_normal(const Barrier& barrier, Vec2 from, Vec2 travel,
                                                  const Approach& entry) const {
  const Vec2 gone = travel * entry.time;
  if (stops(barrier, from, entry.normal, gone)) return entry.normal;
  // A pointed foot that comes down exactly on a seam enters both ledges by their ends, and touches their
  // tops.
  std::vector<Vec2> normals;
  barrier.add_touching_normals(from + gone, normals);
  for (const Vec2 normal : normals)
    if (dot(normal, travel) < -1e-9 * length(travel) && stops(barrier, from, normal, gone)) return normal;
  return std::nullopt;
}

std::optional<Hit> Surroundings::cast(Vec2 from, Vec2 travel) const {
  // At a seam the floor and the buried side of the next tile are touched at the same time. The floor is the
  // first to be overlapped too deeply, so that decides.
  std::optional<Hit> first;
  double soonest = HUGE_VAL;
  for (std::size_t i = 0; i < barriers_.size(); ++i) {
    const auto entry = barriers_[i].entry(from, travel);
    if (!entry || entry->too_deep >= soonest) continue;
    const std::optional<Vec2> normal = stopping_normal(barriers_[i], from, travel, *entry);
    if (!normal) continue;
    soonest = entry->too_deep;
    first = Hit{entry->time, *normal, barriers_[i].id, i};
  }
  return first;
}

bool Surroundings::inside(Vec2 position) const {
  return std::ranges::any_of(barriers_, [&](const Barrier& b) { return !b.one_way && b.holds(position); });
}

std::optional<Vec2> Surroundings::way_out(Vec2 from, bool through_others) const {
  const auto holder = [&](Vec2 position) {
    return std::ranges::find_if(barriers_, [&](const Barrier& b) { return !b.one_way && b.holds(position); });
  };
  const Surroundings others = without([&](const Barrier& b) { return b.one_way || b.holds(from); });
  std::optional<Vec2> best;
  const auto consider = [&](Vec2 way) {
    if (best && length(way) >= length(*best)) return;
    if (inside(from + way)) return;
    const auto crossed = through_others ? std::nullopt : others.cast(from, way);
    if (!crossed || (1 - crossed->time) * length(way) <= tolerance_) best = way;
  };

  // Pushing out of each obstacle in turn finds the way out of a corner, but goes round in circles in a wall
  // of tiles. So straight lines are tried too.
  constexpr int most_pushes = 32;
  Vec2 pushed = from;
  for (int push = 0; push < most_pushes; ++push) {
    const auto barrier = holder(pushed);
    if (barrier == barriers_.end()) break;
    const Gap gap = barrier->gap_at(pushed);
    pushed -= gap.normal * gap.distance;
  }
  consider(pushed - from);

  std::vector<Vec2> directions{{0, 1}, {0, -1}, {1, 0}, {-1, 0}};
  for (const Barrier& barrier : barriers_)
    if (!barrier.one_way && barrier.holds(from)) directions.push_back(barrier.gap_at(from).normal);
  for (const Vec2 direction : directions) {
    double distance = 0;
    for (std::size_t left = 0; left < barriers_.size(); ++left) {
      const auto barrier = holder(from + direction * distance);
      if (barrier == barriers_.end()) break;
      distance += barrier->exit_distance(from + direction * distance, direction);
    }
    consider(direction * distance);
  }
  return best;
}

}  // namespace sat::mover
