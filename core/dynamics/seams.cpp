#include "core/dynamics/seams.hpp"

#include "core/dynamics/one_way_contacts.hpp"
#include "core/narrow/step/line_cover.hpp"

namespace sat {
namespace {

// Judges one side of a contact: whether the normal leaves the *obstacle*'s solid toward the *mover*.
class SeamJudge {
 public:
  SeamJudge(const WorldState& state, const CurrentIndexes& indexes, Index obstacle, Index mover,
            double separation)
      : state_(state),
        indexes_(indexes),
        mover_index_(mover),
        obstacle_piece_(state.geometry->pieces[obstacle]),
        mover_piece_(state.geometry->pieces[mover]),
        solid_(indexes.of(state.statuses[obstacle_piece_.body])),
        obstacle_(state.posed(obstacle, obstacle_room_)),
        mover_(state.posed(mover, mover_room_)),
        margin_(state.settings.speculative_margin()),
        // Seams up to the slop wide are closed, but for a tiny mover only those that are small beside it.
        tolerance_(std::min(state.settings.slop(),
                            0.05 * std::max<double>(mover_piece_.reach, state.settings.slop()))) {
    // Wide enough for the mover's shadow on any edge that it touches, or has sunk behind.
    const double around = 1.42 * mover_piece_.reach + std::max(margin_, -separation) + 3 * tolerance_;
    const Aabb near_mover = Aabb{mover_.pose.position, mover_.pose.position}.grown(around);
    const Aabb near_obstacle = solid_.box_of(obstacle).grown(3 * tolerance_);
    find_solid(near_mover.intersection(near_obstacle), neighbours_);
    std::erase(neighbours_, obstacle);
  }

  // `manifold` runs from the obstacle to the mover.
  SeamOutcome judge(Manifold& manifold) const {
    if (neighbours_.empty()) return SeamOutcome::exposed;
    const Manifold::Point deepest = manifold.deepest();
    const Vec2 witness = deepest.position - manifold.normal * (deepest.separation / 2);
    if (leaves_solid(manifold.normal, witness, deepest.separation)) return SeamOutcome::exposed;
    if (const std::optional<Manifold> exit = way_out()) {
      manifold = *exit;
      const double center_depth =
          mover_.projected(exit->normal, mover_.pose.position).min - exit->deepest().separation;
      return center_depth > 4 * state_.settings.slop() ? SeamOutcome::embedded : SeamOutcome::buried;
    }
    manifold = on_best_exposed_edge(witness, deepest.separation);
    return SeamOutcome::buried;
  }

 private:
  // An edge of the obstacle's surface, in the world.
  struct Face {
    Vec2 start;
    Vec2 tangent;
    Vec2 normal;
    double extent;
  };

  Face face(std::size_t edge) const {
    const std::span<const Vec2> vertices = obstacle_.shape.vertices;
    const Vec2 normal = obstacle_.pose.rotation.apply(obstacle_.shape.normals[edge]);
    return {obstacle_.pose.apply(vertices[edge]) + normal * obstacle_.shape.radius, left_perp(normal), normal,
            length(vertices[(edge + 1) % vertices.size()] - vertices[edge])};
  }

  // The pieces in a region that make one solid with the obstacle.
  void find_solid(const Aabb& region, std::vector<Index>& found) const {
    found.clear();
    if (region.empty()) return;
    if (obstacle_piece_.type == BodyType::fixed)
      solid_.query(region, found);
    else
      solid_.query_within(state_.geometry->bodies[obstacle_piece_.body], region, found);
    std::erase_if(found, [&](Index index) {
      const Piece& piece = state_.geometry->pieces[index];
      return piece.sensor || !state_.may_meet(piece, mover_piece_) ||
             (piece.one_way && !is_borne_by(state_, indexes_, index, mover_index_));
    });
  }

  Stretch covered_by(Index piece, double reach, Vec2 origin, Vec2 direction) const {
    UnpackedHull room;
    return stretch_covered(state_.posed(piece, room), reach, origin, direction);
  }

