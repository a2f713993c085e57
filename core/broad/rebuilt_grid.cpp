// The grid that is sorted afresh at every update, which beats mending it when most boxes move.
//
// Boxes on one level meet in the cells that they share. A box meets those of coarser levels by
// querying them.
#include <numeric>

#include "core/broad/grid_level.hpp"
#include "core/broad/methods.hpp"
#include "core/broad/pair_collector.hpp"

namespace sat::broad {
namespace {

class RebuiltGrid final : public BroadPhase {
 public:
  explicit RebuiltGrid(std::optional<double> cell_size) : asked_size_(cell_size) {}

  void update(std::span<const Aabb> boxes, std::span<const std::uint32_t>, int threads) override {
    boxes_ = boxes;
    cell_size_ = next_cell_size(asked_size_, cell_size_, boxes);
    for (const double limit : cells_per_box_limits) {
      max_cells_ = limit;
      if (assign_levels()) break;
    }
    used_.clear();
    for (GridLevel& level : levels_) {
      if (level.members.empty()) continue;
      level.build(boxes, scratch_, threads);
      used_.push_back(&level);
    }
  }

  BoxTests find_pairs(PairList& pairs, int threads) override {
    pairs.clear();
    BoxTests tests;
    for (std::size_t i = 0; i < used_.size(); ++i) {
      const GridLevel& level = *used_[i];
      tests += collector_.collect(
          level.entry_count(), 1024, threads, pairs,
          [&](Chunk chunk, PairList& found) { return BoxTests{level.find_pairs(chunk, found)}; });
      const auto coarser = std::span(used_).subspan(i + 1);
      if (coarser.empty()) break;
      tests +=
          collector_.collect(level.members.size(), 512, threads, pairs, [&](Chunk chunk, PairList& found) {
            std::uint64_t made = 0;
            for (std::size_t first = chunk.begin; first < chunk.end; first += GridLevel::query_batch) {
              const auto batch = std::span(level.members)
                                     .subspan(first, std::min(GridLevel::query_batch, chunk.end - first));
              for (const GridLevel* other : coarser) made += other->query_batched(boxes_, batch, found);
            }
            return BoxTests{made};
          });
    }
    return tests;
  }

  BoxTests query(const Aabb& region, std::vector<std::uint32_t>& hits) const override {
    if (region.empty()) return {};
    BoxTests tests;
    for (const GridLevel* level : used_)
      tests.candidates += level->query(region, [&](std::uint32_t proxy) { hits.push_back(proxy); });
    return tests;
  }

  BoxTests query_each(std::span<const Aabb> regions, PairList& hits) const override {
    BoxTests tests;
    std::array<std::uint32_t, GridLevel::query_batch> batch{};
    for (std::uint32_t first = 0; first < regions.size(); first += GridLevel::query_batch) {
      std::iota(batch.begin(), batch.end(), first);
      for (const GridLevel* level : used_)
        tests.candidates += level->query_batched(
            regions, std::span(batch).first(std::min(batch.size(), regions.size() - first)), hits);
    }
    return tests;
  }

  void nodes_in(const Aabb& region, std::size_t limit, std::vector<BroadNode>& nodes) const override {
    const std::size_t max_size = nodes.size() + std::min(limit, nodes.max_size());
    for (const GridLevel* level : used_) level->nodes_in(region, max_size, nodes);
  }

  void nodes_of(std::uint32_t proxy, std::vector<BroadNode>& nodes) const override {
    for (const GridLevel* level : used_)
      if (std::ranges::binary_search(level->members, proxy))
        for_each_cell(level->scale.range_of(boxes_[proxy]),
                      [&](Cell cell, std::uint32_t) { nodes.push_back(level->node(cell)); });
  }

  std::size_t memory_bytes() const override {
    std::size_t bytes = bytes_held(levels_, scratch_) + collector_.memory_bytes();
    for (const GridLevel::FiledRun& run : scratch_) bytes += bytes_held(run.filings);
    for (const GridLevel& level : levels_) bytes += level.memory_bytes();
    return bytes;
  }

  double cell_size() const override { return cell_size_; }

 private:
  // Gives each level its members and bounds. False if they would need too many entries.
  bool assign_levels() {
    for (std::uint32_t index = 0; index < levels_.size(); ++index) {
      if (index > 0) levels_[index].members.clear();
      levels_[index].bounds = {};
      levels_[index].scale = CellScale(cell_size_, index);
    }
    // Nearly every box belongs to the finest level, whose state is therefore kept in locals.
    resize_with_headroom(levels_[0].members, boxes_.size());
    std::uint32_t* const members = levels_[0].members.data();
    const CellScale scale = levels_[0].scale;
    std::size_t count = 0;
    Aabb bounds;
    double entries = 0;
    const double budget = grid_entry_budget(boxes_.size());
    for (std::uint32_t proxy = 0; proxy < boxes_.size(); ++proxy) {
      const Aabb& box = boxes_[proxy];
      const double cells = scale.expected_cells(box);
      if (cells <= max_cells_ && scale.reaches(box)) [[likely]] {
        members[count++] = proxy;
        bounds.include(box);
        entries += cells;
      } else {
        entries += assign_coarser(proxy);
        if (entries > budget) break;
      }
    }
    levels_[0].members.resize(count);
    levels_[0].bounds = bounds;
    return entries <= budget;
  }

  // Returns the entries that the proxy is expected to need.
  double assign_coarser(std::uint32_t proxy) {
    const Aabb& box = boxes_[proxy];
    const std::uint32_t index = std::max(1U, grid_level_of(box, cell_size_, max_cells_));
    while (levels_.size() <= index) {
      const CellScale scale(cell_size_, static_cast<std::uint32_t>(levels_.size()));
      levels_.emplace_back().scale = scale;
    }
    GridLevel& level = levels_[index];
    level.members.push_back(proxy);
    level.bounds.include(box);
    return level.scale.expected_cells(within_world(box));
  }

  std::optional<double> asked_size_;
  double cell_size_ = 0;
  double max_cells_ = 0;
  std::span<const Aabb> boxes_;
  std::vector<GridLevel> levels_ = std::vector<GridLevel>(1);
  std::vector<const GridLevel*> used_;  // those with members, finest first
  std::vector<GridLevel::FiledRun> scratch_;
  PairCollector collector_;
};

}  // namespace

std::unique_ptr<BroadPhase> make_rebuilt_grid(std::optional<double> cell_size) {
  return std::make_unique<RebuiltGrid>(cell_size);
}

}  // namespace sat::broad
