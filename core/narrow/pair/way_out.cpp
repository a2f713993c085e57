// The moves of B at which two convex pieces overlap fill a convex region, their Minkowski difference. The way
// out is the point nearest the origin that lies in none of those regions. It is either the nearest point of
// one region's rim, or a crossing of two rims.
//
// Most regions are far from that point, so they are taken up as they are met: try the nearest candidate, and
// if a region covers it, add that region's candidates. The first that nothing covers is the answer.
#include "core/narrow/pair/way_out.hpp"

#include <map>
#include <queue>

#include "core/geometry/ring.hpp"
#include "core/narrow/pair/piece_tree.hpp"
#include "core/narrow/support.hpp"

namespace sat {
namespace {

// A core swollen by a radius. Its rim lies on the moved edges, and on circles about the vertices.
struct Region {
  Convex convex;
  std::vector<Segment> sides;
  Aabb box;
  std::size_t piece_a;
  std::size_t piece_b;
  bool taken_up = false;

  Region(const Convex& a, const Convex& b, std::size_t index_a, std::size_t index_b)
      : convex(make_convex(minkowski_outline(a, b), a.radius + b.radius)),
        box(bounds_of_points(convex.vertices).grown(convex.radius)),
        piece_a(index_a),
        piece_b(index_b) {
    for (std::size_t i = 0; i < convex.normals.size(); ++i) {
      const Vec2 offset = convex.normals[i] * convex.radius;
      sides.push_back({convex.vertices[i] + offset, vertex_after(i) + offset});
    }
  }

  Vec2 vertex_after(std::size_t i) const { return convex.vertices[(i + 1) % convex.vertices.size()]; }
  std::span<const Vec2> arc_centers() const {
    return std::span(convex.vertices).first(convex.radius > 0 ? convex.vertices.size() : 0);
  }

