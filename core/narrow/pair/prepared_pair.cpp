#include "core/narrow/pair/prepared_pair.hpp"

#include <stdexcept>

#include "core/geometry/ring.hpp"
#include "core/geometry/shape_parts.hpp"

namespace sat {
namespace {

// Rounds as a game's 32-bit world coordinates would.
void round_to_single(PreparedShape& shape) {
  for (Convex& piece : shape.pieces) {
    for (Vec2& vertex : piece.vertices) vertex = Vec2(Vec2f(vertex));
    piece = make_convex(std::move(piece.vertices), static_cast<float>(piece.radius));
  }
}

}  // namespace

PreparedShape prepare_shape(const PlacedShape& shape, Side side, Vec2 origin) {
  // Cut first and place afterwards: the rounding of a rotation could make touching edges cross.
  const Shape scaled = transformed(shape.shape, {{}, 0, shape.transform.scale});
  Decomposition parts = decompose(scaled);
  const std::string name = "shape " + std::string(name_of(side));
  if (parts.crossing)
    throw std::invalid_argument(name + ": the polygon crosses itself: " + describe(*parts.crossing));
  if (parts.pieces.empty()) throw std::invalid_argument(name + " has no vertices");

  const Transform placement{shape.transform.position - origin, shape.transform.angle, {1, 1}};
  const Pose pose = placement.pose();
  PreparedShape prepared{transformed(scaled, placement), std::move(parts.pieces), shape.transform};
  prepared.bounds = bounds_of(prepared.outline);
  for (Convex& piece : prepared.pieces) {
    for (Vec2& vertex : piece.vertices) vertex = pose.apply(vertex);
    for (Vec2& normal : piece.normals) normal = pose.rotation.apply(normal);
  }
  return prepared;
}

void PreparedShape::add_stand_ins() {
  if (concave()) hull = make_convex(convex_hull(*rings_of(outline).at(0)));
  const Polygon* polygon = filled_outline(outline);
  if (polygon == nullptr || (!concave() && pieces[0].vertices.size() < 3)) return;
  const Ring& ring = polygon->vertices;
  as_given = {ring, {}, 0};
  for (std::size_t i = 0; i < ring.size(); ++i)
    as_given.normals.push_back(unit_or(right_perp(ring[(i + 1) % ring.size()] - ring[i]), {}));
}

std::span<const Convex> PreparedShape::hand_written_pieces(PairOverrides::Concave way) const {
  if (concave() && way == PairOverrides::Concave::by_pieces) return pieces;
  if (concave() && (way == PairOverrides::Concave::by_hull || as_given.vertices.empty())) return {&hull, 1};
  if (as_given.vertices.empty()) return pieces;
  return {&as_given, 1};
}

Vec2 origin_for(const PlacedShape& a, const PlacedShape& b) {
  const auto size_of = [](const PlacedShape& shape, const Aabb& box) {
    return length(box.size() * shape.transform.scale);
  };
  const Aabb box_a = bounds_of(a.shape);
  const Aabb box_b = bounds_of(b.shape);
  if (box_a.empty() || box_b.empty()) return {};
  const bool a_is_smaller = size_of(a, box_a) <= size_of(b, box_b);
  const Transform& transform = a_is_smaller ? a.transform : b.transform;
  const Aabb& box = a_is_smaller ? box_a : box_b;
  const Vec2 middle = transform.pose().apply(box.center() * transform.scale);
  // A pair near the origin stays where it is, so that round numbers stay round.
  return length(middle) <= 4 * size_of(a_is_smaller ? a : b, box) ? Vec2{} : middle;
}

double smaller_size(const Aabb& a, const Aabb& b) {
  const double size = std::min(a.longest_side(), b.longest_side());
  return size > 0 ? size : std::max(a.longest_side(), b.longest_side());
}

PreparedPair::PreparedPair(const PlacedShape& first, const PlacedShape& second, const PairOptions& options)
    : overrides(options.overrides && options.overrides->hand_written ? options.overrides : nullptr),
      single(options.precision == Precision::single ||
             (options.overrides && options.overrides->precision == Precision::single)),
      method(overrides ? NarrowPhase::sat : options.method),
      origin(overrides || single ? Vec2{} : origin_for(first, second)) {
  const auto prepare = [this](const PlacedShape& one, const PlacedShape& other) {
    a = prepare_shape(one, Side::a, origin);
    b = prepare_shape(other, Side::b, origin);
  };
  if (overrides && overrides->place) {
    PlacedShape one = first;
    PlacedShape other = second;
    overrides->place(one, other);
    prepare(one, other);
  } else {
    prepare(first, second);
  }
  epsilon = options.epsilon + (overrides ? overrides->extra_epsilon(smaller_size(a.bounds, b.bounds)) : 0);
  for (PreparedShape* shape : {&a, &b}) {
    if (single) round_to_single(*shape);
    if (overrides) shape->add_stand_ins();
  }
}

const Convex& PreparedPair::clean_piece(Side side, std::size_t piece) const {
  const PreparedShape& shape = side == Side::a ? a : b;
  return shape.concave() && takes_concave_whole() ? shape.hull : shape.pieces[piece];
}

}  // namespace sat
