// What a mover is asked, and what it answers. The answer is its own trace: each leg of the way, and what
// ended it.
#pragma once

#include <functional>

#include "core/mover/surroundings.hpp"
#include "core/support/names.hpp"

namespace sat::mover {

struct Request {
  Vec2 move{};
  // A unit vector against gravity. Without one every surface is a wall, as in a game seen from above.
  std::optional<Vec2> up;
  double floor_cosine = 0.64;  // of the steepest slope that is a floor: a little over 50 degrees
  double snap = 0;             // it follows a floor that drops by up to this much
  double step_height = 0;      // and climbs a ledge up to this high

  bool is_floor(Vec2 normal) const { return up && dot(normal, *up) >= floor_cosine; }
  bool is_ceiling(Vec2 normal) const { return up && -dot(normal, *up) >= floor_cosine; }
};

// For Request::floor_cosine. A slope of exactly the limit is still a floor, however its normal was rounded.
inline double floor_cosine_of(double slope_limit) { return Rotation::from_angle(slope_limit).cos - 1e-6; }

struct Leg {
  enum class Kind : std::uint8_t {
    carry,   // with the platform that it stood on
    push,    // by a platform that ran into it
    escape,  // out of what it overlaps
    sweep,   // as asked
    slide,   // what is left of the move, along a surface
    step,    // up a ledge, across and down
    snap,    // down to the floor
    jump,    // to a position, with no sweep. Only a faulty mover does this
    undo,
  };

  Kind kind = Kind::sweep;
  Vec2 from{};
  Vec2 travel{};           // that it tried
  std::optional<Hit> hit;  // that cut it short

  Vec2 to() const { return from + travel * (hit ? hit->time : 1.0); }
};
constexpr Names<9> names_of(Leg::Kind) {
  return {"carry", "push", "escape", "sweep", "slide", "step", "snap", "jump", "undo"};
}

struct Result {
  Vec2 moved{};
  std::optional<Hit> floor;    // that it stands on
  std::optional<Hit> wall;     // that it is pressed against
  std::optional<Hit> ceiling;  // likewise
  bool crushed = false;        // it overlaps something, and has no way out
  std::vector<Leg> legs;

  void go(const Leg& leg) {
    legs.push_back(leg);
    moved = leg.to();
  }
  // Goes as far as it can. Returns what stopped it.
  std::optional<Hit> sweep(const Surroundings& around, Leg::Kind kind, Vec2 travel) {
    if (travel == Vec2{}) return std::nullopt;
    go({kind, moved, travel, around.cast(moved, travel)});
    return legs.back().hit;
  }
};

using Mover = std::function<Result(const Surroundings&, const Request&)>;

}  // namespace sat::mover