  // Negative outside.
  double depth_at(Vec2 point) const {
    double height = convex.vertices.size() > 2 ? -std::numeric_limits<double>::infinity() : 1;
    for (std::size_t i = 0; i < convex.normals.size(); ++i)
      height = std::max(height, dot(point - convex.vertices[i], convex.normals[i]));
    if (height <= 0 || convex.radius == 0) return convex.radius - height;
    double distance = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < convex.vertices.size(); ++i)
      distance =
          std::min(distance, length(point - nearest_on_segment(point, convex.vertices[i], vertex_after(i))));
    return convex.radius - distance;
  }
};

using Offer = FunctionRef<void(Vec2)>;

// Crossings just past an end count, since sides often meet exactly there.
bool is_along_side(double share) { return share >= -1e-9 && share <= 1 + 1e-9; }

void cross_sides(const Segment& p, const Segment& q, Offer offer) {
  const double turn = cross(p.b - p.a, q.b - q.a);
  if (turn == 0) return;
  const double along_p = cross(q.a - p.a, q.b - q.a) / turn;
  if (is_along_side(along_p) && is_along_side(cross(q.a - p.a, p.b - p.a) / turn))
    offer(p.a + (p.b - p.a) * along_p);
}

void cross_side_and_circle(const Segment& side, const Circle& circle, Offer offer) {
  const double extent = length(side.b - side.a);
  if (extent == 0) return;
  const Vec2 direction = (side.b - side.a) / extent;
  const double aside = cross(direction, circle.center - side.a);
  if (std::abs(aside) > circle.radius) return;
  const double half_chord = std::sqrt((circle.radius - aside) * (circle.radius + aside));
  for (const double sign : {-1.0, 1.0})
    if (const double at = dot(direction, circle.center - side.a) + sign * half_chord;
        is_along_side(at / extent))
      offer(side.a + direction * at);
}

// All regions of one pair have the same radius.
void cross_circles(Vec2 one, Vec2 other, double radius, Offer offer) {
  const double half = length(other - one) / 2;
  if (half == 0 || half > radius) return;
  const Vec2 aside = left_perp(other - one) * (std::sqrt((radius - half) * (radius + half)) / (2 * half));
  for (const double sign : {-1.0, 1.0}) offer((one + other) * 0.5 + aside * sign);
}

void cross_rims(const Region& one, const Region& other, Offer offer) {
  const double radius = one.convex.radius;
  for (const Segment& side : one.sides) {
    for (const Segment& other_side : other.sides) cross_sides(side, other_side, offer);
    for (const Vec2 center : other.arc_centers()) cross_side_and_circle(side, {center, radius}, offer);
  }
  for (const Vec2 center : one.arc_centers()) {
    for (const Segment& side : other.sides) cross_side_and_circle(side, {center, radius}, offer);
    for (const Vec2 other_center : other.arc_centers()) cross_circles(center, other_center, radius, offer);
  }
}

bool has_no_area(const PreparedShape& shape) {
  return shape.pieces[0].vertices.size() < 3 && shape.pieces[0].radius == 0;
}

// A segment could lie along a cut, and a point on one, and so be inside neither piece. A hair's breadth
// prevents that. Segments get no longer, so that one still fits a gap of its own length.
std::vector<Convex> pieces_to_part(const PreparedShape& shape, const PreparedShape& other, double hair) {
  if (!has_no_area(shape) || !(other.concave() || has_no_area(other))) return shape.pieces;
  std::vector<Convex> thickened;
  for (const Convex& piece : shape.pieces) {
    const Vec2 from = piece.vertices.front();
    const Vec2 to = piece.vertices.back();
    const Vec2 aside = (piece.normals.empty() ? Vec2{0, -1} : piece.normals[0]) * hair;
    const Vec2 ahead = piece.normals.empty() ? left_perp(aside) : Vec2{};
    Convex& box = thickened.emplace_back();
    box.vertices = {from - ahead + aside, to + ahead + aside, to + ahead - aside, from - ahead - aside};
    // Those of so short an edge would be all rounding.
    box.normals = {aside / hair, left_perp(aside) / hair, -aside / hair, -left_perp(aside) / hair};
  }
  return thickened;
}

class WayOutSearch {
 public:
  explicit WayOutSearch(const PreparedPair& pair)
      : blur_(1e-13 * std::max({length(pair.a.bounds.min), length(pair.a.bounds.max),
                                length(pair.b.bounds.min), length(pair.b.bounds.max)})),
        a_(pieces_to_part(pair.a, pair.b, 8 * blur_)),
        b_(pieces_to_part(pair.b, pair.a, 8 * blur_)),
        tree_a_(boxes_of_pieces(a_)),
        tree_b_(boxes_of_pieces(b_)) {}

  std::optional<WayOut> run() {
    // In steps that each take some nanoseconds: a fraction of a second in all.
    constexpr std::size_t most_work = 30'000'000;
    candidates_.push({0, {}});
    while (!candidates_.empty() && work_ < most_work) {
      const Candidate nearest = candidates_.top();
      candidates_.pop();
      reached_ = std::max(reached_, nearest.distance);
      if (is_covered(nearest.way.move)) continue;
      Region* const cover = deepest_region_at(nearest.way.move);
      if (cover == nullptr) return nearest.way;
      take_up(*cover);
    }
    return std::nullopt;
  }

 private:
  struct Candidate {
    double distance;
    WayOut way;

    // Of equal ways, the upward and then the rightward.
    bool operator<(const Candidate& other) const {
      return std::tuple(-distance, way.move.y, way.move.x) <
             std::tuple(-other.distance, other.way.move.y, other.way.move.x);
    }
  };

  // By a region that has been taken up. The newest are the likeliest.
  bool is_covered(Vec2 move) {
    return std::any_of(taken_.rbegin(), taken_.rend(), [&](const Region* region) {
      ++work_;
      if (!region->box.contains(move)) return false;
      work_ += region->sides.size();
      return region->depth_at(move) > blur_;
    });
  }

