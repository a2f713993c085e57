#include "core/broad/box_tree.hpp"

#include <span>

#include "core/broad/storage.hpp"
#include "core/broad/world_edge.hpp"

namespace sat::broad {
namespace {

// The plane's counterpart of surface area: a random query meets a box in proportion to it.
double half_perimeter(const Aabb& box) { return (box.max.x - box.min.x) + (box.max.y - box.min.y); }

Aabb box_around(Aabb a, const Aabb& b) {
  a.include(b);
  return a;
}

}  // namespace

std::uint32_t BoxTree::allocate() {
  if (free_.empty()) {
    nodes_.emplace_back();
    return static_cast<std::uint32_t>(nodes_.size() - 1);
  }
  const std::uint32_t node = free_.back();
  free_.pop_back();
  return node;
}

void BoxTree::release(std::uint32_t node) {
  nodes_[node].height = 0;
  free_.push_back(node);
}

void BoxTree::clear() {
  nodes_.clear();
  free_.clear();
  subtrees_.clear();
  root_ = none;
}

std::uint32_t BoxTree::make_leaf(const Aabb& box, std::uint32_t payload) {
  const std::uint32_t leaf = allocate();
  nodes_[leaf] = {box, {none, payload}};
  return leaf;
}

void BoxTree::replace_child(std::uint32_t parent, std::uint32_t from, std::uint32_t to) {
  nodes_[to].parent = parent;
  if (parent == none)
    root_ = to;
  else
    nodes_[parent].children[nodes_[parent].children[0] == from ? 0 : 1] = to;
}

void BoxTree::mark_stale(std::uint32_t node) {
  for (; node != none && !nodes_[node].stale; node = nodes_[node].parent) nodes_[node].stale = true;
}

std::uint32_t BoxTree::best_sibling(const Aabb& box) const {
  // Boxes that arrive in sorted order grow a chain. The rebuild will undo it, so do not walk it all.
  constexpr int max_descent = 48;
  std::uint32_t index = root_;
  for (int depth = 0; depth < max_descent && !nodes_[index].is_leaf(); ++depth) {
    const Node& node = nodes_[index];
    // Stopping here costs a new branch. Going on costs this node's growth and at least the child's.
    const double cost_here = half_perimeter(box_around(node.box, box));
    const auto cost_below = [&](const Node& child) {
      const double grown = half_perimeter(box_around(child.box, box));
      const double in_child =
          child.is_leaf() ? grown : grown - half_perimeter(child.box) + half_perimeter(box);
      return cost_here - half_perimeter(node.box) + in_child;
    };
    const double first = cost_below(nodes_[node.children[0]]);
    const double second = cost_below(nodes_[node.children[1]]);
    if (cost_here < std::min(first, second)) break;
    index = node.children[second < first ? 1 : 0];
  }
  return index;
}

void BoxTree::insert(std::uint32_t leaf) {
  if (root_ == none) {
    replace_child(none, none, leaf);
    return;
  }
  const Aabb box = nodes_[leaf].box;
  const std::uint32_t sibling = best_sibling(box);
  const std::uint32_t branch = allocate();
  nodes_[branch] = {nodes_[sibling].box, {sibling, leaf}};
  replace_child(nodes_[sibling].parent, sibling, branch);
  nodes_[sibling].parent = nodes_[leaf].parent = branch;
  for (std::uint32_t node = branch; node != none; node = nodes_[node].parent) {
    nodes_[node].box.include(box);
    nodes_[node].stale = true;
  }
}

void BoxTree::insert_later(std::uint32_t leaf) {
  subtrees_.push_back({within_world(nodes_[leaf].box).center(), leaf});
}

void BoxTree::remove(std::uint32_t leaf) {
  const std::uint32_t branch = nodes_[leaf].parent;
  release(leaf);
  if (branch == none) {
    root_ = none;
    return;
  }
  const Node& parent = nodes_[branch];
  replace_child(parent.parent, branch, parent.children[parent.children[0] == leaf ? 1 : 0]);
  mark_stale(parent.parent);
  release(branch);
}

void BoxTree::set_box(std::uint32_t leaf, const Aabb& box) {
  nodes_[leaf].box = box;
  mark_stale(nodes_[leaf].parent);
}

void BoxTree::gather_sound(std::uint32_t node) {
  // The free list doubles as the queue of the stale branches that are still to be opened.
  const auto take = [&](std::uint32_t index) {
    if (nodes_[index].stale)
      release(index);
    else
      insert_later(index);
  };
  std::size_t next = free_.size();
  take(node);
  for (; next < free_.size(); ++next)
    for (const std::uint32_t child : nodes_[free_[next]].children) take(child);
}

// Splits at the middle of the centres' longer extent. Where that keeps failing to share them out,
// it splits them by count, which bounds the depth.
std::uint32_t BoxTree::join(std::size_t begin, std::size_t end, int depth) {
  if (end - begin == 1) return subtrees_[begin].node;
  const auto subtrees = std::span(subtrees_).subspan(begin, end - begin);
  std::size_t below = 1;
  if (subtrees.size() > 2) {
    Aabb centers;
    for (const Subtree& subtree : subtrees) centers.include(subtree.center);
    const int axis = centers.size().x >= centers.size().y ? 0 : 1;
    const double middle = centers.center()[axis];
    below = 0;
    for (Subtree& subtree : subtrees) {  // a partition with no branch to mispredict
      const bool is_below = subtree.center[axis] < middle;
      std::swap(subtree, subtrees[below]);
      below += std::size_t{is_below};
    }
    // Splitting at the middle of the box can go very deep, so from here on the count is halved.
    if (below == 0 || below == subtrees.size() || depth > 40) {
      below = subtrees.size() / 2;
      std::nth_element(subtrees.data(), subtrees.data() + below, subtrees.data() + subtrees.size(),
                       [&](const Subtree& a, const Subtree& b) { return a.center[axis] < b.center[axis]; });
    }
  }
  const std::uint32_t first = join(begin, begin + below, depth + 1);
  const std::uint32_t second = join(begin + below, end, depth + 1);
  const std::uint32_t branch = allocate();
  const auto height = static_cast<std::uint16_t>(1 + std::max(nodes_[first].height, nodes_[second].height));
  nodes_[branch] = {box_around(nodes_[first].box, nodes_[second].box), {first, second}, none, height};
  nodes_[first].parent = nodes_[second].parent = branch;
  return branch;
}

void BoxTree::rebuild_stale() {
  if (root_ != none) gather_sound(root_);
  if (!subtrees_.empty()) replace_child(none, none, join(0, subtrees_.size(), 0));
  subtrees_.clear();
}

std::size_t BoxTree::memory_bytes() const { return bytes_held(nodes_, free_, subtrees_); }

}  // namespace sat::broad
