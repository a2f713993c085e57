// A line crosses a convex piece in one span, and a shape in the union of its pieces' spans. A ray hits
// where the first span that is not behind it begins.
//
// Each vertex is measured along the line and across it, once. An edge is crossed if its ends lie on opposite
// sides, so nothing is divided by a slope, and no ray slips between two edges that share a vertex.
#include "core/narrow/pair/ray.hpp"

#include <algorithm>
#include <limits>

#include "core/narrow/pair/prepared_pair.hpp"
#include "core/narrow/pair/real_outline.hpp"

namespace sat {
namespace {

// Distances along the line.
struct RaySpan {
  double enter = std::numeric_limits<double>::infinity();
  double exit = -std::numeric_limits<double>::infinity();
  Vec2 normal{};  // where it enters
};

// A line through the frame's origin.
struct RayLine {
  Vec2 direction{};  // a unit vector
  double blur = 0;   // lengths below this are rounding

  // x is along the line, and y across it.
  Vec2 measure(Vec2 point) const {
    const double across = cross(direction, point);
    return {dot(direction, point), std::abs(across) <= blur ? 0 : across};
  }

  void include(RaySpan& span, double distance, Vec2 normal) const {
    // At a corner, the edge that faces the ray more squarely gives the normal.
    const bool tie = std::abs(distance - span.enter) <= blur;
    if (tie ? dot(normal, direction) < dot(span.normal, direction) : distance < span.enter)
      span.normal = normal;
    span.enter = std::min(span.enter, distance);
    span.exit = std::max(span.exit, distance);
  }

  void cross_edge(RaySpan& span, Vec2 a, Vec2 b, Vec2 normal) const {
    Vec2 low = measure(a);
    Vec2 high = measure(b);
    if (low.y > high.y) std::swap(low, high);  // so that two pieces agree on the cut between them
    if (low.y == 0) include(span, low.x, normal);
    if (high.y == 0) include(span, high.x, normal);
    if (low.y < 0 && high.y > 0) include(span, low.x + (high.x - low.x) * (low.y / (low.y - high.y)), normal);
  }

  void cross_disc(RaySpan& span, Vec2 center, double radius) const {
    const Vec2 at = measure(center);
    if (std::abs(at.y) > radius + blur) return;
    const double half_chord = std::sqrt(std::max(0.0, (radius - at.y) * (radius + at.y)));
    const Vec2 outward = -(direction * half_chord + left_perp(direction) * at.y);
    include(span, at.x - half_chord, unit_or(outward, -direction));
    span.exit = std::max(span.exit, at.x + half_chord);
  }

  RaySpan cross_piece(const Convex& piece, double swell) const {
    RaySpan span;
    const double radius = piece.radius + swell;
    const std::size_t count = piece.vertices.size();
    for (std::size_t i = 0; i < piece.normals.size(); ++i) {
      const Vec2 out = piece.normals[i] * radius;
      cross_edge(span, piece.vertices[i] + out, piece.vertices[(i + 1) % count] + out, piece.normals[i]);
    }
    if (radius > 0 || count == 1)
      for (const Vec2 vertex : piece.vertices) cross_disc(span, vertex, radius);
    return span;
  }

