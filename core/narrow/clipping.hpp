// SAT and EPA say how deep and which way. Clipping says where.
#pragma once

#include "core/narrow/trace_events.hpp"

namespace sat {

struct ClippedContact {
  // One or two, on the surface of the shape that pokes into the other.
  std::vector<Vec2> points;
  // The middle of the contact, on each surface.
  Vec2 on_a{};
  Vec2 on_b{};
  std::optional<ClipTrace> steps;
};

// For shapes that collide. `normal` is a unit vector from A to B.
ClippedContact clip_contact(ConvexView a, ConvexView b, Vec2 normal, double epsilon);

}  // namespace sat
