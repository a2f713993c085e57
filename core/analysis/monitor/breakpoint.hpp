// Conditions that stop a simulation at the frame where something goes wrong.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/dynamics/body_def.hpp"

namespace sat {
class World;
}

namespace sat::monitor {

enum class BreakKind : std::uint8_t {
  contact_begin,
  contact_end,
  depth,
  normal_flip,
  tunnel,
  jitter,
  speed_jump,
  leave_world,
  stuck,
  pop,
  snag,
  stops_short,
  drift,
  energy,
};
constexpr Names<14> names_of(BreakKind) {
  return {"contact-begin", "contact-end", "depth", "normal-flip", "tunnel",      "jitter", "speed-jump",
          "leave-world",   "stuck",       "pop",   "snag",        "stops-short", "drift",  "energy"};
}

// These are the kinds of diagnose's findings with the same names.
constexpr bool concerns_movement(BreakKind kind) { return kind >= BreakKind::stuck; }

constexpr bool concerns_a_contact(BreakKind kind) { return kind <= BreakKind::normal_flip; }

// What the kind's limit is when none is given; none for a kind that takes no limit. It is a depth,
// a turn in degrees, a gain of speed in one step, or a distance beyond the world's bounds.
std::optional<double> default_limit(BreakKind kind, const Settings& settings);

struct Breakpoint {
  BreakKind kind = BreakKind::contact_begin;
  std::optional<double> limit;
  // None: any body. Otherwise an event must involve one of these; with `between`, no others.
  std::vector<BodyId> bodies;
  bool between = false;
  bool operator==(const Breakpoint&) const = default;
};

// One thing that happened in a frame, before any breakpoint's bodies are considered.
struct BreakEvent {
  BodyId a;
  BodyId b;
  Vec2 at{};
  double value = 0;
  std::optional<Segment> path;  // of A's centre, if it tunnelled
};

// `bodies` must be sorted.
bool concerns(const Breakpoint& breakpoint, const BreakEvent& event);

// One sentence.
std::string describe_event(BreakKind kind, const BreakEvent& event, double limit, const World& world);

struct BreakHit {
  std::uint64_t frame = 0;
  BreakKind kind = BreakKind::contact_begin;
  BodyId a;
  BodyId b;  // names no body if only one is concerned
  Vec2 at{};
  double value = 0;        // what was compared with the limit, or else the size of the event
  std::size_t others = 0;  // how many more of the kind the frame had; this is the greatest
  std::string message;
  std::optional<Segment> path;
};

}  // namespace sat::monitor
