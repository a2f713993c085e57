// Two shapes and what is said of them: the MTV, a wrong answer beside the right one, contacts, a sweep.
#pragma once

#include "core/evidence/claim.hpp"
#include "core/narrow/pair/sweep.hpp"
#include "render/inspector/figure.hpp"

namespace sat::render {

// In the pair's colours, and lettered: for a picture with no World behind it.
void paint_pair_shape(Figure& figure, const PlacedShape& shape, Side side);
void paint_pair_shapes(Figure& figure, const PlacedShape& a, const PlacedShape& b);

// The arrow, which says which shape it moves; for shapes that are apart, the line of their distance.
void paint_mtv(Figure& figure, const Trace& trace, Side moved = Side::b);
// Whether a concave pair needs another move than the one that ends its deepest contact.
bool way_out_differs(const Trace& trace);
// Paints that move of `shape`, the one on the side `moved`, if so.
void paint_way_out(Figure& figure, const Trace& trace, const PlacedShape& shape, Side moved);
// The shape moved by `move`, as a dashed outline.
void paint_ghost(Figure& figure, const PlacedShape& shape, Vec2 move, Color color);

// A wrong answer beside the right one: both verdicts where they differ, and each answer's arrow and
// ghost. Set Wording::right and Wording::wrong to say whose they are. A claim that is right is not in the
// colour of errors.
void paint_claim(Figure& figure, const PlacedShape& a, const PlacedShape& b, const PairAnswer& right,
                 const Claim& claim, bool claim_is_right = false);
inline Claim claim_from(const PairAnswer& answer) { return {answer.colliding, answer.normal, answer.depth}; }

// Where a fault puts a shape, or what it takes in its place.
void paint_as_tested(Figure& figure, const PlacedShape& shape, Side side);

// Of a concave shape, outlines the convex piece that the trace is about.
void paint_deciding_pieces(Figure& figure, const Trace& trace);

void paint_contact_points(Figure& figure, const PairAnswer& answer);
// The parts of the clipping up to `upto`; of Part::cut, the first `cuts`.
void paint_clipping(Figure& figure, const ClipTrace& clip, walk::Part upto = walk::Part::points,
                    std::size_t cuts = 2);

// The volume that a shape sweeps, its pose at the end, and its pose at `time` if there is one.
void paint_motion(Figure& figure, const PlacedShape& shape, const Motion& motion, Side side,
                  std::optional<double> time);

}  // namespace sat::render
