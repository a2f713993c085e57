// Two placed shapes, made ready for testing: cut into convex pieces, and moved to a shared frame.
#pragma once

#include "core/geometry/decomposition/pieces.hpp"
#include "core/narrow/pair/pair_overrides.hpp"
#include "core/narrow/pair/pair_test.hpp"
#include "core/narrow/sat.hpp"

namespace sat {

struct PreparedShape {
  Shape outline;  // as given, but in the frame
  std::vector<Convex> pieces;
  Transform transform;
  Aabb bounds;
  // What a hand-written test takes in place of the pieces. Neither has vertices until add_stand_ins().
  Convex as_given;  // a polygon's outline, with whatever winding, repeats and dents it has
  Convex hull;      // of a concave shape

  bool concave() const { return pieces.size() > 1; }
  void add_stand_ins();
  std::span<const Convex> hand_written_pieces(PairOverrides::Concave way) const;
};

// The frame's axes are the world's, and `origin` is its origin. Throws as test_pair does.
PreparedShape prepare_shape(const PlacedShape& shape, Side side, Vec2 origin);

// The middle of the smaller shape. Measured from there, a pair keeps its digits wherever it is.
Vec2 origin_for(const PlacedShape& a, const PlacedShape& b);

// The longest side of the smaller box; of the other, if that is a point.
double smaller_size(const Aabb& a, const Aabb& b);

struct PieceAnswer {
  bool colliding = false;
  double gap = 0;  // minus the depth when they overlap
  Vec2 normal{};
};

class PreparedPair {
 public:
  PreparedPair(const PlacedShape& first, const PlacedShape& second, const PairOptions& options);

  std::span<const Convex> pieces_a() const {
    return overrides ? a.hand_written_pieces(overrides->concave) : a.pieces;
  }
  std::span<const Convex> pieces_b() const {
    return overrides ? b.hand_written_pieces(overrides->concave) : b.pieces;
  }
  // Whether a concave shape is tested whole, and not by its pieces.
  bool takes_concave_whole() const {
    return overrides && overrides->concave != PairOverrides::Concave::by_pieces;
  }

  // By the method, the precision and the overrides of the options.
  PieceAnswer test(std::size_t piece_a, std::size_t piece_b, SatGoal goal) const;
  // In the frame, not in the world.
  SatTrace trace_sat(std::size_t piece_a, std::size_t piece_b) const;
  GjkTrace trace_gjk(std::size_t piece_a, std::size_t piece_b) const;
  // The same piece as ConvexView wants it, even where the test takes the outline as given.
  const Convex& clean_piece(Side side, std::size_t piece) const;

  const PairOverrides* overrides = nullptr;  // only if they ask for a hand-written test
  bool single = false;
  NarrowPhase method = NarrowPhase::sat;
  double epsilon = 0;
  Vec2 origin{};
  PreparedShape a;
  PreparedShape b;
};

}  // namespace sat
