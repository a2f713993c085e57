#include "core/narrow/pair/piece_search.hpp"

#include <map>

#include "core/geometry/ring.hpp"
#include "core/narrow/clipping.hpp"
#include "core/narrow/pair/outline_contact.hpp"
#include "core/narrow/pair/piece_tree.hpp"

namespace sat {
namespace {

// The edges of the pieces, except those that two pieces share.
struct PieceRim {
  std::vector<Aabb> boxes;
  std::vector<std::size_t> pieces;

  explicit PieceRim(std::span<const Convex> all) {
    std::map<std::array<double, 4>, std::size_t> edges;
    for (std::size_t piece = 0; piece < all.size(); ++piece) {
      const std::vector<Vec2>& ring = all[piece].vertices;
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 p = ring[i];
        const Vec2 q = ring[(i + 1) % ring.size()];
        if (ring.size() < 3 || edges.erase({q.x, q.y, p.x, p.y}) == 0) edges[{p.x, p.y, q.x, q.y}] = piece;
      }
    }
    for (const auto& [ends, piece] : edges) {
      boxes.push_back(bounds_of_points(std::array{Vec2{ends[0], ends[1]}, Vec2{ends[2], ends[3]}})
                          .grown(all[piece].radius));
      pieces.push_back(piece);
    }
  }
};

class PieceSearch {
 public:
  PieceSearch(const PreparedPair& pair, SatGoal goal)
      : pair_(pair),
        goal_(goal),
        boxes_a_(boxes_of_pieces(pair.pieces_a())),
        boxes_b_(boxes_of_pieces(pair.pieces_b())),
        limit_(goal == SatGoal::early_exit ? pair.epsilon : std::numeric_limits<double>::infinity()) {}

  std::vector<TestedPieces> run() {
    // Ample for pieces of ordinary proportions, and still linear in their number.
    const std::size_t budget = 4096 + 8 * (boxes_a_.size() + boxes_b_.size());
    PieceTree(boxes_a_).search_near(PieceTree(boxes_b_), limit_, [&](std::size_t i, std::size_t j) {
      test(i, j);
      return (hit_ && goal_ == SatGoal::early_exit) || tested_.size() == budget ? -1 : limit_;
    });
    if (tested_.size() == budget && !hit_) search_rims();
    return std::move(tested_);
  }

 private:
  void test(std::size_t i, std::size_t j) {
    PieceAnswer answer = pair_.test(i, j, goal_);
    // An overridden test may see a hit in pieces that a search for hits would never have tried.
    const double apart = distance_between_boxes(boxes_a_[i], boxes_b_[j]);
    if (answer.colliding && apart > pair_.epsilon) answer = {false, apart, answer.normal};
    tested_.push_back({i, j, answer});
    limit_ = std::min(limit_, std::max(answer.gap, pair_.epsilon));
    hit_ = hit_ || answer.colliding;
  }

  // Long slivers have boxes that nearly all overlap. But shapes come nearest at their outlines, which
  // have short edges, unless one is inside the other, and then so is any one of its pieces.
  void search_rims() {
    for (std::size_t i = 0; i < boxes_a_.size() && !hit_; ++i) test(i, 0);
    for (std::size_t j = 0; j < boxes_b_.size() && !hit_; ++j) test(0, j);
    if (hit_) return;
    const PieceRim a(pair_.pieces_a());
    const PieceRim b(pair_.pieces_b());
    PieceTree(a.boxes).search_near(PieceTree(b.boxes), limit_, [&](std::size_t i, std::size_t j) {
      test(a.pieces[i], b.pieces[j]);
      return hit_ ? -1 : limit_;
    });
  }

  const PreparedPair& pair_;
  SatGoal goal_;
  std::vector<Aabb> boxes_a_;
  std::vector<Aabb> boxes_b_;
  double limit_;  // pieces further apart than this do not matter
  bool hit_ = false;
  std::vector<TestedPieces> tested_;
};

}  // namespace

std::vector<TestedPieces> search_pieces(const PreparedPair& pair, SatGoal goal) {
  if (pair.pieces_a().size() == 1 && pair.pieces_b().size() == 1) return {{0, 0, pair.test(0, 0, goal)}};
  return PieceSearch(pair, goal).run();
}

PairContact deciding_contact(const PreparedPair& pair, std::span<const TestedPieces> tested) {
  const TestedPieces& best =
      *std::min_element(tested.begin(), tested.end(), [](const auto& p, const auto& q) {
        return std::pair(!p.answer.colliding, p.answer.gap) < std::pair(!q.answer.colliding, q.answer.gap);
      });
  if (!best.answer.colliding) return {best, {}};
  if ((pair.a.concave() || pair.b.concave()) && !pair.overrides)
    if (std::optional<PairContact> contact = deepest_outline_contact(pair, tested))
      return std::move(*contact);
  return {best,
          clip_contact(pair.clean_piece(Side::a, best.a).view(), pair.clean_piece(Side::b, best.b).view(),
                       unit_or(best.answer.normal, {1, 0}), pair.epsilon)
              .points};
}

PairAnswer answer_from(const PreparedPair& pair, const PairContact& contact) {
  const PieceAnswer& found = contact.pieces.answer;
  // Adding 0 turns -0 into 0.
  PairAnswer answer{
      found.colliding, found.normal + 0.0, 0, 0, contact.points, pair.a.concave() || pair.b.concave()};
  if (!found.colliding) answer.distance = std::max(0.0, found.gap);
  if (found.colliding && -found.gap > pair.epsilon) answer.depth = -found.gap;
  for (Vec2& point : answer.points) point += pair.origin;
  return answer;
}

}  // namespace sat
