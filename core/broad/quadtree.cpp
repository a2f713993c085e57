// A loose quadtree, built afresh at every update.
//
// A box sinks into the quadrant that holds its centre for as long as it is no wider than that
// quadrant. So it is filed once, and small boxes on a dividing line do not pile up near the root as
// they do in a strict quadtree. In return boxes stick out of their quadrants, so each node also
// keeps the bounds of all that it holds, and searches go by those.
#include <array>

#include "core/broad/methods.hpp"
#include "core/broad/pair_collector.hpp"
#include "core/broad/storage.hpp"
#include "core/broad/world_edge.hpp"

namespace sat::broad {
namespace {

class Quadtree final : public BroadPhase {
 public:
  void update(std::span<const Aabb> boxes, std::span<const std::uint32_t>, int) override {
    boxes_ = boxes;
    nodes_.clear();
    resize_with_headroom(items_, boxes.size());
    resize_with_headroom(spare_items_, boxes.size());
    if (boxes.empty()) return;
    Aabb bounds;
    for (std::uint32_t proxy = 0; proxy < boxes.size(); ++proxy) {
      const Aabb box = within_world(boxes[proxy]);
      items_[proxy] = {box.center(), static_cast<float>(box.longest_side()), proxy};
      bounds.include(box);
    }
    nodes_.push_back(root_for(bounds));
    divide(0);
  }

  // Every pair has one lowest node that holds both, and is found there.
  BoxTests find_pairs(PairList& pairs, int threads) override {
    pairs.clear();
    return collector_.collect(nodes_.size(), 1024, threads, pairs, [&](Chunk chunk, PairList& found) {
      BoxTests tests;
      for (std::size_t index = chunk.begin; index < chunk.end; ++index)
        tests += pairs_at(nodes_[index], found);
      return tests;
    });
  }

  BoxTests query(const Aabb& region, std::vector<std::uint32_t>& hits) const override {
    if (nodes_.empty() || region.empty()) return {};
    return search(nodes_[0], region, [&](std::uint32_t proxy) { hits.push_back(proxy); });
  }

  void nodes_in(const Aabb& region, std::size_t limit, std::vector<BroadNode>& nodes) const override {
    if (nodes_.empty()) return;
    // Breadth first, so that the limit costs detail and not coverage.
    std::vector<const Node*> queue{nodes_.data()};
    for (std::size_t next = 0; next < queue.size() && limit > 0; ++next) {
      const BroadNode view = view_of(*queue[next]);
      if (!view.box.overlaps(region)) continue;
      nodes.push_back(view);
      --limit;
      for (const Node& child : children_of(*queue[next])) queue.push_back(&child);
    }
  }

  void nodes_of(std::uint32_t proxy, std::vector<BroadNode>& nodes) const override {
    const auto place =
        static_cast<std::size_t>(std::ranges::find(items_, proxy, &Item::proxy) - items_.begin());
    for (const Node* node = nodes_.data();;) {
      nodes.push_back(view_of(*node));
      if (place < node->own_end) return;
      node = &*std::ranges::find_if(children_of(*node), [&](const Node& child) { return place < child.end; });
    }
  }

  std::size_t memory_bytes() const override {
    return bytes_held(nodes_, items_, spare_items_) + collector_.memory_bytes();
  }

 private:
  static constexpr std::uint32_t leaf_capacity = 8;
  static constexpr std::uint32_t max_depth = 160;  // from the world's edge down to 1e-18

  struct Item {
    Vec2 center;
    float size;
    std::uint32_t proxy;
  };
  // It holds items_[begin, end): first its own, up to own_end, and then its children's.
  struct Node {
    Aabb bounds;
    Vec2 corner{};
    double side = 0;
    std::uint32_t begin = 0;
    std::uint32_t own_end = 0;
    std::uint32_t end = 0;
    std::uint32_t first_child = 0;
    std::uint32_t child_count = 0;  // empty quadrants have no node
    std::uint32_t depth = 0;
  };

  std::span<const Node> children_of(const Node& node) const {
    return {nodes_.data() + node.first_child, node.child_count};
  }
  std::span<const Item> own_items(const Node& node) const {
    return {items_.data() + node.begin, node.own_end - node.begin};
  }

  static BroadNode view_of(const Node& node) {
    return {BroadNode::Kind::quadrant,
            {node.corner, node.corner + node.side},
            node.depth,
            node.own_end - node.begin};
  }

  // Sides are powers of two and corners are round, so the lines stay put while the bounds waver.
  Node root_for(const Aabb& bounds) const {
    Node root{.end = static_cast<std::uint32_t>(items_.size())};
    root.side = std::ldexp(1.0, std::ilogb(std::max(bounds.longest_side(), 1 / world_edge)));
    do {
      const double step = root.side;
      root.side *= 2;
      root.corner = Vec2(std::floor(bounds.min.x / step), std::floor(bounds.min.y / step)) * step;
    } while (root.corner.x + root.side < bounds.max.x || root.corner.y + root.side < bounds.max.y);
    return root;
  }

