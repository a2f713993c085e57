// The whole test of two shapes of any kind.
#pragma once

#include <vector>

#include "core/geometry/shape.hpp"
#include "core/narrow/narrow_phase.hpp"

namespace sat {

struct PairOverrides;

struct PlacedShape {
  Shape shape;
  Transform transform;
  bool operator==(const PlacedShape&) const = default;
};

struct PairOptions {
  NarrowPhase method = NarrowPhase::sat;
  Precision precision = Precision::full;
  double epsilon = default_epsilon;
  const PairOverrides* overrides = nullptr;  // faults::pair_overrides gives those of a fault
  bool operator==(const PairOptions&) const = default;
};

struct PairAnswer {
  bool colliding = false;
  Vec2 normal{};             // a unit vector from A to B, unless it is overridden
  double depth = 0;          // 0 when touching or apart
  double distance = 0;       // 0 when colliding
  std::vector<Vec2> points;  // of contact, in the world
  bool concave = false;      // normal and depth then describe the deepest contact only
};

// Throws std::invalid_argument, naming the two edges, for a polygon that crosses itself.
PairAnswer test_pair(const PlacedShape& a, const PlacedShape& b, const PairOptions& options = {});

// Whether the pair has a way out that its normal and depth do not tell. An overridden test has none.
bool has_way_out(const PairAnswer& answer, const PairOptions& options);
// The shortest move of B that parts such a pair, given test_pair's answer. None if the outlines are too
// intricate to search.
std::optional<Vec2> way_out_of(const PlacedShape& a, const PlacedShape& b, const PairAnswer& answer,
                               const PairOptions& options = {});

// test_pair's verdict alone. It stops at the first axis that parts the shapes.
bool pair_collides(const PlacedShape& a, const PlacedShape& b, const PairOptions& options = {});

}  // namespace sat