  bool leaves_solid(Vec2 normal, Vec2 witness, double separation) const {
    const Vec2 local = obstacle_.pose.rotation.undo(normal);
    for (std::size_t edge = 0; edge < obstacle_.shape.normals.size(); ++edge) {
      const Vec2 own = obstacle_.shape.normals[edge];
      if (dot(own, local) > 0 && std::abs(cross(own, local)) < 1e-6)
        return is_exposed(face(edge), witness, false);
    }
    // At a corner, the normal is a ghost if a neighbour meets the corner and goes on beyond it. A circle
    // has no edge to fall back on, so in a crease between circles only a neighbour well above counts.
    const double beyond =
        tolerance_ + (obstacle_.shape.normals.empty() ? std::max(0.0, -separation) + margin_ : 0);
    return std::none_of(neighbours_.begin(), neighbours_.end(), [&](Index neighbour) {
      UnpackedHull room;
      const PosedConvex other = state_.posed(neighbour, room);
      const Stretch inside = stretch_covered(other, tolerance_, witness, normal);
      if (!inside.contains(0)) return false;
      return obstacle_.shape.normals.empty() ? inside.high > beyond + tolerance_
                                             : other.projected(normal, witness).max > beyond / 50;
    });
  }

  // Whether any of the face under the mover is uncovered. It is probed from a little outside, where a
  // neighbour that merely carries the same surface on does not reach.
  bool is_exposed(const Face& face, Vec2 witness, bool must_be_visible) const {
    const Projection<double> shadow = mover_.projected(face.tangent, face.start);
    const Stretch under{std::clamp(shadow.min, 0.0, face.extent), std::clamp(shadow.max, 0.0, face.extent)};
    const Vec2 probe = face.start + face.normal * (2 * tolerance_);
    covers_.clear();
    for (const Index neighbour : neighbours_)
      covers_.push_back(covered_by(neighbour, 1.001 * tolerance_, probe, face.tangent));

    const double nearest = std::clamp(dot(witness - face.start, face.tangent), under.low, under.high);
    Stretch buried{nearest, nearest};
    for (bool grew = true; grew;) {
      grew = false;
      for (const Stretch& cover : covers_) {
        if (cover.low > buried.high || cover.high < buried.low ||
            (cover.low >= buried.low && cover.high <= buried.high))
          continue;
        buried.include(cover.low);
        buried.include(cover.high);
        grew = true;
      }
    }
    // A chain has a back, which a mover sunk into the next link can touch but not see.
    const bool check_view = must_be_visible || obstacle_.shape.vertices.size() == 2;
    const auto serves = [&](double t) {
      return under.contains(t) && (!check_view || is_visible(probe + face.tangent * t));
    };
    return serves(buried.low) || serves(buried.high);
  }

  bool is_visible(Vec2 point) const {
    const Vec2 eye = mover_.pose.position;
    const double distance = length(point - eye);
    if (distance == 0) return true;
    return std::none_of(neighbours_.begin(), neighbours_.end(), [&](Index neighbour) {
      const Stretch blocked = covered_by(neighbour, 0, eye, (point - eye) / distance);
      return blocked.low > tolerance_ && blocked.low < distance;
    });
  }

  Manifold on_best_exposed_edge(Vec2 witness, double ghost_separation) const {
    Manifold best;
    double best_separation = -std::numeric_limits<double>::infinity();
    for (const std::size_t edge : edges_near(witness)) {
      const Face candidate = face(edge);
      const double separation = mover_.projected(candidate.normal, candidate.start).min;
      if (separation <= best_separation) continue;
      // A much deeper edge is the way out only for a mover that stands right over it.
      const bool deep = separation < std::min(ghost_separation, 0.0) - margin_;
      const Vec2 to_center = mover_.pose.position - candidate.start;
      const bool over_it =
          dot(to_center, candidate.normal) > -2 * tolerance_ && -separation < 2 * obstacle_piece_.reach &&
          Stretch{-tolerance_, candidate.extent + tolerance_}.contains(dot(to_center, candidate.tangent));
      if ((deep && !over_it) || !is_exposed(candidate, witness, deep)) continue;
      best = manifold_on_edge(obstacle_, edge, mover_, margin_);
      best_separation = separation;
    }
    return best;
  }

  // All the edges of a small piece; of a large one the nearest few, which keeps the search linear.
  std::span<const std::size_t> edges_near(Vec2 point) const {
    const std::size_t count = obstacle_.shape.normals.size();
    const Vec2 local = obstacle_.pose.undo(point);
    std::size_t nearest = 0;
    const auto height = [&](std::size_t i) {
      return dot(local - obstacle_.shape.vertices[i], obstacle_.shape.normals[i]);
    };
    for (std::size_t i = 1; i < count; ++i) nearest = height(i) > height(nearest) ? i : nearest;
    const std::size_t taken = std::min(count, edges_.size());
    for (std::size_t i = 0; i < taken; ++i) edges_[i] = (nearest + count - taken / 2 + i) % count;
    return std::span(edges_).first(taken);
  }