  // 0 for an item that stays in the node, else 1 + its quadrant.
  static std::uint32_t group_of(const Item& item, const Node& node) {
    const double half = node.side / 2;
    const std::uint32_t quadrant = std::uint32_t{item.center.x >= node.corner.x + half} +
                                   2 * std::uint32_t{item.center.y >= node.corner.y + half};
    return std::uint32_t{item.size <= half} * (1 + quadrant);
  }

  static void enter(Node& node, std::uint32_t group) {
    node.side /= 2;
    node.corner += Vec2((group - 1) & 1U, (group - 1) >> 1U) * node.side;
    ++node.depth;
  }

  // Shrinks a node until its items part ways: a crowd in a vast world needs no long chain of nodes.
  static void skip_empty_levels(Node& node, std::span<const Item> items) {
    Aabb centers;
    float size = 0;
    for (const Item& item : items) {
      centers.include(item.center);
      size = std::max(size, item.size);
    }
    while (node.depth < max_depth) {
      const std::uint32_t group = group_of({centers.min, size, 0}, node);
      if (group == 0 || group != group_of({centers.max, size, 0}, node)) return;
      enter(node, group);
    }
  }

  // Sorts the node's items by group, and gives it its children.
  void split(Node& node) {
    const auto items = std::span(items_).subspan(node.begin, node.end - node.begin);
    std::array<std::uint32_t, 5> counts{};
    for (const Item& item : items) ++counts[group_of(item, node)];
    std::array<std::uint32_t, 5> places{node.begin};
    node.own_end = node.begin + counts[0];
    node.first_child = static_cast<std::uint32_t>(nodes_.size());
    for (std::uint32_t group = 1; group < counts.size(); ++group) {
      places[group] = places[group - 1] + counts[group - 1];
      if (counts[group] == 0) continue;
      Node child{.corner = node.corner,
                 .side = node.side,
                 .begin = places[group],
                 .end = places[group] + counts[group],
                 .depth = node.depth};
      enter(child, group);
      if (counts[group] == items.size()) skip_empty_levels(child, items);
      nodes_.push_back(child);
      ++node.child_count;
    }
    for (const Item& item : items) spare_items_[places[group_of(item, node)]++] = item;
    std::copy_n(&spare_items_[node.begin], items.size(), items.begin());
  }

  void divide(std::uint32_t index) {
    Node node = nodes_[index];  // a copy, since nodes_ grows
    node.own_end = node.end;
    if (node.end - node.begin > leaf_capacity && node.depth < max_depth) split(node);
    for (const Item& item : own_items(node)) node.bounds.include(boxes_[item.proxy]);
    for (std::uint32_t child = node.first_child; child < node.first_child + node.child_count; ++child) {
      divide(child);
      node.bounds.include(nodes_[child].bounds);
    }
    nodes_[index] = node;
  }

  template <class Hit>
  BoxTests search(const Node& node, const Aabb& region, const Hit& hit) const {
    if (!node.bounds.overlaps(region)) return {.nodes = 1};
    BoxTests tests{node.own_end - node.begin, 1};
    for (const Item& item : own_items(node))
      if (region.overlaps(boxes_[item.proxy])) hit(item.proxy);
    for (const Node& child : children_of(node)) tests += search(child, region, hit);
    return tests;
  }

  BoxTests own_against(const Node& owner, const Node& subtree, PairList& found) const {
    BoxTests tests;
    for (const Item& item : own_items(owner))
      tests += search(subtree, boxes_[item.proxy],
                      [&](std::uint32_t other) { found.push_back({item.proxy, other}); });
    return tests;
  }

  BoxTests pairs_between(const Node& a, const Node& b, PairList& found) const {
    if (!a.bounds.overlaps(b.bounds)) return {.nodes = 1};
    const bool open_a = b.child_count == 0 || (a.child_count > 0 && a.side >= b.side);
    const Node& opened = open_a ? a : b;
    const Node& other = open_a ? b : a;
    BoxTests tests{.nodes = 1};
    tests += own_against(opened, other, found);
    for (const Node& child : children_of(opened)) tests += pairs_between(child, other, found);
    return tests;
  }

  BoxTests pairs_at(const Node& node, PairList& found) const {
    BoxTests tests;
    const auto own = own_items(node);
    for (std::size_t i = 1; i < own.size(); tests.candidates += i++)
      for (const Item& earlier : own.first(i))
        if (boxes_[own[i].proxy].overlaps(boxes_[earlier.proxy]))
          found.push_back({earlier.proxy, own[i].proxy});
    const auto children = children_of(node);
    for (std::size_t i = 0; i < children.size(); ++i) {
      tests += own_against(node, children[i], found);
      for (const Node& earlier : children.first(i)) tests += pairs_between(earlier, children[i], found);
    }
    return tests;
  }

  std::span<const Aabb> boxes_;
  std::vector<Node> nodes_;
  std::vector<Item> items_;
  std::vector<Item> spare_items_;
  PairCollector collector_;
};

}  // namespace

std::unique_ptr<BroadPhase> make_quadtree() { return std::make_unique<Quadtree>(); }

}  // namespace sat::broad
