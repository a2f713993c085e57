#include "core/narrow/concave/piece_search.hpp"

#include "core/narrow/clipping.hpp"
#include "core/narrow/concave/outline_contact.hpp"
#include "core/narrow/concave/piece_tree.hpp"

namespace sat {

std::vector<TestedPieces> search_pieces(const PreparedPair& pair, SatGoal goal) {
  if (pair.pieces_a().size() == 1 && pair.pieces_b().size() == 1) return {{0, 0, pair.test(0, 0, goal)}};

  const std::vector<Aabb> boxes_a = boxes_of_pieces(pair.pieces_a());
  const std::vector<Aabb> boxes_b = boxes_of_pieces(pair.pieces_b());
  std::vector<TestedPieces> tested;
  double limit = goal == SatGoal::early_exit ? pair.epsilon : std::numeric_limits<double>::infinity();
  PieceTree(boxes_a).search(
      PieceTree(boxes_b), [](const Aabb& p, const Aabb& q) { return distance_between_boxes(p, q); }, limit,
      [&](std::size_t i, std::size_t j) {
        PieceAnswer answer = pair.test(i, j, goal);
        // A faulty test may see a hit in pieces that a search for hits would never have tried.
        const double apart = distance_between_boxes(boxes_a[i], boxes_b[j]);
        if (answer.colliding && apart > pair.epsilon) answer = {false, apart, answer.normal};
        tested.push_back({i, j, answer});
        limit = std::min(limit, std::max(answer.gap, pair.epsilon));
        return answer.colliding && goal == SatGoal::early_exit ? -1 : limit;
      });
  return tested;
}

PairContact deciding_contact(const PreparedPair& pair, std::span<const TestedPieces> tested) {
  const TestedPieces& best =
      *std::min_element(tested.begin(), tested.end(), [](const auto& p, const auto& q) {
        return std::pair(!p.answer.colliding, p.answer.gap) < std::pair(!q.answer.colliding, q.answer.gap);
      });
  if (!best.answer.colliding) return {best, {}};
  if ((pair.a.concave() || pair.b.concave()) && !pair.faulty)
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
