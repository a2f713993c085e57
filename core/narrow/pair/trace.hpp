// What a test of two shapes did, as data. Everything is in world coordinates.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/geometry/decomposition/pieces.hpp"
#include "core/narrow/pair/pair_test.hpp"
#include "core/narrow/trace_events.hpp"

namespace sat {

// The convex piece that stood for one shape in the test. Edge i runs from vertex i to the next.
struct TracedPiece {
  std::vector<Vec2> vertices;  // cleaned and counter-clockwise, but as given under overrides
  double radius = 0;
  // The user's numbers for each vertex and edge. An edge has none where it is a cut inside the shape.
  std::vector<std::optional<std::size_t>> given_vertex;
  std::vector<std::optional<RingEdge>> given_edge;
};

struct PiecePair {
  std::size_t a = 0;
  std::size_t b = 0;
  double gap = 0;  // minus the depth when they overlap
};

struct Trace {
  PairOptions options;
  PairAnswer answer;                 // exactly test_pair's
  std::optional<Vec2> way_out;       // way_out_of's, if has_way_out
  double epsilon = default_epsilon;  // the one that was used: overrides can widen the options'

  std::vector<Convex> pieces_a;
  std::vector<Convex> pieces_b;
  std::vector<PiecePair> tested;  // the pairs of pieces that their boxes did not rule out
  PiecePair deciding;             // the deepest or nearest of those

  // The deciding pair by both methods, whatever the options ask for. Only SAT shows overrides. Where
  // the shortest way out of a concave shape's piece is through a cut, the answer takes another.
  TracedPiece a;
  TracedPiece b;
  SatTrace sat;
  GjkTrace gjk;

  const TracedPiece& piece(Side side) const { return side == Side::a ? a : b; }
};

// Throws as test_pair does.
Trace trace_pair(const PlacedShape& a, const PlacedShape& b, const PairOptions& options = {});

// The shadows of the trace's deciding pieces on an axis of the caller's choice.
AxisTest test_axis(const Trace& trace, Vec2 unit_axis);

Shadow shadow_of(const TracedPiece& piece, Vec2 unit_axis);

}  // namespace sat
