// Where the pieces are: their boxes, in one broad phase each for the awake, sleeping and static.
#pragma once

#include <atomic>
#include <mutex>

#include "core/broad/broad_phase.hpp"
#include "core/dynamics/state.hpp"

namespace sat {

// Writes the box in which the step believes each piece to be, grown by `margin`. An override or a layer
// tested by circles changes it.
void compute_boxes(const WorldState& state, std::span<const Index> pieces, double margin,
                   std::span<Aabb> boxes);

class PieceIndex {
 public:
  void gather(const WorldState& state, Status status);
  // Boxes carry half the speculative margin each, so two overlap when their pieces may be within it.
  void place(const WorldState& state);
  // In place of those two: some of another index's pieces, with each box grown by a share of the piece's
  // reach. It lists no bodies.
  void select(const WorldState& state, const PieceIndex& from, std::span<const std::uint32_t> proxies,
              double growth);

  std::span<const Index> bodies() const { return bodies_; }
  std::span<const Index> pieces() const { return pieces_; }
  std::span<const Index> kinematic_pieces() const { return kinematic_pieces_; }  // the solid ones
  std::span<const std::uint32_t> ids() const { return ids_; }
  std::span<const Aabb> boxes() const { return boxes_; }
  // The boxes are filed in it when it is first asked for, by any thread. A step that keeps its pairs never
  // asks.
  BroadPhase& broad_phase() const {
    if (!filed_.load(std::memory_order_acquire)) file();
    return *broad_phase_;
  }

  // The position in pieces() of a piece that is among them.
  std::uint32_t proxy_of(Index piece) const;
  const Aabb& box_of(Index piece) const { return boxes_[proxy_of(piece)]; }

  // Appends the pieces whose boxes overlap the region, in no fixed order.
  void query(const Aabb& region, std::vector<Index>& found) const;
  // The same, of one body that is in the index.
  void query_within(const BodyShape& body, const Aabb& region, std::vector<Index>& found) const;

  // Neighbours in storage are near in space, so one query can often answer for a whole group of them.
  static constexpr std::size_t group_size = 32;
  struct Group {
    Aabb box;
    float swing_reach;         // the greatest of its bodies'
    std::uint32_t first_body;  // in bodies(), of those whose first piece is here
    std::uint32_t body_count;
    bool spills;  // its last body has pieces in the next group too
  };
  std::span<const Index> bodies_starting_in(std::size_t group) const {
    return bodies().subspan(groups_[group].first_body, groups_[group].body_count);
  }
  std::span<const Group> groups() const { return groups_; }
  // Replaces `proxies` with the positions of the boxes that overlap the region, unless they are many.
  bool list_if_few(const Aabb& region, std::vector<std::uint32_t>& proxies) const;

  std::size_t memory_bytes() const {
    return bytes_held(groups_, bodies_, pieces_, ids_, boxes_) + broad_phase().memory_bytes();
  }

 private:
  void bound_groups(std::size_t first_proxy, std::size_t end_proxy);
  void finish_placing(const Settings& settings);
  void file() const;

  Buffer<Group> groups_;
  Aabb bounds_;
  Buffer<Index> bodies_;
  Buffer<Index> pieces_;
  Buffer<Index> kinematic_pieces_;
  Buffer<std::uint32_t> ids_;
  Buffer<Aabb> boxes_;
  BroadPhaseOptions options_;
  int threads_ = 1;
  std::unique_ptr<BroadPhase> broad_phase_;
  mutable std::atomic<bool> filed_ = false;
  mutable std::mutex filing_;
};

// Brings each index up to date when it is asked for. Ask before handing one to several threads.
class PieceIndexes {
 public:
  PieceIndexes() = default;
  // A copy shares the static index, and builds the others when it needs them.
  PieceIndexes(const PieceIndexes& other) : fixed_(other.fixed_) {}
  PieceIndexes& operator=(const PieceIndexes& other);

  std::span<const Index> awake_bodies(const WorldState& state);
  PieceIndex& awake(const WorldState& state);
  const PieceIndex& sleeping(const WorldState& state);
  const PieceIndex& fixed(const WorldState& state);
  const PieceIndex* fixed_if_built() const { return fixed_.get(); }

  // Bodies of this status came, went or were renumbered; for static and sleeping ones, also moved.
  void members_changed(Status status);
  void awake_moved() { awake_placed_ = false; }
  void all_changed();
  // Stays the same for as long as nothing happens but that awake bodies move.
  std::uint64_t revision() const { return revision_; }

  // What a copy keeps alive, less what `other` shares with it.
  std::size_t kept_bytes(const PieceIndexes* other) const {
    return fixed_ && (other == nullptr || other->fixed_ != fixed_) ? fixed_->memory_bytes() : 0;
  }

 private:
  PieceIndex awake_;
  PieceIndex sleeping_;
  std::shared_ptr<const PieceIndex> fixed_;
  std::uint64_t revision_ = 1;
  bool awake_gathered_ = false;
  bool awake_placed_ = false;
  bool sleeping_current_ = false;
};

// All three indexes, up to date and safe to share between threads.
struct CurrentIndexes {
  const PieceIndex& awake;
  const PieceIndex& sleeping;
  const PieceIndex& fixed;

  static CurrentIndexes of_world(const WorldState& state, PieceIndexes& indexes) {
    return {indexes.awake(state), indexes.sleeping(state), indexes.fixed(state)};
  }
  const PieceIndex& of(Status status) const {
    if (status == Status::awake) return awake;
    return status == Status::asleep ? sleeping : fixed;
  }
  const Aabb& box_of(const WorldState& state, Index piece) const {
    return of(state.statuses[state.geometry->pieces[piece].body]).box_of(piece);
  }
};

}  // namespace sat
