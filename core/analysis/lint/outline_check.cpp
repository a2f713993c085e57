// The faults that one shape has by itself. Each kind is reported once for a shape, at its first place.
#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "core/analysis/lint/checks.hpp"
#include "core/geometry/ring.hpp"
#include "core/geometry/shape_parts.hpp"

namespace sat::lint {
namespace {

constexpr double sliver_aspect = 100;
constexpr double needle_slope = 0.005;  // a corner of 0.29 degrees

Ring& ring_at(Polygon& polygon, std::size_t ring) {
  return ring == 0 ? polygon.vertices : polygon.holes[ring - 1];
}

std::string in_ring(std::size_t ring) { return ring == 0 ? "" : fmt::format(" of hole {}", ring - 1); }

// Reversing the stretch between two edges that cross uncrosses them and shortens the ring, so doing it
// again and again ends. It is given up on where that would take long.
std::optional<Polygon> untangled(Polygon polygon, std::size_t& ration) {
  std::size_t vertices = polygon.vertices.size();
  for (const Ring& hole : polygon.holes) vertices += hole.size();
  for (std::size_t attempts = std::min(2 * vertices, 2 + ration / vertices); attempts > 0; --attempts) {
    ration -= std::min(ration, vertices);
    const std::optional<Crossing> crossing = decompose(polygon).crossing;
    if (!crossing) return polygon;
    if (crossing->kind != Crossing::Kind::edges_cross || crossing->first.ring != crossing->second.ring) break;
    const auto start = ring_at(polygon, crossing->first.ring).begin() + 1;
    std::reverse(start + static_cast<std::ptrdiff_t>(crossing->first.edge),
                 start + static_cast<std::ptrdiff_t>(crossing->second.edge));
  }
  return std::nullopt;
}

void report_crossing(Linter& linter, const PlacedPart& part, const Crossing& crossing) {
  const bool of_a_hole =
      crossing.kind == Crossing::Kind::hole_outside || crossing.first.ring != crossing.second.ring;
  Problem& finding =
      linter.add(Kind::self_intersection, part, crossing.at,
                 fmt::format("{} {}, and is left out of collisions: {}.", linter.name(part),
                             of_a_hole ? "has a misplaced hole" : "crosses itself", describe(crossing)));
  const Polygon* polygon = filled_outline(linter.shape_of(part));
  if (!polygon) return;
  if (of_a_hole) {
    Polygon mended = *polygon;
    mended.holes.erase(mended.holes.begin() + static_cast<std::ptrdiff_t>(crossing.second.ring - 1));
    finding.fix = shape_fix(fmt::format("Remove hole {}", crossing.second.ring - 1), part, std::move(mended));
  } else if (std::optional<Polygon> mended = untangled(*polygon, linter.untangling_ration)) {
    finding.fix = shape_fix("Reorder the vertices", part, std::move(*mended));
  }
}

// Returns whether the shape has lost a dimension that its kind should have.
bool check_collapse(Linter& linter, const PlacedPart& part) {
  const Shape& shape = linter.shape_of(part);
  const bool is_line = match(
      shape, [](AnyOf<Segment, Chain>) { return true; },
      [](AnyOf<Polygon, Circle, Capsule>) { return false; });
  const auto has_area = [](const Convex& piece) { return piece.vertices.size() > 2 || piece.radius > 0; };
  if (is_line ? part.size > 0 : std::any_of(part.pieces.begin(), part.pieces.end(), has_area)) return false;

  const Vec2 scale = linter.bodies[part.body].scale;
  const bool squashed = scale.x == 0 || scale.y == 0;
  const Polygon* polygon = filled_outline(shape);
  std::string_view cause = "its radius is 0";
  if (polygon || is_line)
    cause = part.size == 0 ? "all its vertices are the same" : "its outline encloses nothing";
  if (squashed) cause = "its body's scale is 0";
  Problem& finding = linter.add(Kind::zero_area, part, part.bounds.center(),
                                fmt::format("{} at {} has no {}: {}. It collides as {}.", linter.name(part),
                                            place_text(part.bounds.center()), is_line ? "length" : "area",
                                            cause, part.size == 0 ? "a point" : "a line"));
  if (!polygon || squashed) return true;
  if (const auto ends = as_convex_ring(polygon->vertices); ends && ends->size() == 2)
    finding.fix = shape_fix("Make it a segment", part, Segment{ends->front(), ends->back()});
  return true;
}

bool is_flat_ring(const Ring& ring) {
  const std::optional<Ring> convex = as_convex_ring(ring);
  return convex && (convex->size() == 1 || convex->size() == 2);
}

void check_flat_holes(Linter& linter, const PlacedPart& part, const Polygon& polygon) {
  const auto flat = std::find_if(polygon.holes.begin(), polygon.holes.end(), is_flat_ring);
  if (flat == polygon.holes.end()) return;
  Polygon mended = polygon;
  const std::size_t count = std::erase_if(mended.holes, is_flat_ring);
  const Vec2 at = linter.to_world(part, flat->front());
  linter
      .add(Kind::zero_area, part, at,
           fmt::format("Hole {} of {}, at {}, has no area.{}", flat - polygon.holes.begin(),
                       linter.name(part), place_text(at), likewise(count - 1, "hole", "holes")))
      .fix = shape_fix(count == 1 ? "Remove the hole" : "Remove those holes", part, std::move(mended));
}

// Long and thin is not enough, for a floor is that: it must also be thinner than an engine's margins.
bool check_thinness(Linter& linter, const PlacedPart& part, const Polygon& polygon) {
  if (part.thickness >= 4 * linter.settings.slop() || part.thickness * sliver_aspect > part.size)
    return false;
  const Vec2 at = moments_of(part.pieces).centroid;
  Problem& finding = linter.add(
      Kind::sliver, part, at,
      fmt::format("{} at {} is a sliver, {:.3g} long and only {:.3g} thick. Bodies sink through it "
                  "and are pushed out on the wrong side.",
                  linter.name(part), place_text(at), part.size, part.thickness));
  if (part.pieces.size() > 1) return true;
  const auto farthest_from = [&](Vec2 from) {
    return *std::max_element(polygon.vertices.begin(), polygon.vertices.end(),
                             [from](Vec2 a, Vec2 b) { return length(a - from) < length(b - from); });
  };
  const Vec2 end = farthest_from(polygon.vertices[0]);
  finding.fix = shape_fix("Make it a segment", part, Segment{farthest_from(end), end});
  return true;
}

// The vertices that are left once those within reach of the one before are welded to it. The reach is
// cut to a thousandth of the mean edge, so that a finely drawn curve keeps its vertices.
std::vector<std::size_t> distinct_vertices(const Ring& ring, bool closed, double reach) {
  if (ring.empty()) return {};
  reach = std::min(reach, 1e-3 * perimeter(ring) / static_cast<double>(ring.size()));
  std::vector<std::size_t> kept{0};
  for (std::size_t i = 1; i < ring.size(); ++i)
    if (length(ring[i] - ring[kept.back()]) > reach) kept.push_back(i);
  while (closed && kept.size() > 1 && length(ring[kept.back()] - ring[0]) <= reach) kept.pop_back();
  return kept;
}

void check_duplicates(Linter& linter, const PlacedPart& part, double reach) {
  Shape welded = linter.shape_of(part);
  const std::vector<Ring*> rings = rings_of(welded);
  std::size_t count = 0;
  std::string message;
  Vec2 at{};
  for (std::size_t r = 0; r < rings.size(); ++r) {
    Ring& ring = *rings[r];
    const std::vector<std::size_t> kept = distinct_vertices(ring, rings_are_closed(welded), reach);
    if (kept.size() == ring.size()) continue;
    if (count == 0) {
      std::size_t repeat = 1;
      while (repeat < kept.size() && kept[repeat] == repeat) ++repeat;
      const bool closing = length(ring[repeat] - ring[repeat - 1]) > length(ring[repeat] - ring[0]);
      const std::size_t original = closing ? 0 : repeat - 1;
      at = linter.to_world(part, ring[repeat]);
      message = fmt::format(
          "Vertex {}{} of {} {} vertex {}, at {}. The edge between them has no usable normal{}.", repeat,
          in_ring(r), linter.name(part), ring[repeat] == ring[original] ? "repeats" : "all but repeats",
          original, place_text(at), closing ? ", and an outline closes by itself" : "");
    }
    count += ring.size() - kept.size();
    for (std::size_t i = 0; i < kept.size(); ++i) ring[i] = ring[kept[i]];
    ring.resize(kept.size());
  }
  if (count == 0) return;
  linter.add(Kind::duplicate_vertex, part, at, message + likewise(count - 1, "vertex", "vertices")).fix =
      shape_fix("Weld the vertices", part, std::move(welded));
}

// Box2D 3's b2ComputeHull welds points that are within 4 slops, and drops those within 2 of a line through
// two others. With fewer than three left it gives no hull.
bool fails_in_box2d(const PlacedPart& part, double slop) {
  if (part.thickness < 2 * slop && part.pieces.size() == 1) return true;
  Ring apart;
  for (const Vec2 vertex : filled_outline(part.prototype->shape)->vertices) {
    if (std::ranges::none_of(apart, [&](Vec2 kept) { return length(vertex - kept) < 4 * slop; }))
      apart.push_back(vertex);
    if (apart.size() == 3) return false;
  }
  return true;
}

bool check_smallness(Linter& linter, const PlacedPart& part) {
  const double slop = linter.settings.slop();
  // A bar a whole pixel thick is drawn on purpose, and b2MakeBox takes it.
  if (linter.hairline.in_pixels() && part.thickness > 0.99 && part.size > 8 * slop) return false;
  if (!fails_in_box2d(part, slop)) return false;
  const Vec2 at = moments_of(part.pieces).centroid;
  linter.add(Kind::too_small, part, at,
             fmt::format("{} at {} is only {:.3g} by {:.3g}. Box2D 3 welds vertices that are within {:.3g} "
                         "(2 cm, by units_per_meter), and can make no polygon of what is left.",
                         linter.name(part), place_text(at), part.size, part.thickness, 4 * slop));
  return true;
}

// A needle of air in a wall, which the search for gaps reports.
bool is_crack(const Linter& linter, const PlacedPart& part, Vec2 back, Vec2 on, bool solid_on_left) {
  const Vec2 scale = linter.bodies[part.body].scale;
  const double mouth =
      std::abs(cross(back * scale, on * scale)) / std::max(length(back * scale), length(on * scale));
  return is_solid_wall(part) && (cross(back, on) > 0) == solid_on_left &&
         mouth > linter.hairline.touching(part) && mouth < linter.hairline.gap(part);
}

// A corner at which the outline turns almost straight back: a needle, or a crack.
void check_needles(Linter& linter, const PlacedPart& part, const Polygon& polygon, double reach) {
  for (std::size_t r = 0; r <= polygon.holes.size(); ++r) {
    const Ring& ring = r == 0 ? polygon.vertices : polygon.holes[r - 1];
    if (r > 0 && is_flat_ring(ring)) continue;
    const std::vector<std::size_t> kept = distinct_vertices(ring, true, reach);
    const bool solid_on_left = (signed_area(ring) > 0) == (r == 0);
    for (std::size_t i = 0; i < kept.size(); ++i) {
      const Vec2 tip = ring[kept[i]];
      const Vec2 back = ring[kept[(i + kept.size() - 1) % kept.size()]] - tip;
      const Vec2 on = ring[kept[(i + 1) % kept.size()]] - tip;
      const double slope = std::abs(cross(back, on)) / dot(back, on);
      if (!(dot(back, on) > 0) || slope >= needle_slope || is_crack(linter, part, back, on, solid_on_left))
        continue;
      const Vec2 at = linter.to_world(part, tip);
      Problem& finding =
          linter.add(Kind::sliver, part, at,
                     fmt::format("Vertex {}{} of {}, at {}, is the tip of a needle {}.", kept[i], in_ring(r),
                                 linter.name(part), place_text(at),
                                 slope == 0 ? "of no width, which does not collide"
                                            : fmt::format("only {:.2g} degrees wide", slope * 180 / pi)));
      Polygon blunted = polygon;
      ring_at(blunted, r).clear();
      for (const std::size_t vertex : kept)
        if (vertex != kept[i]) ring_at(blunted, r).push_back(ring[vertex]);
      if (kept.size() > 3 && !decompose(blunted).crossing)
        finding.fix = shape_fix("Remove the vertex", part, std::move(blunted));
      return;
    }
  }
}

void check_outline(Linter& linter, const PlacedPart& part) {
  std::optional<Crossing> crossing = part.prototype->cut.crossing;
  if (crossing) {
    crossing->at = linter.bodies[part.body].transform().pose().apply(crossing->at);
    report_crossing(linter, part, *crossing);
  }
  if (!crossing && check_collapse(linter, part)) return;

  const Vec2 scale = linter.bodies[part.body].scale;
  // Well under the slop, so that welding cannot change a contact.
  double weld_reach = linter.settings.slop() / 5 / std::max(std::abs(scale.x), std::abs(scale.y));
  const Polygon* polygon = filled_outline(linter.shape_of(part));
  if (polygon && !crossing) {
    check_flat_holes(linter, part, *polygon);
    if (check_thinness(linter, part, *polygon) || check_smallness(linter, part))
      weld_reach = 0;  // its short sides are the fault just reported
    else
      check_needles(linter, part, *polygon, weld_reach);
  }
  check_duplicates(linter, part, weld_reach);
}

}  // namespace

Sliced<> check_outlines(Linter& linter) {
  std::unordered_set<const Prototype*> sound_walls;
  for (std::size_t i = 0; i < linter.parts.size(); ++i) {
    co_await linter.reach(Pass::outlines, i, linter.parts.size());
    const PlacedPart& part = linter.parts[i];
    if (is_solid_wall(part) && sound_walls.contains(part.prototype)) continue;
    const std::size_t before = linter.report.findings.size();
    check_outline(linter, part);
    if (is_solid_wall(part) && linter.report.findings.size() == before) sound_walls.insert(part.prototype);
    linter.fold_repeats(before, part.look());
  }
  linter.first_of_cause.clear();  // it holds positions in the list
  std::ranges::stable_sort(linter.report.findings, std::greater{},
                           [](const Problem& finding) { return finding.places.size(); });
}

void check_negative_sizes(Linter& linter, std::span<const NegativeSize> sizes) {
  for (const auto& [body, size] : sizes) {
    const auto part = std::ranges::lower_bound(linter.parts, body, {}, &PlacedPart::body);
    if (part == linter.parts.end() || part->body != body) continue;
    const Vec2 at = part->bounds.center();
    linter.add(
        Kind::negative_size, *part, at,
        fmt::format("{} at {} was given a negative size, {:g} by {:g}. A test that takes x + width for "
                    "the far side finds it inside out, and misses what it should hit.",
                    linter.name(*part), place_text(at), size.x, size.y));
    linter.fold_repeats(linter.report.findings.size() - 1, key_of(size.x, size.y));
  }
}

}  // namespace sat::lint
