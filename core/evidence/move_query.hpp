// A shape that is asked to move among fixed obstacles.
#pragma once

#include <optional>
#include <vector>

#include "core/geometry/shape.hpp"

namespace sat {

struct MoveObstacle {
  Shape shape;
  std::optional<Vec2> one_way;  // toward its solid side
  bool operator==(const MoveObstacle&) const = default;
};

struct MoveQuery {
  Shape a;
  Vec2 move{};
  std::vector<MoveObstacle> obstacles;
  std::optional<Vec2> up;  // against gravity
  bool operator==(const MoveQuery&) const = default;
};

}  // namespace sat
