// A dynamic AABB tree. Each leaf's box is fat: it has a margin, and more room in the direction of
// travel. The tree changes only when a proxy leaves its fat box, and then only along that path.
#include "core/broad/box_tree.hpp"
#include "core/broad/methods.hpp"
#include "core/broad/pair_collector.hpp"
#include "core/broad/roster.hpp"
#include "core/broad/world_edge.hpp"

namespace sat::broad {
namespace {

// A larger box stays in the tree for longer, but yields more false pairs. This one allows a little all round,
// and a few steps along the last move.
Aabb fat_box_for(const Aabb& box, Vec2 last_move) {
  constexpr double steps_ahead = 5;
  const Vec2 size = within_world(box).size();
  const double reach = std::max(size.x, size.y) / 2;
  const Vec2 ahead{std::clamp(last_move.x * steps_ahead, -reach, reach),
                   std::clamp(last_move.y * steps_ahead, -reach, reach)};
  Aabb fat = box.grown(0.08 * std::min(size.x, size.y));
  fat.include(Aabb{fat.min + ahead, fat.max + ahead});
  return fat;
}

class DynamicTree final : public BroadPhase {
 public:
  void update(std::span<const Aabb> boxes, std::span<const std::uint32_t> ids, int) override {
    boxes_ = boxes;
    roster_.update(ids);
    grow_to(proxies_, roster_.id_limit());
    // Partial rebuilds slowly wear a tree's shape, and a flood of arrivals is quicker built than inserted.
    const bool afresh = 4 * (roster_.arrived().size() + roster_.departed().size()) > boxes.size() ||
                        edits_ > 8 * boxes.size() ||
                        (tree_.root() != BoxTree::none && node(tree_.root()).height > 100);
    if (afresh) {
      tree_.clear();
      edits_ = 0;
    } else {
      for (const std::uint32_t id : roster_.departed()) tree_.remove(proxies_[id].leaf);
      edits_ += roster_.departed().size();
    }
    for (const std::uint32_t id : roster_.arrived())
      proxies_[id] = {within_world(boxes[roster_.position_of(id)]).center(), BoxTree::none};
    for (std::uint32_t position = 0; position < boxes.size(); ++position)
      follow(proxies_[ids[position]], position, afresh);
    tree_.rebuild_stale();
  }

  // Every pair has one lowest branch that holds both, one on each side, and is found there.
  BoxTests find_pairs(PairList& pairs, int threads) override {
    pairs.clear();
    return collector_.collect(tree_.nodes().size(), 4096, threads, pairs, [&](Chunk chunk, PairList& found) {
      BoxTests tests;
      for (std::size_t begin = chunk.begin; begin < chunk.end; begin += batch_size) {
        std::array<NodePair, batch_size> siblings;
        std::size_t count = 0;
        for (const Node& branch :
             std::span(tree_.nodes()).subspan(begin, std::min(batch_size, chunk.end - begin))) {
          if (branch.height == 0) continue;
          ++tests.nodes;
          siblings[count] = branch.children;
          count += std::size_t{node(branch.children[0]).box.overlaps(node(branch.children[1]).box)};
        }
        tests += descend(std::span(siblings).first(count), found);
      }
      return tests;
    });
  }

  BoxTests query(const Aabb& region, std::vector<std::uint32_t>& hits) const override {
    if (tree_.root() == BoxTree::none || region.empty()) return {};
    return search(node(tree_.root()), region, hits);
  }

  void nodes_in(const Aabb& region, std::size_t limit, std::vector<BroadNode>& nodes) const override {
    if (tree_.root() == BoxTree::none) return;
    // Breadth first, so that the limit costs detail and not coverage.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> queue{{tree_.root(), 0}};
    for (std::size_t next = 0; next < queue.size() && limit > 0; ++next) {
      const auto [index, depth] = queue[next];
      if (!node(index).box.overlaps(region)) continue;
      nodes.push_back(view_of(node(index), depth));
      --limit;
      if (!node(index).is_leaf())
        for (const std::uint32_t child : node(index).children) queue.emplace_back(child, depth + 1);
    }
  }

