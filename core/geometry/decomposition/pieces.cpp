#include "core/geometry/decomposition/pieces.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/geometry/decomposition/concave.hpp"
#include "core/geometry/ring.hpp"
#include "core/geometry/vector_text.hpp"

namespace sat {
namespace {

Decomposition one_piece(Ring vertices, double radius = 0) {
  Decomposition result;
  if (!vertices.empty()) result.pieces.push_back(make_convex(std::move(vertices), radius));
  return result;
}

Decomposition chain_links(const Ring& vertices, bool loop) {
  Decomposition result;
  if (vertices.empty()) return result;
  for (std::size_t i = 1; i < vertices.size(); ++i)
    if (vertices[i - 1] != vertices[i]) result.pieces.push_back(make_convex({vertices[i - 1], vertices[i]}));
  if (result.pieces.empty()) return one_piece({vertices[0]});
  if (loop && result.pieces.size() > 1 && vertices.back() != vertices[0])
    result.pieces.push_back(make_convex({vertices.back(), vertices[0]}));
  return result;
}

struct Decomposer {
  Decomposition operator()(const Polygon& polygon) const {
    if (polygon.holes.empty())
      if (std::optional<Ring> convex = as_convex_ring(polygon.vertices)) return one_piece(std::move(*convex));
    Decomposition result = decomposition::decompose_concave(polygon);
    if (result.crossing || !result.pieces.empty()) return result;
    // With no area, all that is left to collide is the outline.
    std::optional<Ring> flat = as_convex_ring(polygon.vertices);
    return flat && flat->size() < 3 ? one_piece(std::move(*flat)) : chain_links(polygon.vertices, true);
  }
  Decomposition operator()(const Circle& circle) const { return one_piece({circle.center}, circle.radius); }
  Decomposition operator()(const Capsule& capsule) const {
    return one_piece(capsule.a == capsule.b ? Ring{capsule.a} : Ring{capsule.a, capsule.b}, capsule.radius);
  }
  Decomposition operator()(const Segment& segment) const { return (*this)(Capsule{segment.a, segment.b, 0}); }
  Decomposition operator()(const Chain& chain) const { return chain_links(chain.vertices, chain.loop); }
};

std::string ring_name(std::size_t ring) {
  return ring == 0 ? "the outline" : fmt::format("hole {}", ring - 1);
}

}  // namespace

std::string describe(const Crossing& crossing) {
  const bool outline_only = crossing.first.ring == 0 && crossing.second.ring == 0;
  const auto name = [outline_only](RingEdge edge) {
    return fmt::format("edge {}{}", edge.edge, outline_only ? "" : " of " + ring_name(edge.ring));
  };
  const std::string first = name(crossing.first);
  const std::string second = name(crossing.second);
  const std::string at = vector_text(crossing.at, 12);
  switch (crossing.kind) {
    case Crossing::Kind::covers_twice:
      return fmt::format("{} and {} go round the same area twice, at {}", first, second, at);
    case Crossing::Kind::opposite_windings:
      return fmt::format("{} and {} go round areas in opposite directions, at {}", first, second, at);
    case Crossing::Kind::hole_outside:
      return fmt::format("{} reaches outside the outline, at {}", ring_name(crossing.first.ring), at);
    case Crossing::Kind::holes_overlap:
      return fmt::format("{} overlaps {}, at {}", ring_name(crossing.first.ring),
                         ring_name(crossing.second.ring), at);
    case Crossing::Kind::edges_cross: break;
  }
  return fmt::format("{} crosses {} at {}", first, second, at);
}

Decomposition decompose(const Shape& shape) { return std::visit(Decomposer{}, shape); }

AreaMoments moments_of_shape(const Shape& shape) {
  const Decomposition parts = decompose(shape);
  if (parts.crossing) return {0, bounds_of(shape).center(), 0};
  return moments_of(parts.pieces);
}

}  // namespace sat
