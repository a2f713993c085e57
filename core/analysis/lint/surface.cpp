#include "core/analysis/lint/surface.hpp"

#include <algorithm>

#include "core/geometry/ring.hpp"
#include "core/geometry/shape_parts.hpp"
#include "core/narrow/step/line_cover.hpp"
#include "core/support/median.hpp"

namespace sat::lint {
namespace {

Aabb bounds_of_ends(Vec2 a, Vec2 b) { return bounds_of_points(std::array{a, b}); }

// The stretch of an edge that a piece buries, in distances from its start. Where the piece has an edge in
// the same place and facing the same way, only one of the two is the surface: the piece's if `piece_wins`.
Stretch burial(const Convex& piece, Segment edge, Vec2 along, double touching, bool piece_wins) {
  if (piece.radius > 0) return stretch_covered({piece.view(), {}}, 0, edge.a, along);
  if (piece.vertices.size() < 3) return {};
  const double span = dot(edge.b - edge.a, along);
  Stretch buried{0, span};
  for (std::size_t i = 0; i < piece.vertices.size(); ++i) {
    const double out_a = dot(edge.a - piece.vertices[i], piece.normals[i]);
    const double out_b = dot(edge.b - piece.vertices[i], piece.normals[i]);
    if (std::abs(out_a) <= touching && std::abs(out_b) <= touching) {
      if (!piece_wins && cross(piece.normals[i], along) > 0) return {};
    } else if (out_a > 0 && out_b > 0) {
      return {};
    } else if (out_a > 0) {
      buried.low = std::max(buried.low, span * out_a / (out_a - out_b));
    } else if (out_b > 0) {
      buried.high = std::min(buried.high, span * out_a / (out_a - out_b));
    }
  }
  return buried;
}

// A polygon's corners count as mitred, which is near enough and needs no search.
bool is_within(const Convex& piece, Vec2 point, double reach) {
  const Ring& core = piece.vertices;
  if (core.size() < 3)
    return length(point - nearest_on_segment(point, core.front(), core.back())) < reach + piece.radius;
  for (std::size_t i = 0; i < core.size(); ++i)
    if (dot(point - core[i], piece.normals[i]) >= reach) return false;
  return true;
}

}  // namespace

double turn_between(const Face& from, const Face& to) {
  const double sine = cross(from.normal, to.normal);
  const double cosine = dot(from.normal, to.normal);
  // Round the end of a line it is half a turn, and rounding must not decide which way.
  return cosine < 0 && from.part == to.part && from.edge.a == to.edge.b ? pi : std::atan2(sine, cosine);
}

std::vector<Segment> edges_of(const Linter& linter, const PlacedPart& part) {
  std::vector<Segment> edges;
  const auto add_ring = [&](const Ring& ring) {
    for (std::size_t i = 0; i < ring.size(); ++i)
      if (const Vec2 next = ring[i + 1 == ring.size() ? 0 : i + 1]; next != ring[i])
        edges.push_back({ring[i], next});
  };
  const Polygon* polygon = filled_outline(part.prototype->shape);
  if (!polygon || part.pieces.size() < 2 || part.thickness == 0) {
    edges.reserve(4);
    for (const Convex& piece : part.pieces)
      if (piece.radius == 0) add_ring(piece.vertices);
    return edges;
  }
  const Pose pose = linter.bodies[part.body].transform().pose();
  for (const Ring* given : rings_of(part.prototype->shape)) {
    Ring ring = clean_ring(*given);
    if (ring.size() < 3) continue;
    if ((signed_area(ring) > 0) != (given == &polygon->vertices)) std::ranges::reverse(ring);
    for (Vec2& vertex : ring) vertex = pose.apply(vertex);
    add_ring(ring);
  }
  return edges;
}

Surface::Surface(Linter& linter)
    : linter_(linter), up_(unit_or(-linter.settings.gravity, {0, 1})), solids_(linter.parts, is_solid_wall) {}

Sliced<> Surface::find_faces() {
  const std::vector<PlacedPart>& parts = linter_.parts;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    co_await linter_.reach(Pass::burial, i, parts.size());
    if (is_wall(parts[i]) && !parts[i].pieces.empty()) expose(parts[i]);
  }
  std::vector<Aabb> boxes;
  boxes.reserve(faces_.size());
  std::vector<double> lengths;
  for (const Face& face : faces_) {
    boxes.push_back(bounds_of_ends(face.start, face.end));
    lengths.push_back(length(face.edge.b - face.edge.a));
  }
  // Cells that suited the faces would be tiny where shapes overlap by a hair, and searches span whole edges.
  if (!faces_.empty()) face_boxes_ = BoxFinder(std::move(boxes), 1.5 * median(std::move(lengths)));
  for (std::size_t i = 0; i < faces_.size(); ++i) {
    co_await linter_.reach(Pass::linking, i, faces_.size());
    if (can_search(*faces_[i].part)) link(faces_[i]);
  }
}

