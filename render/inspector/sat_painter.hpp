// The separating axis test as a picture. None of these draws the shapes: see paint_pair_shapes.
//
//   Figure figure{list};
//   paint_pair_shapes(figure, a, b);
//   paint_inspection(figure, a, b, trace_pair(a, b));
#pragma once

#include "render/inspector/figure.hpp"

namespace sat::render {

// The inspector's usual picture: the deciding axis, the MTV and the ghost.
void paint_inspection(Figure& figure, const PlacedShape& a, const PlacedShape& b, const Trace& trace);

// The axis-by-axis walk, for an animation: a frame for each axis that the test tries, then one for the
// result. Each frame has a caption.
std::size_t walk_frame_count(const Trace& trace);
void paint_walk_frame(Figure& figure, const PlacedShape& a, const PlacedShape& b, const Trace& trace,
                      std::size_t frame);

// One axis beside the pair: the edge that gave it, both shadows with their guide lines, and the overlap
// or gap. Only the parts up to `upto` are drawn.
void paint_axis(Figure& figure, const Trace& trace, std::size_t index, walk::Part upto = walk::Part::overlap);
// The same for an axis of the user's choice.
void paint_free_axis(Figure& figure, const Trace& trace, Vec2 unit_axis);
// Every direction, small, in a ring round the pair; and the lit axis, or else the winner, in full.
void paint_all_axes(Figure& figure, const Trace& trace);
// Lets the pointer find each axis by its edge.
void mark_edges(Figure& figure, const Trace& trace);

// The handle by which a free axis is swung round `center`.
struct Dial {
  Vec2 center{};
  double radius = 0;

  Vec2 handle(Vec2 unit_axis) const { return center + unit_axis * radius; }
  double angle_at(Vec2 point) const { return std::atan2(point.y - center.y, point.x - center.x); }
};
Dial dial_of(const Trace& trace, const Camera& camera);
void paint_dial(Figure& figure, const Dial& dial, Vec2 unit_axis);

}  // namespace sat::render
