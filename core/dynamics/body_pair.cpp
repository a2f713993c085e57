#include "core/dynamics/body_pair.hpp"

#include <stdexcept>

#include "core/narrow/pair/piece_tree.hpp"

namespace sat {
namespace {

struct BodyShapes {
  std::vector<std::size_t> indices;
  std::vector<Aabb> boxes;

  explicit BodyShapes(const BodyDef& body) {
    for (std::size_t i = 0; i < body.shapes.size(); ++i) {
      const Aabb box = bounds_of(transformed(body.shapes[i].shape, body.transform()));
      if (box.empty()) continue;
      indices.push_back(i);
      boxes.push_back(box);
    }
  }
};

// Minus the depth for shapes that collide. None if one of them crosses itself, and so never does.
std::optional<double> gap_between(const ShapePair& pair) {
  try {
    const PairAnswer answer = test_pair(pair.a, pair.b, {.epsilon = 0});
    return answer.distance - answer.depth;
  } catch (const std::invalid_argument&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<ShapePair> deciding_shapes(const BodyDef& a, const BodyDef& b, std::optional<FilterRule> rule) {
  const BodyShapes own(a);
  const BodyShapes other(b);
  if (own.boxes.empty() || other.boxes.empty()) return std::nullopt;

  std::optional<ShapePair> best;
  double least = std::numeric_limits<double>::infinity();
  PieceTree(own.boxes).search_near(PieceTree(other.boxes), least, [&](std::size_t i, std::size_t j) {
    const ShapeDef& first = a.shapes[own.indices[i]];
    const ShapeDef& second = b.shapes[other.indices[j]];
    if (rule && !filters_meet(a.filter_of(first), b.filter_of(second), *rule)) return std::max(least, 0.0);
    ShapePair pair{
        own.indices[i], other.indices[j], {first.shape, a.transform()}, {second.shape, b.transform()}};
    if (const std::optional<double> gap = gap_between(pair); gap && *gap < least) {
      least = *gap;
      best = std::move(pair);
    }
    return std::max(least, 0.0);
  });
  return !best && rule ? deciding_shapes(a, b) : best;
}

}  // namespace sat
