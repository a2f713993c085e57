// One body's move in one frame, with all that the reviews of movement need to know about it.
#pragma once

#include <array>
#include <unordered_set>

#include "core/analysis/diagnose/frames/frame_geometry.hpp"
#include "core/mover/surroundings.hpp"

namespace sat::diagnose::movement {

// What the game wanted of the body, before collisions.
struct Intent {
  enum class Source : std::uint8_t { move, velocity, poses };

  Vec2 move{};
  // On each axis. Otherwise that part is what the body did a frame ago, and a released key would belie it.
  std::array<bool, 2> certain{};
  Source source = Source::poses;

  bool sure_of(int axis) const { return certain[static_cast<std::size_t>(axis)]; }
};

struct Neighbour {
  PieceRef piece;
  mover::Obstacle obstacle;
  BodyType type = BodyType::fixed;
  mover::Gap before;
  mover::Gap now;

  bool is_scenery() const { return type == BodyType::fixed; }
  bool is_wall() const { return is_scenery() && !obstacle.one_way; }
};

// What the whole recording has shown of a body so far.
struct Character {
  bool whole_pixels = true;  // every step has been a whole number
  bool tumbles = false;      // it turns, so a solver moves it and not a mover
  bool gives_move = false;
  bool is_simulated = false;  // it is dynamic, in an engine that means to stop things
  bool stopped_by_solids = false;
  bool leaves_its_line = false;                    // a lift never does
  double gravity = 0;                              // what a free fall adds to each step; 0 until one is seen
  std::unordered_set<std::uint64_t> acts_one_way;  // the serials of scenery that it has jumped up through
};

struct Stride {
  const FrameGeometry& geometry;
  const Character& character;
  FramePlace place;
  std::uint32_t slot = 0;
  std::vector<Convex> pieces;  // those that are solid
  Pose from;
  Vec2 step{};
  Vec2 step_before{};
  Intent intent;
  Vec2 up{};
  Vec2 extent{};     // of its bounds
  double fine = 0;   // an error that printing and 32-bit floats may cause
  double grain = 0;  // that, and rounding to whole pixels
  double skin = 0;   // a gap or an overlap that a right game may keep
  // The poses may be those at which the engine ran its tests, before it pushed anything out.
  bool unresolved = false;
  std::vector<Neighbour> neighbours;

  Pose to() const { return {from.position + step, from.rotation}; }
  double size() const { return std::max(extent.x, extent.y); }
  double rise_of(Vec2 v) const { return dot(v, up); }
  const RecordedBody& recorded() const { return geometry.frame().bodies[slot]; }
  std::uint64_t serial_of(const Neighbour& neighbour) const {
    return geometry.body(neighbour.piece.slot).serial;
  }
  // Whether a gap is a contact, and one that the obstacle is solid to.
  bool touches(const Neighbour& neighbour, const mover::Gap& gap) const;
  // What it stands on, now or a frame ago. Scenery comes before anything that moves.
  const Neighbour* floor(mover::Gap Neighbour::* when = &Neighbour::now) const;
  // The solid scenery that it is deepest in, by more than the skin.
  const Neighbour* holder(mover::Gap Neighbour::* when = &Neighbour::now) const;
  bool is_clear() const { return holder() == nullptr && holder(&Neighbour::before) == nullptr; }
  // Whether a body that is not scenery is this near. It may push, carry or block in ways that are not known.
  bool has_company(double distance) const;
  // Whether it touches a slope or rounds a corner, where right movers differ most.
  bool on_slant() const;
  // For a mover to be replayed in: the scenery and platforms within the box of the asked move and the step.
  mover::Surroundings surroundings(double tolerance) const;
};

inline bool is_level(Vec2 normal) { return std::abs(normal.x * normal.y) < 0.02; }

}  // namespace sat::diagnose::movement
