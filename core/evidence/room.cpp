#include "core/evidence/room.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "core/geometry/decomposition/pieces.hpp"

namespace sat {
namespace {

std::vector<Convex> room_pieces_of(const Shape& shape, std::optional<std::size_t> obstacle) {
  Decomposition parts = decompose(shape);
  if (!parts.pieces.empty()) return std::move(parts.pieces);
  const std::string name = obstacle ? fmt::format("obstacles[{}]", *obstacle) : "shape A";
  throw std::invalid_argument(parts.crossing
                                  ? name + ": the polygon crosses itself: " + describe(*parts.crossing)
                                  : name + " has no vertices");
}

}  // namespace

Room::Room(const MoveQuery& query) : mover_(room_pieces_of(query.a, std::nullopt)) {
  for (std::uint32_t id = 0; id < query.obstacles.size(); ++id) {
    const MoveObstacle& obstacle = query.obstacles[id];
    const auto one_way = obstacle.one_way ? std::optional(unit_or(*obstacle.one_way, {0, 1})) : std::nullopt;
    for (Convex& piece : room_pieces_of(obstacle.shape, id))
      pieces_.push_back({std::move(piece), id, one_way});
  }
  if (is_within_limits()) return;
  // A slope makes the way longer than the move, and A may first have to get out of something.
  const Aabb reach =
      mover::reach_of(mover_, {}, 2 * (length(query.move) + bounds_of(query.a).longest_side()));
  std::erase_if(pieces_, [&](const Piece& piece) {
    return !PosedConvex{piece.convex.view(), {}}.bounds().overlaps(reach);
  });
  if (!is_within_limits())
    throw std::invalid_argument(
        fmt::format("too much is within reach of the move: the limit is {} pairs of convex pieces, one of A "
                    "and one of an obstacle, with {} vertices in all",
                    most_pairs, most_vertices));
}

bool Room::is_within_limits() const {
  std::size_t vertices = 0;
  for (const Convex& piece : mover_) vertices += piece.vertices.size() * pieces_.size();
  for (const Piece& piece : pieces_) vertices += piece.convex.vertices.size() * mover_.size();
  return mover_.size() * pieces_.size() <= most_pairs && vertices <= most_vertices;
}

mover::Surroundings Room::surroundings(Vec2 start, double tolerance) const {
  std::vector<mover::Obstacle> obstacles;
  obstacles.reserve(pieces_.size());
  for (const Piece& piece : pieces_)
    obstacles.push_back({{piece.convex.view(), {}}, piece.id, piece.one_way});
  return {mover_, {start, {}}, obstacles, tolerance};
}

}  // namespace sat