  // If the mover's centre is inside the obstacle: walks through the solid in eight directions, always
  // on with the one that has gone least far, until one comes out.
  std::optional<Manifold> way_out() const {
    const Vec2 center = mover_.pose.position;
    // A wall whose middle happens to lie in a loose body has not sunk into it, and has no way to go.
    if (mover_piece_.type != BodyType::dynamic && obstacle_piece_.type == BodyType::dynamic)
      return std::nullopt;
    if (obstacle_piece_.inner == 0 || !stretch_covered(obstacle_, tolerance_, center, {1, 0}).contains(0))
      return std::nullopt;
    constexpr double half = 0.7071067811865476;
    constexpr std::array<Vec2, 8> compass{
        {{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {half, half}, {-half, half}, {half, -half}, {-half, -half}}};
    // From tile to tile. It bounds the time for a body deep in a large solid.
    constexpr int most_hops = 2048;
    std::array<double, compass.size()> gone{};
    std::size_t way = 0;
    int hops = 0;
    for (; hops < most_hops; ++hops) {
      way = static_cast<std::size_t>(std::min_element(gone.begin(), gone.end()) - gone.begin());
      const Vec2 direction = obstacle_.pose.rotation.apply(compass[way]);
      const Vec2 at = center + direction * gone[way];
      find_solid(Aabb{at, at}.grown(tolerance_), along_the_way_);
      double further = 0;
      for (const Index piece : along_the_way_)
        if (const Stretch inside = covered_by(piece, tolerance_, at, direction); inside.contains(0))
          further = std::max(further, inside.high);
      if (further < tolerance_ / 100) break;
      gone[way] += further;
    }
    if (hops == most_hops) way = 0;  // so deep that any way will do, if it is always the same
    if (gone[way] < 3 * tolerance_) return std::nullopt;
    const Vec2 normal = obstacle_.pose.rotation.apply(compass[way]);
    return Manifold{normal, {{{center, mover_.projected(normal, center).min - gone[way]}}}, 1};
  }

  const WorldState& state_;
  const CurrentIndexes& indexes_;
  Index mover_index_;
  const Piece& obstacle_piece_;
  const Piece& mover_piece_;
  const PieceIndex& solid_;
  UnpackedHull obstacle_room_;
  UnpackedHull mover_room_;
  PosedConvex obstacle_;
  PosedConvex mover_;
  double margin_;
  double tolerance_;

  // Scratch, kept by each thread so that a step does not allocate. No result depends on their order.
  static inline thread_local std::vector<Index> neighbours_;
  static inline thread_local std::vector<Index> along_the_way_;
  static inline thread_local std::vector<Stretch> covers_;
  mutable std::array<std::size_t, SmallHull::capacity> edges_{};
};

}  // namespace

bool may_be_ghost(const WorldState& state, const Piece& obstacle, const Piece& mover, Vec2 normal,
                  const Manifold::Point& deepest) {
  if (!obstacle.may_be_buried || obstacle.type != BodyType::dynamic) return obstacle.may_be_buried;
  const bool deep = deepest.separation < -2 * state.settings.slop();
  // One loose piece can be led out of a thick part, but a long one may skewer several thin ones.
  if (mover.type == BodyType::dynamic && !mover.may_be_buried)
    return !deep || mover.reach < 2 * obstacle.inner;
  if (deep) return false;
  const auto velocity_of = [&](Index body) {
    const Twist& twist = state.velocities[body];
    return twist.linear + left_perp(deepest.position - state.center_of(body)) * twist.angular;
  };
  return dot(velocity_of(obstacle.body) - velocity_of(mover.body), normal) > 4 * state.settings.sleep_speed();
}

SeamOutcome avoid_buried_edges(const WorldState& state, const CurrentIndexes& indexes, Index piece_a,
                               Index piece_b, Manifold& manifold) {
  const Piece& a = state.geometry->pieces[piece_a];
  const Piece& b = state.geometry->pieces[piece_b];
  SeamOutcome outcome = SeamOutcome::exposed;
  if (a.sensor || b.sensor || !state.settings.overrides->mend_seams) return outcome;
  if (may_be_ghost(state, b, a, -manifold.normal, manifold.deepest())) {
    manifold = manifold.flipped();
    outcome = SeamJudge(state, indexes, piece_b, piece_a, manifold.deepest().separation).judge(manifold);
    manifold = manifold.flipped();
  }
  if (manifold.count > 0 && outcome != SeamOutcome::embedded &&
      may_be_ghost(state, a, b, manifold.normal, manifold.deepest()))
    outcome = std::max(
        outcome, SeamJudge(state, indexes, piece_a, piece_b, manifold.deepest().separation).judge(manifold));
  return outcome;
}

}  // namespace sat