  void nodes_of(std::uint32_t proxy, std::vector<BroadNode>& nodes) const override {
    std::vector<std::uint32_t> path;
    for (std::uint32_t index = proxies_[roster_.ids()[proxy]].leaf; index != BoxTree::none;
         index = node(index).parent)
      path.push_back(index);
    for (std::uint32_t depth = 0; depth < path.size(); ++depth)
      nodes.push_back(view_of(node(path[path.size() - 1 - depth]), depth));
  }

  std::size_t memory_bytes() const override {
    return bytes_held(proxies_) + tree_.memory_bytes() + roster_.memory_bytes() + collector_.memory_bytes();
  }

 private:
  using Node = BoxTree::Node;
  using NodePair = std::array<std::uint32_t, 2>;
  static constexpr std::size_t batch_size = 64;

  struct Proxy {
    Vec2 center{};  // at the last update
    std::uint32_t leaf = BoxTree::none;
  };

  const Node& node(std::uint32_t index) const { return tree_.nodes()[index]; }

  static BroadNode view_of(const Node& node, std::uint32_t depth) {
    return {BroadNode::Kind::tree_box, node.box, depth, node.is_leaf() ? 1U : 0U};
  }

  // Brings a proxy's leaf up to date. A leaf's payload is its position in the list.
  void follow(Proxy& proxy, std::uint32_t position, bool afresh) {
    const Aabb& box = boxes_[position];
    const Vec2 center = within_world(box).center();
    const Vec2 move = center - proxy.center;
    proxy.center = center;
    if (afresh) {
      proxy.leaf = tree_.make_leaf(fat_box_for(box, move), position);
      tree_.insert_later(proxy.leaf);
      return;
    }
    if (proxy.leaf != BoxTree::none) {
      const Aabb& fat = node(proxy.leaf).box;
      tree_.set_payload(proxy.leaf, position);
      if (fat.contains(box) && fat.longest_side() <= 4 * box.longest_side()) return;
      if (fat.overlaps(box)) {  // still among its old neighbours
        tree_.set_box(proxy.leaf, fat_box_for(box, move));
        ++edits_;
        return;
      }
      tree_.remove(proxy.leaf);
    }
    proxy.leaf = tree_.make_leaf(fat_box_for(box, move), position);
    tree_.insert(proxy.leaf);
    ++edits_;
  }

  // Takes pairs of nodes whose boxes overlap down to their leaves, by opening the taller of each.
  // Working on a batch lets the processor wait for many nodes' memory at once.
  BoxTests descend(std::span<const NodePair> batch, PairList& found) const {
    std::array<NodePair, 2 * batch_size> below;
    std::size_t count = 0;
    BoxTests tests;
    for (const NodePair& pair : batch) {
      const std::size_t side = node(pair[0]).height < node(pair[1]).height ? 1 : 0;
      const Node& taller = node(pair[side]);
      const Node& other = node(pair[1 - side]);
      if (taller.is_leaf()) {
        ++tests.candidates;
        if (boxes_[taller.payload()].overlaps(boxes_[other.payload()]))
          found.push_back({taller.payload(), other.payload()});
        continue;
      }
      for (const std::uint32_t child : taller.children) {
        ++tests.nodes;
        below[count] = {child, pair[1 - side]};
        count += std::size_t{node(child).box.overlaps(other.box)};
      }
    }
    for (std::size_t begin = 0; begin < count; begin += batch_size)
      tests += descend(std::span(below).subspan(begin, std::min(batch_size, count - begin)), found);
    return tests;
  }

  BoxTests search(const Node& from, const Aabb& region, std::vector<std::uint32_t>& hits) const {
    BoxTests tests{.nodes = 1};
    if (!from.box.overlaps(region)) return tests;
    if (from.is_leaf()) {
      ++tests.candidates;
      if (region.overlaps(boxes_[from.payload()])) hits.push_back(from.payload());
    } else {
      for (const std::uint32_t child : from.children) tests += search(node(child), region, hits);
    }
    return tests;
  }

  std::span<const Aabb> boxes_;
  Roster roster_;
  BoxTree tree_;
  std::vector<Proxy> proxies_;  // by id
  std::size_t edits_ = 0;       // since the tree was last built afresh
  PairCollector collector_;
};

}  // namespace

std::unique_ptr<BroadPhase> make_dynamic_tree() { return std::make_unique<DynamicTree>(); }

}  // namespace sat::broad
