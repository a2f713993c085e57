// The shortest way out of one piece often leads into the next. So a contact is one of two things:
// the MTV of two pieces, where both real outlines have that normal; or the way from a corner that is
// sunk in the other shape to the nearest point of that shape's outline. Any move that parts the
// shapes is at least as long as each of these, so the deepest of them never exaggerates. Where they
// miss the overlap, as when edges lie on edges, the shortest way out takes their place.
#include "core/narrow/pair/outline_contact.hpp"

#include <set>

#include "core/geometry/ring.hpp"
#include "core/narrow/clipping.hpp"
#include "core/narrow/pair/real_outline.hpp"
#include "core/narrow/pair/way_out.hpp"

namespace sat {
namespace {

// The points that touch once B has moved along an MTV: where the two farthest features overlap.
std::pair<Vec2, Vec2> touching_points(const Convex& a, const Convex& b, Vec2 normal, double blur) {
  const Vec2 tangent = left_perp(normal);
  Projection<double> shared{-HUGE_VAL, HUGE_VAL};
  const auto front_of = [&](const Convex& piece, Vec2 direction) {
    const double front = dot(piece.vertices[furthest_vertex<double>(piece.vertices, direction)], direction);
    Projection<double> feature{HUGE_VAL, -HUGE_VAL};
    for (const Vec2 vertex : piece.vertices)
      if (dot(vertex, direction) >= front - blur)
        feature = {std::min(feature.min, dot(vertex, tangent)), std::max(feature.max, dot(vertex, tangent))};
    shared = {std::max(shared.min, feature.min), std::min(shared.max, feature.max)};
    return direction * (front + piece.radius);
  };
  const Vec2 on_a = front_of(a, normal);
  const Vec2 on_b = front_of(b, -normal);
  const Vec2 middle = tangent * ((shared.min + shared.max) / 2);
  return {on_a + middle, on_b + middle};
}

class OutlineContacts {
 public:
  explicit OutlineContacts(const PreparedPair& pair)
      : pair_(pair), a_(pair.a), b_(pair.b), blur_(std::max(a_.blur(), b_.blur())) {}

  std::optional<PairContact> deepest(const std::vector<TestedPieces>& deepest_first) {
    for (const TestedPieces& pieces : deepest_first)
      if (offer_mtv(pieces)) break;
    for (const TestedPieces& pieces : deepest_first)
      for (const Side side : {Side::a, Side::b}) offer_corners(pieces, side, true);

    // The way out is at least as long as the deepest pieces' overlap, so far less than that hides something.
    const TestedPieces& first = deepest_first.front();
    const bool overlapping = -first.answer.gap > pair_.epsilon || lies_along_a_cut(deepest_first);
    if (best_ && (!overlapping || depth() > std::max(pair_.epsilon, -first.answer.gap / 2))) return best_;
    if (overlapping && take_way_out()) return best_;

    // What is left: links that only touch, and outlines too intricate for that search.
    if (best_ && depth() > pair_.epsilon) return best_;
    for (const TestedPieces& pieces : deepest_first)
      if (offer_crossed_edge(pieces)) return best_;
    for (const Side side : {Side::a, Side::b}) offer_corners(first, side, false);
    return best_;
  }

 private:
  const RealOutline& outline(Side side) const { return side == Side::a ? a_ : b_; }
  const Convex& piece(const TestedPieces& pieces, Side side) const {
    return side == Side::a ? pair_.a.pieces[pieces.a] : pair_.b.pieces[pieces.b];
  }
  static Side opposite(Side side) { return side == Side::a ? Side::b : Side::a; }
  double depth() const { return -best_->pieces.answer.gap; }

  // `outward` points out of the shape on that side.
  void offer(const TestedPieces& pieces, Side side, Vec2 outward, double sunk, std::vector<Vec2> points) {
    if (best_ && sunk <= depth() + blur_) return;
    best_ = {{pieces.a, pieces.b, {true, -sunk, side == Side::a ? outward : -outward}}, std::move(points)};
  }

  bool offer_mtv(const TestedPieces& pieces) {
    const Vec2 normal = unit_or(pieces.answer.normal, {1, 0});
    ClippedContact contact =
        clip_contact(piece(pieces, Side::a).view(), piece(pieces, Side::b).view(), normal, pair_.epsilon);
    const auto is_real = [&](Vec2 on_a, Vec2 on_b) {
      return a_.faces(on_a, normal) && b_.faces(on_b, -normal);
    };
    const auto [on_a, on_b] = touching_points(piece(pieces, Side::a), piece(pieces, Side::b), normal, blur_);
    if (!is_real(on_a, on_b) && !is_real(contact.on_a, contact.on_b)) return false;
    offer(pieces, Side::a, normal, -pieces.answer.gap, std::move(contact.points));
    return true;
  }