  // The deepest reaches farthest, and so spares the most others. A few dozen are enough to choose from.
  Region* deepest_region_at(Vec2 move) {
    constexpr int enough = 32;
    Region* deepest = nullptr;
    double depth = blur_;
    int covering = 0;
    const auto apart = [&](const Aabb& of_a, const Aabb& of_b) {
      work_ += 4;
      return of_a.overlaps({of_b.min + move, of_b.max + move}) ? 0.0 : 1.0;
    };
    tree_a_.search(tree_b_, apart, 0, [&](std::size_t i, std::size_t j) {
      const auto [place, is_new] = regions_.try_emplace({i, j}, a_[i], b_[j], i, j);
      work_ += place->second.sides.size() * (is_new ? 64 : 4);
      const double here = place->second.depth_at(move);
      if (here > blur_) ++covering;
      if (here > depth && !place->second.taken_up) {
        deepest = &place->second;
        depth = here;
      }
      return covering >= enough && deepest != nullptr ? -1.0 : 0.0;
    });
    return deepest;
  }

  void take_up(Region& region) {
    const auto offer = [&](Vec2 move) {
      work_ += 16;
      // All that is nearer than the search has reached is known to be covered.
      if (length(move) >= reached_ - blur_ && region.depth_at(move) <= blur_)
        candidates_.push({length(move), {move, region.piece_a, region.piece_b}});
    };
    for (const Segment& side : region.sides) {
      offer(nearest_on_segment(Vec2{}, side.a, side.b));
      offer(side.a);
    }
    for (const Vec2 center : region.arc_centers())
      offer(center + unit_or(-center, {0, 1}) * region.convex.radius);
    for (const Region* other : taken_) {
      ++work_;
      if (!other->box.grown(blur_).overlaps(region.box)) continue;
      work_ += region.sides.size() * other->sides.size();
      cross_rims(region, *other, offer);
    }
    region.taken_up = true;
    taken_.push_back(&region);
  }

  double blur_;  // lengths below this are rounding
  std::vector<Convex> a_;
  std::vector<Convex> b_;
  PieceTree tree_a_;
  PieceTree tree_b_;
  std::map<std::pair<std::size_t, std::size_t>, Region> regions_;
  std::vector<const Region*> taken_;
  std::priority_queue<Candidate> candidates_;
  double reached_ = 0;
  std::size_t work_ = 0;
};

}  // namespace

std::optional<WayOut> find_way_out(const PreparedPair& pair) { return WayOutSearch(pair).run(); }

std::optional<Vec2> way_out_of(const PreparedPair& pair, const PairAnswer& answer) {
  if (answer.depth == 0) return Vec2{};
  const std::optional<WayOut> way = find_way_out(pair);
  // Adding 0 turns -0 into 0.
  return way ? std::optional(way->move + 0.0) : std::nullopt;
}

// Only the hull of the differences between vertices that share a normal: linear, not quadratic.
std::vector<Vec2> minkowski_outline(const Convex& a, const Convex& b) {
  std::vector<Vec2> corners{a.vertices[0] - b.vertices[0]};
  const auto add_edges = [&corners](const Convex& own, const Convex& other, double sign) {
    std::size_t facing = 0;
    for (std::size_t i = 0; i < own.normals.size(); ++i) {
      facing = climb_to_furthest<double>(other.vertices, -own.normals[i], facing);
      // With its neighbours, since either may tie with it along a parallel edge.
      const std::size_t count = other.vertices.size();
      for (const std::size_t end : {i, (i + 1) % own.vertices.size()})
        for (const std::size_t tied : {facing + count - 1, facing, facing + 1})
          corners.push_back((own.vertices[end] - other.vertices[tied % count]) * sign);
    }
  };
  add_edges(a, b, 1);
  add_edges(b, a, -1);
  return convex_hull(corners);
}

}  // namespace sat
