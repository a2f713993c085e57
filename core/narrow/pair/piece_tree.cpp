#include "core/narrow/pair/piece_tree.hpp"

#include "core/geometry/ring.hpp"

namespace sat {

PieceTree::PieceTree(std::span<const Aabb> boxes, std::span<const std::uint64_t> tags) {
  std::vector<Node> leaves;
  leaves.reserve(boxes.size());
  for (const Aabb& box : boxes)
    leaves.push_back({box, tags.empty() ? 0 : tags[leaves.size()], leaves.size(), 0});
  nodes_.reserve(2 * leaves.size());
  build(leaves);
}

void PieceTree::build(std::span<Node> leaves) {
  const std::size_t index = nodes_.size();
  nodes_.push_back(leaves[0]);
  if (leaves.size() == 1) return;
  Aabb centers;
  for (const Node& leaf : leaves) {
    nodes_[index].box.include(leaf.box);
    nodes_[index].tags |= leaf.tags;
    centers.include(leaf.box.center());
  }
  const int axis = centers.size().x >= centers.size().y ? 0 : 1;
  const std::size_t half = leaves.size() / 2;
  std::nth_element(leaves.begin(), leaves.begin() + static_cast<std::ptrdiff_t>(half), leaves.end(),
                   [axis](const Node& p, const Node& q) {
                     return std::pair(p.box.center()[axis], p.item) < std::pair(q.box.center()[axis], q.item);
                   });
  build(leaves.first(half));
  nodes_[index].second = nodes_.size();
  build(leaves.subspan(half));
}

void PieceTree::search(const PieceTree& other, LowerBound bound, double limit, Visit visit) const {
  search(other, bound, [](std::uint64_t, std::uint64_t) { return true; }, limit, visit);
}

void PieceTree::search(const PieceTree& other, LowerBound bound, Admit admit, double limit,
                       Visit visit) const {
  struct Branch {
    std::size_t own;
    std::size_t other;
    double bound;
  };
  const auto branch = [&](std::size_t i, std::size_t j) {
    return Branch{i, j, bound(nodes_[i].box, other.nodes_[j].box)};
  };
  std::vector<Branch> stack{branch(0, 0)};
  while (!stack.empty()) {
    const auto [i, j, least] = stack.back();
    stack.pop_back();
    if (least > limit) continue;
    const Node& p = nodes_[i];
    const Node& q = other.nodes_[j];
    if (!admit(p.tags, q.tags)) continue;
    if (p.second == 0 && q.second == 0) {
      limit = visit(p.item, q.item);
      continue;
    }
    const bool split_own = q.second == 0 || (p.second != 0 && p.box.longest_side() >= q.box.longest_side());
    const Branch first = split_own ? branch(i + 1, j) : branch(i, j + 1);
    const Branch second = split_own ? branch(p.second, j) : branch(i, q.second);
    stack.push_back(first.bound <= second.bound ? second : first);
    stack.push_back(first.bound <= second.bound ? first : second);
  }
}

void PieceTree::search_near(const PieceTree& other, double limit, Visit visit) const {
  search(other, [](const Aabb& p, const Aabb& q) { return distance_between_boxes(p, q); }, limit, visit);
}

void PieceTree::search_near(const Aabb& box, double limit, FunctionRef<double(std::size_t)> visit) const {
  search_near(PieceTree({&box, 1}), limit, [visit](std::size_t item, std::size_t) { return visit(item); });
}

double distance_between_boxes(const Aabb& a, const Aabb& b) {
  return length(Vec2{std::max({0.0, a.min.x - b.max.x, b.min.x - a.max.x}),
                     std::max({0.0, a.min.y - b.max.y, b.min.y - a.max.y})});
}

std::vector<Aabb> boxes_of_pieces(std::span<const Convex> pieces) {
  std::vector<Aabb> boxes;
  boxes.reserve(pieces.size());
  for (const Convex& piece : pieces) boxes.push_back(bounds_of_points(piece.vertices).grown(piece.radius));
  return boxes;
}

}  // namespace sat
