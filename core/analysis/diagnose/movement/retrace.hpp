// What the window is told of a finding about movement: the move to draw, and where to break.
#pragma once

#include "core/evidence/recorded_frame.hpp"

namespace sat::diagnose::movement {

enum class Kind : std::uint8_t { stuck, pop, snag, stops_short, drift, energy, tunneling };
constexpr Names<7> names_of(Kind) {
  return {"stuck", "pop", "snag", "stops-short", "drift", "energy", "tunneling"};
}

// One move, to be drawn. The moves are all from `from`.
struct Retrace {
  std::vector<Vec2> trail;  // of the body's middle, up to the move
  Pose from;
  Vec2 went{};
  std::optional<Vec2> wanted;    // if the recording says
  std::optional<Vec2> should;    // by a right mover
  std::optional<Vec2> crossing;  // in the world: where it went through something
};

// A move as it looks on the screen: "3 right and 0.5 down".
std::string move_text(Vec2 move, Vec2 up);

// Where a run of frames with one symptom begins.
struct Episode {
  std::uint64_t frame = 0;  // counted from 0
  SlotPair bodies;
  Vec2 at{};
  double distance = 0;  // that the first body went in that frame
  Kind kind = Kind::stuck;
};

}  // namespace sat::diagnose::movement