  // The first stretch of the shape that is not wholly behind the origin.
  std::optional<RaySpan> first_span(std::span<const Convex> pieces, double swell) const {
    std::vector<RaySpan> spans;
    for (const Convex& piece : pieces)
      if (const RaySpan span = cross_piece(piece, swell); span.exit >= -blur) spans.push_back(span);
    if (spans.empty()) return std::nullopt;
    std::stable_sort(spans.begin(), spans.end(),
                     [](const auto& p, const auto& q) { return p.enter < q.enter; });
    RaySpan first = spans.front();
    for (const RaySpan& span : spans)
      if (span.enter <= first.exit + blur) first.exit = std::max(first.exit, span.exit);
    return first;
  }
};

RayLine line_toward(const Ray& ray, const Aabb& bounds) {
  constexpr double rounding = 4 * std::numeric_limits<double>::epsilon();
  // The ray's own coordinates were rounded too, but far from the origin that is no licence to blur the shape.
  const double given = std::min(rounding * length(ray.from), 1e-9 * bounds.longest_side());
  return {unit_or(ray.travel, {1, 0}), given + rounding * (length(bounds.min) + length(bounds.max))};
}

// A ray that enters at a vertex may enter a piece by a cut, whose normal is not the shape's.
Vec2 real_normal(const PreparedShape& shape, const RayLine& line, const RaySpan& entered) {
  const RealOutline outline(shape);
  const Vec2 point = line.direction * entered.enter;
  RaySpan corner;
  for (const RealOutline::Edge* edge : outline.edges_near({point, point}, 4 * line.blur)) {
    const bool turn_round = !outline.solid() && dot(edge->outward, line.direction) > 0;
    RaySpan own;
    line.cross_edge(own, edge->ends.a, edge->ends.b, turn_round ? -edge->outward : edge->outward);
    if (std::abs(own.enter - entered.enter) <= 4 * line.blur) line.include(corner, entered.enter, own.normal);
  }
  return corner.normal == Vec2{} ? entered.normal : corner.normal;
}

Vec2 entry_normal(const PreparedShape& shape, const RayLine& line, const RaySpan& entered) {
  const Vec2 normal = shape.concave() ? real_normal(shape, line, entered) : entered.normal;
  const bool end_on = shape.pieces[0].radius == 0 && dot(normal, line.direction) > -1e-12;
  return end_on ? -line.direction : normal;
}

RayCast hit_at_start(const Ray& ray, const PreparedShape& shape, const RayLine& line) {
  const RealOutline outline(shape);
  const RealOutline::WayOut way = outline.way_out({});
  const bool inside = way.distance + shape.pieces[0].radius > line.blur;
  const bool on_a_wire = !outline.solid() && way.distance == 0;
  Vec2 normal = on_a_wire && dot(way.outward, line.direction) > 0 ? -way.outward : way.outward;
  if (inside) normal = unit_or(-ray.travel, way.outward);
  return {0, ray.from, normal + 0.0, inside};
}

}  // namespace

std::optional<RayCast> cast_ray_at(const Ray& ray, const PlacedShape& shape, double epsilon) {
  const PreparedShape target = prepare_shape(shape, Side::b, ray.from);
  const RayLine line = line_toward(ray, target.bounds);
  const double unit = length(ray.travel);
  const double reach = ray.endless && unit > 0 ? std::numeric_limits<double>::infinity() : unit;

  std::optional<RaySpan> span = line.first_span(target.pieces, epsilon);
  if (!span || span->enter > reach + line.blur) return std::nullopt;
  if (epsilon > 0) {
    // As in a sweep, the hit is where the gap closes, if it does so on this approach.
    const std::optional<RaySpan> closed = line.first_span(target.pieces, 0);
    if (closed && closed->enter <= span->exit) span = closed;
  }

  RayCast cast;
  if (span->enter <= line.blur || unit == 0) {
    cast = hit_at_start(ray, target, line);
  } else {
    const double fraction = std::min(span->enter, reach) / unit;
    cast = {fraction, ray.at(fraction), entry_normal(target, line, *span) + 0.0};
  }
  if (unit > 0) cast.exit = std::max(cast.fraction, span->exit / unit);
  return cast;
}

Segment covered_by(const Ray& ray, const Aabb& bounds) {
  const double unit = length(ray.travel);
  if (!ray.endless || unit == 0 || bounds.empty()) return {ray.from, ray.at(1)};
  const double reach = length(bounds.center() - ray.from) + 0.6 * length(bounds.size());
  return {ray.from, ray.from + ray.travel / unit * (reach > 0 ? 1.05 * reach : unit)};
}

}  // namespace sat