bool Surface::can_search(const PlacedPart& part) {
  if (!stopped_at_ && (solids_.swamped() || face_boxes_.swamped())) stopped_at_ = &part;
  return !stopped_at_;
}

void Surface::expose(const PlacedPart& part) {
  if (!can_search(part)) return;
  const BodyDef& body = linter_.bodies[part.body];
  std::vector<Segment> edges = edges_of(linter_, part);
  if (const std::optional<Vec2> solid_side = body.one_way_of(body.shapes[part.index])) {
    const Vec2 side = body.transform().pose().rotation.apply(*solid_side);
    std::erase_if(edges, [side](Segment edge) {
      return dot(right_perp(edge.b - edge.a), side) < 0.5 * length(edge.b - edge.a);
    });
  }
  // One search serves all the edges of a tile.
  const bool small = edges.size() <= 8;
  const double touching = linter_.hairline.touching(part);
  std::vector<PieceFinder::Entry> around;
  if (small) around = solids_near(part.bounds.grown(touching), part);
  for (const Segment edge : edges) {
    if (!can_search(part)) return;
    if (!small) around = solids_near(bounds_of_ends(edge.a, edge.b).grown(touching), part);
    expose(part, edge, around);
  }
}

void Surface::expose(const PlacedPart& part, Segment edge, std::span<const PieceFinder::Entry> around) {
  const double touching = linter_.hairline.touching(part);
  const double span = length(edge.b - edge.a);
  const Vec2 along = (edge.b - edge.a) / span;
  const Aabb reach = bounds_of_ends(edge.a, edge.b).grown(touching);
  covers_.clear();
  for (const auto& [other, piece, box] : around) {
    if (other == &part || !box.overlaps(reach)) continue;
    solids_.charge(piece->vertices.size() / 8);
    const Stretch buried = burial(*piece, edge, along, touching, other < &part || part.one_way);
    if (buried.low <= touching && buried.high >= span - touching) return;
    if (buried.high - buried.low > touching) covers_.emplace_back(buried.low, buried.high);
  }
  covers_.emplace_back(span, span);
  std::ranges::sort(covers_);
  double from = 0;
  for (const auto& [low, high] : covers_) {
    if (low > span) break;
    if (low - from > 2 * touching)
      faces_.push_back({&part, edge.a + along * from, low == span ? edge.b : edge.a + along * low, edge,
                        right_perp(along)});
    from = std::max(from, high);
  }
}

// Of the faces that start where this one ends, the one that turns farthest toward the open side bounds the
// same air.
void Surface::link(Face& face) {
  const double reach = 3 * linter_.hairline.touching(*face.part);
  for (const Face* other : faces_near(Aabb{face.end, face.end}.grown(reach), *face.part)) {
    if (other == &face || length(other->start - face.end) > reach) continue;
    if (!face.next || turn_between(face, *other) < turn_between(face, *face.next))
      std::swap(face.next, other);
    if (other) face.also_next = other;
  }
  if (!face.next) return;
  Face& next = faces_[static_cast<std::size_t>(face.next - faces_.data())];
  if (!next.previous || turn_between(face, next) < turn_between(*next.previous, next)) next.previous = &face;
}

std::span<const Face* const> Surface::faces_near(const Aabb& region, const PlacedPart& part) {
  found_.clear();
  for (const std::uint32_t hit : face_boxes_.near(region))
    if (share_a_layer(*faces_[hit].part, part)) found_.push_back(&faces_[hit]);
  return found_;
}

std::vector<PieceFinder::Entry> Surface::solids_near(const Aabb& region, const PlacedPart& part) {
  std::vector<PieceFinder::Entry> found = solids_.near(region);
  std::erase_if(found, [&](const PieceFinder::Entry& entry) { return !share_a_layer(*entry.part, part); });
  return found;
}

bool Surface::has_room(Vec2 center, double radius, const PlacedPart& part) {
  return std::ranges::none_of(solids_near(Aabb{center, center}.grown(radius), part),
                              [&](const PieceFinder::Entry& solid) {
                                solids_.charge(solid.piece->vertices.size() / 8);
                                return is_within(*solid.piece, center, radius);
                              });
}

}  // namespace sat::lint
