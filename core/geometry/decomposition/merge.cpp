#include "core/geometry/decomposition/merge.hpp"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "core/geometry/ring.hpp"

namespace sat::decomposition {
namespace {

// Whether d lies inside the circle through the counter-clockwise triangle abc, beyond any doubt from
// rounding. Only the pieces' shapeliness depends on it.
bool clearly_in_circle(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  a -= d;
  b -= d;
  c -= d;
  const auto term = [](Vec2 p, Vec2 q, Vec2 r) {
    return dot(p, p) * (cross(q, r) - 1e-12 * (std::abs(q.x * r.y) + std::abs(q.y * r.x)));
  };
  return term(a, b, c) + term(b, c, a) + term(c, a, b) > 0;
}

class PieceMesh {
 public:
  PieceMesh(std::span<const Vec2> points, std::span<const SweepTriangle> triangles) : points_(points) {
    std::vector<std::tuple<SweepVertex, SweepVertex, Index>> sides;
    for (const SweepTriangle& triangle : triangles) {
      const auto base = static_cast<Index>(halves_.size());
      for (Index i = 0; i < 3; ++i) {
        const SweepVertex to = triangle[(i + 1) % 3];
        halves_.push_back({triangle[i], base + (i + 1) % 3, base + (i + 2) % 3});
        sides.emplace_back(std::min(triangle[i], to), std::max(triangle[i], to), base + i);
      }
    }
    std::sort(sides.begin(), sides.end());
    for (std::size_t i = 1; i < sides.size(); ++i) {
      const auto [low, high, half] = sides[i];
      const auto [other_low, other_high, other] = sides[i - 1];
      if (low != other_low || high != other_high) continue;
      halves_[half].twin = other;
      halves_[other].twin = half;
      diagonals_.push_back(half);
    }
  }

  // Lawson's flips toward the constrained Delaunay triangulation, whose thinnest triangle is the
  // fattest possible. They can number n², so they are rationed; any triangulation will do.
  void flip_thin_triangles() {
    std::size_t ration = 4 * diagonals_.size() * static_cast<std::size_t>(std::bit_width(diagonals_.size()));
    std::vector<Index> round = diagonals_;
    std::vector<Index> next_round;
    std::vector<bool> waiting(halves_.size());
    for (const Index half : round) waiting[half] = true;
    while (!round.empty() && ration > 0) {
      for (const Index half : round) {
        waiting[half] = false;
        if (ration == 0 || !flip(half)) continue;
        --ration;
        const Half& one = halves_[half];
        const Half& other = halves_[one.twin];
        for (const Index side : {one.next, one.previous, other.next, other.previous}) {
          const Index twin = halves_[side].twin;
          if (twin == none || waiting[side] || waiting[twin]) continue;
          waiting[side] = true;
          next_round.push_back(side);
        }
      }
      round = std::exchange(next_round, {});
    }
  }

  // Every reflex corner needs a cut, so a cut that serves two is kept longest; and short cuts give
  // the plumpest pieces.
  void remove_needless_diagonals() {
    const std::vector<bool> reflex = reflex_vertices();
    std::vector<std::tuple<int, double, Index>> order;
    for (const Index half : diagonals_) {
      const Index twin = halves_[half].twin;
      const Vec2 span = start(twin) - start(half);
      order.emplace_back(int{reflex[halves_[half].from]} + int{reflex[halves_[twin].from]}, -dot(span, span),
                         half);
    }
    std::sort(order.begin(), order.end());
    for (const auto& [served, shortness, half] : order) {
      const Index twin = halves_[half].twin;
      if (!convex_without(half) || !convex_without(twin)) continue;
      link(halves_[half].previous, halves_[twin].next);
      link(halves_[twin].previous, halves_[half].next);
      halves_[half].next = halves_[twin].next = none;
    }
  }

  std::vector<Ring> take_faces() {
    std::vector<Ring> faces;
    Ring face;
    for (Index first = 0; first < halves_.size(); ++first) {
      face.clear();
      for (Index half = first; halves_[half].next != none; half = std::exchange(halves_[half].next, none))
        face.push_back(start(half));
      if (!face.empty()) faces.push_back(clean_ring(face));
    }
    return faces;
  }

 private:
  using Index = std::uint32_t;
  static constexpr Index none = UINT32_MAX;

  // One side of an edge, with its face on the left.
  struct Half {
    SweepVertex from = 0;
    Index next = none;  // none once it is removed
    Index previous = none;
    Index twin = none;  // none on the boundary
  };

  Vec2 start(Index half) const { return points_[halves_[half].from]; }
  Vec2 finish(Index half) const { return start(halves_[half].next); }

  void link(Index first, Index second) {
    halves_[first].next = second;
    halves_[second].previous = first;
  }

  // The turn at the start of a diagonal, were it not there.
  int turn_without(Index half) const {
    return orientation(start(halves_[half].previous), start(half), finish(halves_[halves_[half].twin].next));
  }
  bool convex_without(Index half) const { return turn_without(half) >= 0; }

  bool flip(Index half) {
    const Index twin = halves_[half].twin;
    const Half one = halves_[half];
    const Half other = halves_[twin];
    if (!clearly_in_circle(start(half), start(twin), start(one.previous), start(other.previous)))
      return false;
    if (turn_without(half) <= 0 || turn_without(twin) <= 0) return false;
    halves_[half].from = halves_[other.previous].from;
    halves_[twin].from = halves_[one.previous].from;
    link(half, one.previous);
    link(one.previous, other.next);
    link(other.next, half);
    link(twin, other.previous);
    link(other.previous, one.next);
    link(one.next, twin);
    return true;
  }

  std::vector<bool> reflex_vertices() const {
    std::vector<bool> reflex(points_.size());
    for (Index arriving = 0; arriving < halves_.size(); ++arriving) {
      if (halves_[arriving].twin != none) continue;
      Index leaving = halves_[arriving].next;
      while (halves_[leaving].twin != none) leaving = halves_[halves_[leaving].twin].next;
      if (orientation(start(arriving), start(leaving), finish(leaving)) < 0)
        reflex[halves_[leaving].from] = true;
    }
    return reflex;
  }

  std::span<const Vec2> points_;
  std::vector<Half> halves_;
  std::vector<Index> diagonals_;  // one half of each
};

}  // namespace

std::vector<Ring> merge_triangles(std::span<const Vec2> points, std::span<const SweepTriangle> triangles) {
  PieceMesh mesh(points, triangles);
  mesh.flip_thin_triangles();
  mesh.remove_needless_diagonals();
  return mesh.take_faces();
}

}  // namespace sat::decomposition
