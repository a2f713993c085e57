#include "core/analysis/moves/simpler_moves.hpp"

#include "core/analysis/moves/trial.hpp"
#include "core/geometry/shape_parts.hpp"
#include "core/support/function_ref.hpp"

namespace sat::moves {
namespace {

Vec2 rounded_point(Vec2 v) { return Vec2{std::round(v.x), std::round(v.y)} + 0.0; }

MoveQuery with_points(MoveQuery query, FunctionRef<Vec2(Vec2)> change) {
  for (Vec2* point : points_of(query.a)) *point = change(*point);
  for (MoveObstacle& obstacle : query.obstacles)
    for (Vec2* point : points_of(obstacle.shape)) *point = change(*point);
  return query;
}

}  // namespace

std::vector<MoveQuery> simpler_moves(const MoveQuery& query) {
  std::vector<MoveQuery> simpler;
  const auto offer = [&](MoveQuery changed) {
    if (changed != query) simpler.push_back(std::move(changed));
  };
  for (std::size_t i = 0; i < query.obstacles.size(); ++i) {
    MoveQuery fewer = query;
    fewer.obstacles.erase(fewer.obstacles.begin() + static_cast<std::ptrdiff_t>(i));
    offer(std::move(fewer));
  }
  offer(without_seams(query));
  for (const Vec2 move : {Vec2{query.move.x, 0}, Vec2{0, query.move.y}, rounded_point(query.move)})
    offer({query.a, move, query.obstacles});
  offer(with_points(query, [](Vec2 point) { return rounded_point(point); }));
  const Vec2 corner = bounds_of(query.a).min;
  const Vec2 whole{std::floor(corner.x), std::floor(corner.y)};
  offer(with_points(query, [&](Vec2 point) { return point - whole; }));
  return simpler;
}

}  // namespace sat::moves
