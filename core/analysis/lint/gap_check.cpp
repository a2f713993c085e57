// Hairline gaps between static shapes: too fine to be meant, and wide enough to catch a corner or let a
// ray through.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/analysis/lint/checks.hpp"
#include "core/geometry/projection.hpp"
#include "core/narrow/separation.hpp"
#include "core/support/match.hpp"

namespace sat::lint {
namespace {

// Of the shapes beside it. A wider gap can be seen in an editor, and so is probably meant.
constexpr double hairline_share = 0.01;

bool is_wall(const PlacedPart& part) { return part.type == BodyType::fixed && !part.sensor; }

// The widest gap that is a hairline. Two long walls may well have a corridor between them that is
// under 1% of their length, so it must also be narrower than they are thick.
double hairline(const PlacedPart& a, const PlacedPart& b) {
  const double limit = hairline_share * std::min(a.size, b.size);
  return std::min({limit, a.thickness > 0 ? a.thickness : limit, b.thickness > 0 ? b.thickness : limit});
}

using Stretch = Projection<double>;

// The side of a piece that faces a gap: its vertices within `tolerance` of the farthest along `toward`.
Ring facing_vertices(const Convex& piece, Vec2 toward, double tolerance) {
  const auto reach = [&](Vec2 vertex) { return dot(vertex - piece.vertices[0], toward); };
  double farthest = 0;
  for (const Vec2 vertex : piece.vertices) farthest = std::max(farthest, reach(vertex));
  Ring facing = piece.vertices;
  std::erase_if(facing, [&](Vec2 vertex) { return reach(vertex) < farthest - tolerance; });
  return facing;
}

Stretch stretch_of(const Ring& points, Vec2 origin, Vec2 along) {
  return project<double>(points, 0, along, origin);
}

struct Gap {
  PieceFinder::Entry a;
  PieceFinder::Entry b;
  Separation separation;
  Vec2 at{};
  bool between_faces = false;  // and not at a corner
};

// Stretches a shape across a gap, because moving all of it would open another on its far side.
class GapCloser {
 public:
  GapCloser(const PlacedPart& part, const Ring& facing, Vec2 move)
      : body_(part.body),
        index_(part.index),
        origin_(facing[0]),
        move_(move),
        across_(stretch_of(facing, origin_, move)),
        along_(stretch_of(facing, origin_, left_perp(move))) {}

  void operator()(std::span<BodyDef> bodies, Settings& /*settings*/) const {
    BodyDef& body = bodies[body_];
    const Pose pose = body.transform().pose();
    const Vec2 shift = pose.rotation.undo(move_) / body.scale;
    const auto pulled = [&](Vec2 vertex) {
      return faces_gap(pose.apply(vertex * body.scale)) ? vertex + shift : vertex;
    };
    const auto pull = [&](Ring& ring) { std::transform(ring.begin(), ring.end(), ring.begin(), pulled); };
    match(
        body.shapes[index_].shape, [&](Circle& circle) { circle.center += shift; },
        [&](Capsule& capsule) { capsule = {capsule.a + shift, capsule.b + shift, capsule.radius}; },
        [&](Segment& segment) { segment = {pulled(segment.a), pulled(segment.b)}; },
        [&](Chain& chain) { pull(chain.vertices); },
        [&](Polygon& polygon) {
          pull(polygon.vertices);
          for (Ring& hole : polygon.holes) pull(hole);
        });
  }

 private:
  bool faces_gap(Vec2 point) const {
    const auto within = [&](Stretch range, Vec2 direction) {
      const double value = dot(point - origin_, direction);
      const double slack = dot(move_, move_) / 2;
      return range.min - slack <= value && value <= range.max + slack;
    };
    return within(across_, move_) && within(along_, left_perp(move_));
  }

  std::size_t body_;
  std::size_t index_;
  Vec2 origin_;
  Vec2 move_;
  Stretch across_;
  Stretch along_;
};

class GapSearch {
 public:
  explicit GapSearch(Linter& linter) : linter_(linter), walls_(linter.parts, is_wall) {}

  void run() {
    const std::vector<PlacedPart>& parts = linter_.parts;
    for (std::size_t i = 0; i < parts.size() && linter_.go_on(1, i, parts.size()); ++i) {
      if (!is_wall(parts[i])) continue;
      if (!parts[i].one_way) check_chain_ends(parts[i]);
      search_round(parts[i]);
      if (!walls_.swamped()) continue;
      linter_.note_swamped(parts[i], "gaps");
      break;
    }
    // Where a crack runs through a block of tiles, the diagonal neighbours are no further news.
    std::vector<bool> cracked(parts.size());
    const auto flag = [&](const PieceFinder::Entry& entry) {
      return cracked[static_cast<std::size_t>(entry.part - parts.data())];
    };
    for (const Gap& gap : gaps_)
      if (gap.between_faces) flag(gap.a) = flag(gap.b) = true;
    for (const Gap& gap : gaps_)
      if (gap.between_faces || !flag(gap.a) || !flag(gap.b)) report(gap);
    if (seams_.first)
      linter_.note(
          "seam", *seams_.first,
          fmt::format("{} lies flush against another static shape. In an engine that does not ignore "
                      "buried edges, a body may snag on that seam.{}",
                      linter_.name(*seams_.first), likewise(seams_.count - 1, "seam", "seams")));
  }

 private:
  // Within this, shapes touch.
  double contact_reach(const PlacedPart& part) const {
    return std::max(linter_.settings.epsilon, 0x1p-48 * (length(part.bounds.center()) + part.size));
  }

