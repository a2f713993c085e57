#include "core/narrow/pair/trace.hpp"

#include <map>

#include "core/geometry/ring.hpp"
#include "core/geometry/shape_parts.hpp"
#include "core/narrow/clipping.hpp"
#include "core/narrow/pair/piece_search.hpp"
#include "core/narrow/pair/real_outline.hpp"
#include "core/narrow/pair/way_out.hpp"

namespace sat {
namespace {

// Each vertex's number in the ring or path that it was given in. Of repeats, the first.
std::map<std::pair<double, double>, std::size_t> given_numbers(const PreparedShape& shape) {
  std::map<std::pair<double, double>, std::size_t> numbers;
  const auto add = [&numbers](const Ring& ring) {
    for (std::size_t i = 0; i < ring.size(); ++i) numbers.try_emplace({ring[i].x, ring[i].y}, i);
  };
  const std::vector<const Ring*> rings = rings_of(shape.outline);
  for (const Ring* ring : rings) add(*ring);
  if (rings.empty()) add(shape.pieces[0].vertices);
  return numbers;
}

// `numbered` is the same piece before any rounding to single precision.
TracedPiece traced_piece(const PreparedShape& shape, const Convex& piece, const Convex& numbered,
                         Vec2 origin) {
  const auto numbers = given_numbers(shape);
  const RealOutline outline(shape);
  const std::size_t count = piece.vertices.size();
  TracedPiece traced{{}, piece.radius, {}, {}};
  for (std::size_t i = 0; i < count; ++i) {
    traced.vertices.push_back(piece.vertices[i] + origin);
    const Vec2 vertex = numbered.vertices[i];
    const auto found = numbers.find({vertex.x, vertex.y});
    if (&numbered == &shape.as_given) {
      traced.given_vertex.emplace_back(i);
      traced.given_edge.emplace_back(RingEdge{0, i});
    } else {
      traced.given_vertex.push_back(found != numbers.end() ? std::optional(found->second) : std::nullopt);
      traced.given_edge.push_back(outline.edge_through((vertex + numbered.vertices[(i + 1) % count]) * 0.5));
    }
  }
  return traced;
}

std::vector<Convex> moved_pieces(std::span<const Convex> pieces, Vec2 offset) {
  std::vector<Convex> moved(pieces.begin(), pieces.end());
  for (Convex& piece : moved)
    for (Vec2& vertex : piece.vertices) vertex += offset;
  return moved;
}

void move_trace(SatTrace& trace, Vec2 offset) {
  for (AxisTest& test : trace.axes) {
    test.from += offset;
    test.to += offset;
    for (Extreme* end : {&test.a.min, &test.a.max, &test.b.min, &test.b.max}) {
      end->value += dot(offset, test.axis);
      end->point += offset;
    }
  }
  if (!trace.clip) return;
  ClipTrace& clip = *trace.clip;
  for (Vec2* point : {&clip.reference.a, &clip.reference.b, &clip.incident.a, &clip.incident.b})
    *point += offset;
  for (ClipTrace::Cut& cut : clip.cuts)
    for (Vec2* point : {&cut.corner, &cut.kept.a, &cut.kept.b}) *point += offset;
  for (Vec2& point : clip.kept) point += offset;
  for (Vec2& point : clip.dropped) point += offset;
}

}  // namespace

Trace trace_pair(const PlacedShape& a, const PlacedShape& b, const PairOptions& options) {
  const PreparedPair pair(a, b, options);
  const std::vector<TestedPieces> tested = search_pieces(pair, SatGoal::distance);
  const PairContact contact = deciding_contact(pair, tested);
  const std::size_t i = contact.pieces.a;
  const std::size_t j = contact.pieces.b;

  Trace trace{options, answer_from(pair, contact)};
  trace.epsilon = pair.epsilon;
  if (has_way_out(trace.answer, options)) trace.way_out = way_out_of(pair, trace.answer);
  const bool by_hull = pair.takes_concave_whole();
  trace.pieces_a =
      moved_pieces(by_hull ? std::span(&pair.clean_piece(Side::a, 0), 1) : pair.a.pieces, pair.origin);
  trace.pieces_b =
      moved_pieces(by_hull ? std::span(&pair.clean_piece(Side::b, 0), 1) : pair.b.pieces, pair.origin);
  for (const TestedPieces& pieces : tested) trace.tested.push_back({pieces.a, pieces.b, pieces.answer.gap});
  trace.deciding = {i, j, contact.pieces.answer.gap};

  std::optional<PreparedPair> unrounded;
  if (pair.single)
    unrounded.emplace(a, b, PairOptions{options.method, Precision::full, options.epsilon, pair.overrides});
  const PreparedPair& exact = unrounded ? *unrounded : pair;
  trace.a = traced_piece(exact.a, pair.pieces_a()[i], exact.pieces_a()[i], pair.origin);
  trace.b = traced_piece(exact.b, pair.pieces_b()[j], exact.pieces_b()[j], pair.origin);

  const Convex& piece_a = pair.clean_piece(Side::a, i);
  const Convex& piece_b = pair.clean_piece(Side::b, j);
  trace.sat = pair.trace_sat(i, j);
  if (!trace.sat.first_separating) {
    const Vec2 normal = unit_or(trace.sat.axes[*trace.sat.winner].push, {1, 0});
    trace.sat.clip = clip_contact(piece_a.view(), piece_b.view(), normal, pair.epsilon).steps;
  }
  move_trace(trace.sat, pair.origin);

  trace.gjk = pair.trace_gjk(i, j);
  trace.gjk.difference = minkowski_outline(piece_a, piece_b);
  trace.gjk.radius = piece_a.radius + piece_b.radius;
  trace.gjk.result.point_a += pair.origin;
  trace.gjk.result.point_b += pair.origin;
  return trace;
}

Shadow shadow_of(const TracedPiece& piece, Vec2 unit_axis) {
  const Points<double> vertices = piece.vertices;
  return traced_shadow(project(vertices, piece.radius, unit_axis), vertices, piece.radius, unit_axis);
}

AxisTest test_axis(const Trace& trace, Vec2 unit_axis) {
  const Shadow a = shadow_of(trace.a, unit_axis);
  const Shadow b = shadow_of(trace.b, unit_axis);
  SatOverlap<double> test{{.direction = unit_axis}, {a.min.value, a.max.value}, {b.min.value, b.max.value}};
  compare_shadows(test, trace.epsilon);
  return {AxisKind::arbitrary, Side::a, 0, {}, {}, unit_axis, a, b, test.overlap, test.push, test.separates};
}

}  // namespace sat