  // A segment there is inside the solid, though it only touches each piece.
  bool lies_along_a_cut(const std::vector<TestedPieces>& hits) const {
    if (a_.solid() == b_.solid()) return false;
    return std::ranges::any_of(hits, [&](const TestedPieces& pieces) {
      const ClippedContact contact =
          clip_contact(piece(pieces, Side::a).view(), piece(pieces, Side::b).view(),
                       unit_or(pieces.answer.normal, {1, 0}), pair_.epsilon);
      return (a_.solid() ? a_.way_out(contact.on_b) : b_.way_out(contact.on_a)).distance > pair_.epsilon;
    });
  }

  bool take_way_out() {
    const std::optional<WayOut> way = find_way_out(pair_);
    if (!way || length(way->move) <= pair_.epsilon) return false;
    const Vec2 normal = way->move / length(way->move);
    best_ = {{way->piece_a, way->piece_b, {true, -length(way->move), normal}},
             clip_contact(pair_.a.pieces[way->piece_a].view(), pair_.b.pieces[way->piece_b].view(), normal,
                          pair_.epsilon)
                 .points};
    return true;
  }

  void offer_corners(const TestedPieces& pieces, Side side, bool must_lead) {
    const Side wall = opposite(side);
    const Convex& own = piece(pieces, side);
    const Convex& other = piece(pieces, wall);
    const Aabb reach = bounds_of_points(other.vertices).grown(own.radius + other.radius);
    for (std::size_t i = 0; i < own.vertices.size(); ++i) {
      const Vec2 corner = own.vertices[i];
      if (!reach.contains(corner) || (must_lead && !tried_.insert(&own.vertices[i]).second)) continue;
      const auto [outward, distance] = outline(wall).way_out(corner);
      const double sunk = distance + own.radius + other.radius;
      if (sunk <= blur_ || (best_ && sunk <= depth())) continue;
      // The corner must lead the way in, or moving it out would only push its neighbours deeper.
      const bool leads = dot(corner - own.vertices[climb_to_furthest<double>(own.vertices, -outward, i)],
                             outward) <= blur_ &&
                         outline(side).faces(corner, -outward);
      if (leads || !must_lead) offer(pieces, wall, outward, sunk, {corner - outward * own.radius});
    }
  }

  // The least overlap on the normal of a concave shape's real edge that the other piece touches.
  bool offer_crossed_edge(const TestedPieces& pieces) {
    std::optional<PairContact> least;
    for (const Side side : {Side::a, Side::b}) {
      if (!(side == Side::a ? pair_.a : pair_.b).concave()) continue;
      const Convex& other = piece(pieces, opposite(side));
      for (const auto* edge :
           outline(side).edges_near(bounds_of_points(other.vertices), other.radius + pair_.epsilon)) {
        const NearestFeature<double> meeting =
            run_gjk<double>(std::array{edge->ends.a, edge->ends.b}, other.vertices);
        if (meeting.gap - other.radius > pair_.epsilon + blur_) continue;
        for (const Vec2 outward : {edge->outward, outline(side).solid() ? edge->outward : -edge->outward}) {
          const Vec2 deepest = other.vertices[furthest_vertex<double>(other.vertices, -outward)];
          const double gap = dot(deepest - edge->ends.a, outward) - other.radius;
          if (!least || gap > least->pieces.answer.gap)
            least = {{pieces.a, pieces.b, {true, gap, side == Side::a ? outward : -outward}},
                     {meeting.on_a()}};
        }
      }
    }
    if (least) best_ = least;
    return least.has_value();
  }

  const PreparedPair& pair_;
  RealOutline a_;
  RealOutline b_;
  double blur_;
  std::set<const Vec2*> tried_;  // corners
  std::optional<PairContact> best_;
};

}  // namespace

std::optional<PairContact> deepest_outline_contact(const PreparedPair& pair,
                                                   std::span<const TestedPieces> tested) {
  std::vector<TestedPieces> hits;
  for (const TestedPieces& pieces : tested)
    if (pieces.answer.colliding) hits.push_back(pieces);
  std::stable_sort(hits.begin(), hits.end(),
                   [](const auto& p, const auto& q) { return p.answer.gap < q.answer.gap; });
  return OutlineContacts(pair).deepest(hits);
}

}  // namespace sat
