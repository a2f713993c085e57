// Hairline gaps in and between static shapes: too fine to be meant, and wide enough to catch a corner or let
// a ray through. A crack lies between two faces, and a near miss at a corner, an end or a curve.
#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/lint/surface_checks.hpp"
#include "core/geometry/projection.hpp"
#include "core/geometry/shape_parts.hpp"
#include "core/narrow/separation.hpp"

namespace sat::lint {
namespace {

// Times its width. Anything shallower is a notch or a bevel.
constexpr double least_crack_depth = 3;

// The side of a piece that faces a gap: its core's vertices within `tolerance` of the farthest along
// `toward`.
Segment facing_side(const Convex& piece, Vec2 toward, double tolerance) {
  const Vec2 origin = piece.vertices[0];
  const double farthest = project<double>(piece.vertices, 0, toward, origin).max;
  Ring facing = piece.vertices;
  std::erase_if(facing, [&](Vec2 vertex) { return dot(vertex - origin, toward) < farthest - tolerance; });
  const auto [first, last] =
      std::ranges::minmax(facing, {}, [&](Vec2 vertex) { return cross(toward, vertex - origin); });
  return {first, last};
}

bool is_nook(const Face* from, const Face* to) { return from && to && turn_between(*from, *to) < -0.1; }

class GapSearch {
 public:
  GapSearch(Linter& linter, Surface& surface, Flaws& flaws)
      : linter_(linter), hairline_(linter.hairline), surface_(surface), flaws_(flaws) {}

  Sliced<> run() {
    const std::span<const Face> faces = surface_.faces();
    const std::vector<PlacedPart>& parts = linter_.parts;
    std::vector<bool> exposed(parts.size());
    for (std::size_t i = 0; i < faces.size(); ++i) {
      co_await linter_.reach(Pass::cracks, i, faces.size());
      const Face& face = faces[i];
      if (face.part->one_way || !surface_.can_search(*face.part)) continue;
      exposed[static_cast<std::size_t>(face.part - parts.data())] = true;
      const double reach = std::min(hairline_.gap(*face.part), face.span() / least_crack_depth);
      Aabb before{face.start, face.start};
      for (const Vec2 corner : {face.end, face.start + face.normal * reach, face.end + face.normal * reach})
        before.include(corner);
      for (const Face* other : surface_.faces_near(before, *face.part))
        if (other > &face && !other->part->one_way) check_crack(face, *other);
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
      co_await linter_.reach(Pass::near_misses, i, parts.size());
      if (!is_solid_wall(parts[i]) || !(exposed[i] || parts[i].pieces[0].radius > 0)) continue;
      check_chain_ends(parts[i]);
      for (const Convex& piece : parts[i].pieces)
        if (surface_.can_search(parts[i])) search_round({&parts[i], &piece, bounds_of_piece(piece)});
    }
  }

 private:
  double limit_between(const PlacedPart& a, const PlacedPart& b) const {
    return std::min(hairline_.gap(a), hairline_.gap(b));
  }

  // Whether the air opens out beyond a gap's end: straight on, or to one side where a face runs on.
  bool opens_out(Vec2 end, Vec2 outward, double limit, const PlacedPart& part) {
    const Vec2 aside = left_perp(outward);
    return std::ranges::any_of(std::array{outward, outward + aside, outward - aside}, [&](Vec2 way) {
      return surface_.has_room(end + way * limit, limit / 2, part);
    });
  }

  // Whether `ending` or `starting` turns away at this end of the crack between them. In a crack that
  // narrows to nothing it has to be a corner, or every curve that rests on a floor would make one.
  static bool has_lip(const Face& ending, const Face& starting, Vec2 end, double limit, bool tapers) {
    const auto turns_away = [&](const Face* from, const Face* to) {
      return !from || !to || turn_between(*from, *to) > (tapers ? pi / 6 : 0.05);
    };
    return (length(ending.end - end) < limit && turns_away(&ending, ending.next)) ||
           (length(starting.start - end) < limit && turns_away(starting.previous, &starting));
  }

