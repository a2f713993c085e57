#include "core/dynamics/body_pair.hpp"

#include <stdexcept>

#include "core/narrow/pair/piece_tree.hpp"

namespace sat {
namespace {

struct BodyShapes {
  std::vector<std::size_t> indices;
  std::vector<Aabb> boxes;
  std::vector<std::uint64_t> filters;  // a layer above a mask

  explicit BodyShapes(const BodyDef& body) {
    for (std::size_t i = 0; i < body.shapes.size(); ++i) {
      const Aabb box = bounds_of(transformed(body.shapes[i].shape, body.transform()));
      if (box.empty()) continue;
      indices.push_back(i);
      boxes.push_back(box);
      const Filter filter = body.filter_of(body.shapes[i]);
      filters.push_back(std::uint64_t{filter.layer} << 32U | filter.mask);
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
  const auto unpacked = [](std::uint64_t bits) {
    return Filter{static_cast<std::uint32_t>(bits >> 32U), static_cast<std::uint32_t>(bits)};
  };
  const auto may_meet = [&](std::uint64_t p, std::uint64_t q) {
    return !rule || filters_meet(unpacked(p), unpacked(q), *rule);
  };
  const auto apart = [](const Aabb& p, const Aabb& q) { return distance_between_boxes(p, q); };
  const PieceTree other_tree(other.boxes, other.filters);
  PieceTree(own.boxes, own.filters)
      .search(other_tree, apart, may_meet, least, [&](std::size_t i, std::size_t j) {
        const ShapeDef& first = a.shapes[own.indices[i]];
        const ShapeDef& second = b.shapes[other.indices[j]];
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