  void search_round(const PlacedPart& part) {
    std::map<const PlacedPart*, Gap> nearest;
    for (const Convex& piece : part.pieces) {
      if (walls_.swamped()) return;
      for (const PieceFinder::Entry& other :
           walls_.near(bounds_of_piece(piece).grown(hairline(part, part)))) {
        if (other.part <= &part || (other.part->filter.layer & part.filter.layer) == 0) continue;
        const Gap gap{{&part, &piece}, other, separation_of(piece.view(), {}, other.piece->view(), {})};
        const auto [known, added] = nearest.try_emplace(other.part, gap);
        if (gap.separation.gap < known->second.separation.gap) known->second = gap;
      }
    }
    for (auto& [other, gap] : nearest) {
      const double touching = std::max(contact_reach(part), contact_reach(*other));
      const double width = gap.separation.gap;
      if (width < -touching || width >= hairline(part, *other) - touching) continue;
      const Stretch shared = locate(gap, std::max(width, touching));
      if (width <= touching) {
        if (gap.between_faces) seams_.add(part);
      } else if (!part.one_way && !other->one_way && is_open(gap, shared)) {
        gaps_.push_back(gap);
      }
    }
  }

  // Sets the gap's middle. Returns how far to each side of that the two shapes face each other.
  static Stretch locate(Gap& gap, double tolerance) {
    const Vec2 normal = gap.separation.normal;
    const Vec2 along = left_perp(normal);
    gap.at = (gap.separation.point_a + gap.separation.point_b) * 0.5;
    const Stretch a = stretch_of(facing_vertices(*gap.a.piece, normal, tolerance), gap.at, along);
    const Stretch b = stretch_of(facing_vertices(*gap.b.piece, -normal, tolerance), gap.at, along);
    const Stretch shared{std::max(a.min, b.min), std::min(a.max, b.max)};
    gap.between_faces = shared.max - shared.min > 4 * tolerance;
    if (!gap.between_faces) return {0, 0};
    gap.at += along * ((shared.min + shared.max) / 2);
    return {(shared.min - shared.max) / 2, (shared.max - shared.min) / 2};
  }

  // A third shape may fill the gap. Moves the gap's place to where none does.
  bool is_open(Gap& gap, Stretch shared) {
    for (const double offset : {0.0, 0.9 * shared.min, 0.9 * shared.max}) {
      const Vec2 point = gap.at + left_perp(gap.separation.normal) * offset;
      const double reach = gap.separation.gap / 4;
      const std::vector<PieceFinder::Entry> around = walls_.near(Aabb{point, point}.grown(reach));
      const auto fills = [&](const PieceFinder::Entry& third) {
        return !third.part->one_way && (third.part->filter.layer & gap.a.part->filter.layer) != 0 &&
               separation_of(third.piece->view(), {}, {{&point, 1}, {}, 0}, {}).gap < reach;
      };
      if (std::any_of(around.begin(), around.end(), fills)) continue;
      gap.at = point;
      return true;
    }
    return false;
  }

  void report(const Gap& gap) {
    const double width = gap.separation.gap;
    // The smaller shape is the likelier to be out of place; of two alike, the later.
    const bool blame_a = gap.a.part->size < 0.99 * gap.b.part->size;
    const PieceFinder::Entry& culprit = blame_a ? gap.a : gap.b;
    const PlacedPart& neighbour = blame_a ? *gap.b.part : *gap.a.part;
    const Vec2 toward = gap.separation.normal * (blame_a ? 1.0 : -1.0);
    Problem& finding =
        add_gap(*culprit.part, gap.at, width,
                fmt::format("{} and {}", linter_.name(*gap.a.part), linter_.name(*gap.b.part)));
    if (neighbour.body != culprit.part->body) finding.bodies.push_back(neighbour.body);
    const Vec2 scale = linter_.bodies[culprit.part->body].scale;
    if (scale.x != 0 && scale.y != 0)
      finding.fix =
          Fix{"Close the gap",
              GapCloser(*culprit.part, facing_vertices(*culprit.piece, toward, width), toward * width)};
  }

  Problem& add_gap(const PlacedPart& part, Vec2 at, double width, const std::string& between) {
    Problem& finding = linter_.add(
        Kind::gap, part, at,
        fmt::format(
            "A hairline gap of {:.3g} lies between {}, at {}. Corners catch in it, and rays slip through.",
            width, between, place_text(at)));
    finding.region = Aabb{at, at}.grown(40 * width);
    return finding;
  }

  void check_chain_ends(const PlacedPart& part) {
    const Chain* chain = match(
        linter_.shape_of(part), [](const Chain& given) { return &given; },
        [](AnyOf<Polygon, Circle, Capsule, Segment>) -> const Chain* { return nullptr; });
    if (!chain || chain->loop || part.pieces.size() < 3) return;
    const Ring& first = part.pieces.front().vertices;
    const Ring& last = part.pieces.back().vertices;
    const double width = length(last[1] - first[0]);
    const double link = std::min(length(first[1] - first[0]), length(last[1] - last[0]));
    if (width <= contact_reach(part) || width >= hairline_share * link) return;
    add_gap(part, (first[0] + last[1]) * 0.5, width, "the two ends of " + linter_.name(part)).fix =
        shape_fix("Close the loop", part, Chain{{chain->vertices.begin(), chain->vertices.end() - 1}, true});
  }

  Linter& linter_;
  PieceFinder walls_;
  std::vector<Gap> gaps_;
  Tally seams_;
};

}  // namespace

void check_gaps(Linter& linter) { GapSearch(linter).run(); }

}  // namespace sat::lint
