// A broad phase finds the boxes that overlap without testing every pair.
//
// All of them give the same pairs, each in its own order. The world keeps three instances: one for
// awake pieces, updated every step, and one each for sleeping and static pieces, which are updated
// only when those change and are otherwise just queried.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/broad/broad_phase_kind.hpp"
#include "core/broad/pair_list.hpp"
#include "core/geometry/aabb.hpp"

namespace sat {

// One part of a broad phase's structure, for drawing.
struct BroadNode {
  enum class Kind : std::uint8_t { cell, quadrant, tree_box, interval_x, interval_y };
  Kind kind = Kind::cell;
  Aabb box;
  std::uint32_t depth = 0;      // in a tree; a grid's level; an interval's place in the sorted order
  std::uint32_t occupants = 0;  // proxies filed here
};

// The work that a search did.
struct BoxTests {
  std::uint64_t candidates = 0;  // tests of one proxy's box against another's, or against a region
  std::uint64_t nodes = 0;       // tests of a tree's own boxes, on the way to those

  BoxTests& operator+=(BoxTests other) {
    candidates += other.candidates;
    nodes += other.nodes;
    return *this;
  }
};

class BroadPhase {
 public:
  virtual ~BroadPhase() = default;

  // Makes these the proxies. ids[i] is a small number, unique in the list, that stays with boxes[i]
  // from call to call wherever it stands: by it an incremental method tells what came, moved and
  // went. `boxes` is borrowed, and stays valid and unchanged until the next update. Boxes are finite.
  virtual void update(std::span<const Aabb> boxes, std::span<const std::uint32_t> ids, int threads) = 0;

  // Replaces `pairs` with every pair of overlapping boxes, once each. May throw TooManyPairs.
  virtual BoxTests find_pairs(PairList& pairs, int threads) = 0;

  // Appends the position of each box that overlaps `region`, once.
  // May be called from several threads at once.
  virtual BoxTests query(const Aabb& region, std::vector<std::uint32_t>& hits) const = 0;

  // query() for each of several regions: appends {the region's index, the box's position}.
  virtual BoxTests query_each(std::span<const Aabb> regions, PairList& hits) const;

  // Appends up to `limit` nodes that overlap `region`.
  virtual void nodes_in(const Aabb& region, std::size_t limit, std::vector<BroadNode>& nodes) const = 0;

  // Appends the nodes in which a proxy is filed (for a tree, the path down to it).
  virtual void nodes_of(std::uint32_t proxy, std::vector<BroadNode>& nodes) const = 0;

  virtual std::size_t memory_bytes() const = 0;

  // The side of a grid's finest cells at the last update; 0 for the other methods.
  virtual double cell_size() const { return 0; }
};

std::unique_ptr<BroadPhase> make_broad_phase(const BroadPhaseOptions& options);

// The cell size that a grid picks for these boxes when it is given none. Later it keeps that
// size while it still suits, so ask cell_size() for the one in use.
double auto_cell_size(std::span<const Aabb> boxes);

}  // namespace sat
