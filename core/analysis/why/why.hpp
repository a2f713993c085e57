// Why two bodies collide or do not: the first stage of the step that decided, and its evidence.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/dynamics/world.hpp"

namespace sat::why {

// In the order in which they are decided.
enum class Reason : std::uint8_t {
  no_shape,  // none that is valid
  both_static,
  asleep,
  filtered,
  sensor,
  no_shared_cell,
  boxes_apart,
  one_way,
  separating_axis,
  within_epsilon,
  buried_edge,
  colliding,
  missed,  // they overlap, and the step has no contact: a fault is switched on
};
constexpr Names<13> names_of(Reason) {
  return {"no-shape",       "both-static", "asleep",  "layer-mask",      "sensor",
          "no-shared-cell", "boxes-apart", "one-way", "separating-axis", "within-epsilon",
          "buried-edge",    "colliding",   "missed"};
}

struct Why {
  Reason reason = Reason::colliding;
  bool contact = false;  // whether the step has a contact within EPSILON for them

  // The shapes that it is about, by their place in each body's definition: the deepest or nearest
  // of the pairs that got furthest.
  std::uint32_t shape_a = 0;
  std::uint32_t shape_b = 0;
  // Their true relation, whatever the step made of it.
  double gap = 0;  // minus the depth when they overlap
  Vec2 normal{};   // from A to B

  std::string sentence;
  std::vector<std::string> evidence;  // short lines
};

// The world's contacts must be detected. Bodies are called A and B.
Why ask(const World& world, BodyId a, BodyId b);

// Such as `body 3 "crate"`.
std::string body_label(const World& world, BodyId id);

}  // namespace sat::why
