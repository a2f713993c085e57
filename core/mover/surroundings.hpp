// The obstacles within a mover's reach, and the questions that it can ask of them. Every position is an
// offset from where the mover starts.
#pragma once

#include <span>

#include "core/mover/barrier.hpp"

namespace sat::mover {

struct Hit {
  double time = 0;  // a share of the travel
  Vec2 normal{};    // out of the obstacle
  std::uint32_t id = 0;
  std::size_t barrier = 0;  // its place in Surroundings::barriers
};

class Surroundings {
 public:
  // An overlap up to `tolerance` counts as touching, so a seam that fine cannot snag. It is raised to cover
  // rounding.
  Surroundings(std::span<const Convex> mover, const Pose& pose, std::span<const Obstacle> obstacles,
               double tolerance = 0);

  // The first thing that stops the travel. Sliding along a surface, or leaving one, is no hit.
  std::optional<Hit> cast(Vec2 from, Vec2 travel) const;
  // One-way obstacles never hold it.
  bool inside(Vec2 position) const;
  // Whether the barrier would stop a mover from `from` that met it with this normal, after a travel.
  bool stops(const Barrier& barrier, Vec2 from, Vec2 normal, Vec2 travel = {}) const;
  // The normal with which the barrier stops a travel that enters it, if it does.
  std::optional<Vec2> stopping_normal(const Barrier& barrier, Vec2 from, Vec2 travel,
                                      const Approach& entry) const;
  // The shortest move to a clear position, or none if there is no way. With `through_others` it may cross
  // obstacles that do not hold it, as it must from the middle of a block of tiles.
  std::optional<Vec2> way_out(Vec2 from, bool through_others) const;

  template <class Predicate>
  Surroundings without(Predicate dropped) const {
    Surroundings rest = *this;
    std::erase_if(rest.barriers_, dropped);
    return rest;
  }

  // For each obstacle in the order given, one for each of the mover's pieces.
  std::span<const Barrier> barriers() const { return barriers_; }
  double tolerance() const { return tolerance_; }
  Vec2 mover_size() const { return mover_size_; }

 private:
  std::vector<Barrier> barriers_;
  double tolerance_;
  Vec2 mover_size_{};
};

// A box that holds whatever the mover can meet, if it and the obstacles move no further than `distance`.
Aabb reach_of(std::span<const Convex> mover, const Pose& pose, double distance);

}  // namespace sat::mover