  void check_crack(const Face& a, const Face& b) {
    if (dot(a.normal, b.normal) > -0.95) return;
    // In a's frame, b runs backward.
    const auto seen_from_a = [&](Vec2 point) {
      return Vec2{dot(point - a.start, a.along()), dot(point - a.start, a.normal)};
    };
    const Vec2 b_low = seen_from_a(b.end);
    const Vec2 b_high = seen_from_a(b.start);
    const auto across = [&](double x) {
      return Vec2{x, b_low.y + (b_high.y - b_low.y) * (x - b_low.x) / (b_high.x - b_low.x)};
    };
    const Vec2 low = across(std::max(0.0, b_low.x));
    const Vec2 high = across(std::min(a.span(), b_high.x));
    const auto [narrowest, width] = std::minmax(low.y, high.y);
    const double limit = limit_between(*a.part, *b.part);
    const double touching = hairline_.touching(*a.part);
    if (!(width > touching && width < limit - touching && narrowest > -2 * touching)) return;
    if (high.x - low.x < least_crack_depth * width) return;

    const auto middle_at = [&](Vec2 cut) { return a.start + a.along() * cut.x + a.normal * (cut.y / 2); };
    Flaw flaw{Kind::gap, &a, &b, middle_at((low + high) * 0.5), width};
    flaw.tapers = narrowest < width / 2;
    // A hole that is a slit can only be a mistake, though nothing reaches it.
    flaw.sealed = !(a.part == b.part && a.part->thickness > 0 && is_nook(a.previous, &a) &&
                    is_nook(&a, a.next) && is_nook(b.previous, &b) && is_nook(&b, b.next));
    for (const bool forward : {false, true}) {
      const Vec2 cut = forward ? high : low;
      const Vec2 mouth = middle_at(cut);
      const Vec2 outward = forward ? a.along() : -a.along();
      if (cut.y <= touching || !has_lip(forward ? a : b, forward ? b : a, mouth, limit, flaw.tapers))
        continue;
      // Between rounded corners it opens out later.
      if (!opens_out(mouth, outward, limit, *a.part) &&
          !surface_.has_room(mouth + outward * (3 * limit), limit / 2, *a.part))
        continue;
      flaw.sealed = false;
      flaw.underfoot = flaw.underfoot || surface_.is_floor(outward);
    }
    flaws_.add(flaw);
  }

  void search_round(const PieceFinder::Entry& own) {
    for (const PieceFinder::Entry& other :
         surface_.solids_near(own.box.grown(hairline_.gap(*own.part)), *own.part))
      if (other.part > own.part) check_near_miss(own, other);
  }

  void check_near_miss(const PieceFinder::Entry& a, const PieceFinder::Entry& b) {
    const bool round = a.piece->radius > 0 || b.piece->radius > 0;
    // Most neighbours are tiles that share a vertex.
    const Ring& few = a.piece->vertices;
    if (few.size() <= 8 && std::ranges::find_first_of(b.piece->vertices, few) != b.piece->vertices.end())
      return;
    double limit = limit_between(*a.part, *b.part);
    // Nothing catches on a curve, and round things are seldom meant to touch.
    if (round) limit = std::min(limit, std::min(a.part->size, b.part->size) / 100);
    const double touching = hairline_.touching(*a.part);
    const auto [width, normal, on_a, on_b] = separation_of(a.piece->view(), {}, b.piece->view(), {});
    if (width <= touching || width >= limit - touching) return;

    const Vec2 at = (on_a + on_b) * 0.5;
    const Vec2 along = left_perp(normal);
    const Segment side_a = facing_side(*a.piece, normal, limit - width);
    const Segment side_b = facing_side(*b.piece, -normal, limit - width);
    const double shared = std::min(dot(side_a.b - at, along), dot(side_b.a - at, along)) -
                          std::max(dot(side_a.a - at, along), dot(side_b.b - at, along));
    if (!round && shared >= least_crack_depth * width) return;  // a crack, if anything
    if (!surface_.has_room(at, 0.4 * width, *a.part) || !leads_through(at, along, limit, round, *a.part))
      return;
    flaws_.add(
        {Kind::gap, flaws_.keep({a.part, on_a, on_a, facing_side(*a.piece, normal, width / 2), normal}),
         flaws_.keep({b.part, on_b, on_b, facing_side(*b.piece, -normal, width / 2), -normal}), at, width});
  }

  bool leads_through(Vec2 at, Vec2 along, double limit, bool round, const PlacedPart& part) {
    return round || (opens_out(at, along, limit, part) && opens_out(at, -along, limit, part));
  }

  void check_chain_ends(const PlacedPart& part) {
    const Shape& shape = linter_.shape_of(part);
    if (kind_of(shape) != ShapeKind::chain || rings_are_closed(shape) || part.pieces.size() < 3) return;
    const Ring& first = part.pieces.front().vertices;
    const Ring& last = part.pieces.back().vertices;
    const double width = length(last[1] - first[0]);
    const double link = std::min(length(first[1] - first[0]), length(last[1] - last[0]));
    if (width <= hairline_.touching(part) || width >= std::min(hairline_.gap(part), link / 8)) return;
    const Vec2 at = (first[0] + last[1]) * 0.5;
    Problem& finding = linter_.add(Kind::gap, part, at,
                                   fmt::format("A hairline gap of {:.3g} lies between the two ends of {}, at "
                                               "{}. Corners catch in it, and rays slip through.",
                                               width, linter_.name(part), place_text(at)));
    finding.region = Aabb{at, at}.grown(40 * width);
    const Ring& vertices = *rings_of(shape)[0];
    finding.fix = shape_fix("Close the loop", part, Chain{{vertices.begin(), vertices.end() - 1}, true});
    linter_.fold_repeats(linter_.report.findings.size() - 1, part.look());
  }

  Linter& linter_;
  const Hairline& hairline_;
  Surface& surface_;
  Flaws& flaws_;
};

}  // namespace

Sliced<> check_gaps(Linter& linter, Surface& surface, Flaws& flaws) {
  GapSearch search(linter, surface, flaws);
  co_await search.run();
}

}  // namespace sat::lint
