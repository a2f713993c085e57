// A binary tree of boxes that can be edited: every branch's box holds those of its two children.
//
// An edit marks the path above it as stale. rebuild_stale() then takes the stale branches apart and
// joins the sound subtrees below them anew, which keeps the tree balanced without rotations.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/geometry/aabb.hpp"

namespace sat::broad {

class BoxTree {
 public:
  static constexpr std::uint32_t none = 0xFFFFFFFF;

  struct Node {
    Aabb box;
    std::array<std::uint32_t, 2> children{none, none};  // a leaf has {none, its payload}
    std::uint32_t parent = none;
    std::uint16_t height = 0;  // 0 for a leaf, and for a node that is not in use
    bool stale = false;

    bool is_leaf() const { return children[0] == none; }
    std::uint32_t payload() const { return children[1]; }
  };

  const std::vector<Node>& nodes() const { return nodes_; }
  std::uint32_t root() const { return root_; }

  // A leaf keeps its index for life. This one is not in the tree until insert() or rebuild_stale().
  std::uint32_t make_leaf(const Aabb& box, std::uint32_t payload);
  void set_payload(std::uint32_t leaf, std::uint32_t payload) { nodes_[leaf].children[1] = payload; }
  // Beside the node where it adds the least to the branches' perimeters.
  void insert(std::uint32_t leaf);
  // Has the next rebuild place the leaf: the quick way to add many.
  void insert_later(std::uint32_t leaf);
  void remove(std::uint32_t leaf);
  void set_box(std::uint32_t leaf, const Aabb& box);
  void clear();

  // Call it after edits and before any search.
  void rebuild_stale();

  std::size_t memory_bytes() const;

 private:
  struct Subtree {
    Vec2 center;
    std::uint32_t node;
  };

  std::uint32_t allocate();
  void release(std::uint32_t node);
  void replace_child(std::uint32_t parent, std::uint32_t from, std::uint32_t to);
  void mark_stale(std::uint32_t node);
  std::uint32_t best_sibling(const Aabb& box) const;
  void gather_sound(std::uint32_t node);
  std::uint32_t join(std::size_t begin, std::size_t end, int depth);

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> free_;
  std::vector<Subtree> subtrees_;  // waiting to be joined
  std::uint32_t root_ = none;
};

}  // namespace sat::broad
