#include "core/analysis/diagnose/movement/stride.hpp"

#include <algorithm>

namespace sat::diagnose::movement {

bool Stride::touches(const Neighbour& neighbour, const mover::Gap& gap) const {
  const std::optional<Vec2>& side = neighbour.obstacle.one_way;
  return std::abs(gap.distance) <= skin && (!side || dot(*side, gap.normal) > 0.1);
}

const Neighbour* Stride::floor(mover::Gap Neighbour::* when) const {
  const Neighbour* best = nullptr;
  const auto rank = [&](const Neighbour& n) {
    return std::pair(n.obstacle.motion == Vec2{}, rise_of((n.*when).normal));
  };
  for (const Neighbour& neighbour : neighbours)
    if (touches(neighbour, neighbour.*when) && rise_of((neighbour.*when).normal) > 0.3 &&
        (best == nullptr || rank(neighbour) > rank(*best)))
      best = &neighbour;
  return best;
}

const Neighbour* Stride::holder(mover::Gap Neighbour::* when) const {
  const Neighbour* deepest = nullptr;
  for (const Neighbour& neighbour : neighbours)
    if (neighbour.is_wall() &&
        (neighbour.*when).distance < (deepest != nullptr ? (deepest->*when).distance : -skin))
      deepest = &neighbour;
  return deepest;
}

bool Stride::has_company(double distance) const {
  return std::ranges::any_of(neighbours, [&](const Neighbour& n) {
    return !n.is_scenery() && std::min(n.before.distance, n.now.distance) <= distance;
  });
}

bool Stride::on_slant() const {
  return std::ranges::any_of(neighbours, [&](const Neighbour& n) {
    return (touches(n, n.now) && !is_level(n.now.normal)) ||
           (touches(n, n.before) && !is_level(n.before.normal));
  });
}

mover::Surroundings Stride::surroundings(double tolerance) const {
  Aabb reach = mover::reach_of(pieces, from, length(intent.move) + skin);
  reach.include(mover::reach_of(pieces, to(), skin));
  std::vector<mover::Obstacle> obstacles;
  for (const Neighbour& neighbour : neighbours)
    if (neighbour.type != BodyType::dynamic && neighbour.obstacle.piece.bounds().overlaps(reach))
      obstacles.push_back(neighbour.obstacle);
  return {pieces, from, obstacles, tolerance};
}

}  // namespace sat::diagnose::movement
