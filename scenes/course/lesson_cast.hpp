// The subject of a lesson, cast along the learner's arrow: a ray if it is a point, and otherwise a sweep.
#pragma once

#include <array>
#include <optional>

#include "core/dynamics/world.hpp"
#include "core/evidence/claim.hpp"
#include "core/faults/catalogue.hpp"

namespace sat::course {

// The fractions between which a ray lies within a box's range on one axis.
struct Slab {
  double enter = 0;
  double exit = 0;
};

struct LessonCast {
  Vec2 from{};  // the middle of the subject
  Vec2 travel{};
  bool is_ray = false;
  Claim right;
  Claim buggy;                // with the bug, while it is on
  bool center_hits = false;   // a ray from `from`
  Aabb grown;                 // the first body's box, grown by half the subject's
  std::array<Slab, 2> slabs;  // of that, along x and y
};

// None unless the subject has a shape that can collide, and is not the only body.
std::optional<LessonCast> cast_subject(const World& world, BodyId subject, Vec2 travel,
                                       std::optional<Fault> bug);

}  // namespace sat::course
