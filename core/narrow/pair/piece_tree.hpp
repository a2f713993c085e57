// A fixed tree of boxes over the pieces or edges of a shape, to find the few that matter.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry/aabb.hpp"
#include "core/geometry/convex.hpp"
#include "core/support/function_ref.hpp"

namespace sat {

class PieceTree {
 public:
  // No more than the score of any two items inside these boxes.
  using LowerBound = FunctionRef<double(const Aabb&, const Aabb&)>;
  // Given an item of each tree. Returns the highest score that is still of interest.
  using Visit = FunctionRef<double(std::size_t, std::size_t)>;

  // Whether any two items could be of interest whose tags have bits among these.
  using Admit = FunctionRef<bool(std::uint64_t, std::uint64_t)>;

  // At least one. `tags` has a set of bits for each, or is empty.
  explicit PieceTree(std::span<const Aabb> boxes, std::span<const std::uint64_t> tags = {});

  // Branch and bound: visits the pairs of items, the most promising first, that could score within `limit`.
  void search(const PieceTree& other, LowerBound bound, double limit, Visit visit) const;
  void search(const PieceTree& other, LowerBound bound, Admit admit, double limit, Visit visit) const;
  // The same by distance, against another tree or one box.
  void search_near(const PieceTree& other, double limit, Visit visit) const;
  void search_near(const Aabb& box, double limit, FunctionRef<double(std::size_t)> visit) const;

 private:
  struct Node {
    Aabb box;
    std::uint64_t tags = 0;  // of all the items below
    std::size_t item = 0;
    std::size_t second = 0;  // the first child follows its parent; 0 in a leaf
  };

  void build(std::span<Node> leaves);

  std::vector<Node> nodes_;
};

// 0 if they overlap.
double distance_between_boxes(const Aabb& a, const Aabb& b);

std::vector<Aabb> boxes_of_pieces(std::span<const Convex> pieces);

}  // namespace sat
