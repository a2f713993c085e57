// Small rooms of tiles, in pixels, on a grid that a 32-bit float holds exactly.
#pragma once

#include "core/evidence/move_query.hpp"
#include "core/geometry/shape_class.hpp"
#include "core/support/random.hpp"

namespace sat::moves {

enum class Layout : std::uint8_t {
  open,     // nothing is in the way
  head_on,  // at a wall, from a distance
  wall,
  slide,
  inner_corner,
  outer_corner,
  uneven,  // two tiles, one a little nearer
  corridor,
  thin_wall,
  long_move,
  lone_shape,  // a slope, or any other obstacle that is not a box
  landing,     // the rest have a one-way ledge
  rising,
  from_the_side,
  within_ledge,
};

// Only these can carry A past an obstacle in one step.
constexpr bool is_fast(Layout layout) { return layout == Layout::thin_wall || layout == Layout::long_move; }

struct RoomPlan {
  Layout layout = Layout::open;
  ShapeClass mover = ShapeClass::box;
  ShapeClass obstacle = ShapeClass::box;
  bool whole_room = true;
  bool whole_move = true;
  double rest = 0;        // how far from a surface "flush" is
  double solid_side = 1;  // of a ledge, along y
};

MoveQuery make_room(const RoomPlan& plan, Random& random);

}  // namespace sat::moves
