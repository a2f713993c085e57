// One level of the rebuilt grid: its boxes, sorted by cell into one flat array.
#pragma once

#include "core/broad/cell_table.hpp"
#include "core/support/parallel.hpp"

namespace sat::broad {

class GridLevel {
 public:
  // An entry on its way to its place. An entry is a proxy with flags in its top bits.
  struct Filing {
    std::uint32_t slot;
    std::uint32_t entry;
  };

  // The filings of one run of members, and the range of their slots.
  struct alignas(64) FiledRun {
    std::vector<Filing> filings;
    std::size_t count = 0;
    std::uint32_t first_slot = 0;
    std::uint32_t last_slot = 0;
  };

  // The caller fills these three, then calls build().
  std::vector<std::uint32_t> members;
  Aabb bounds;
  CellScale scale;

  void build(std::span<const Aabb> boxes, std::vector<FiledRun>& scratch, int threads);

  std::size_t entry_count() const { return entries_.size(); }

  // Appends the overlapping pairs whose first entry lies in the chunk. Returns the tests made.
  std::uint64_t find_pairs(Chunk entries, PairList& pairs) const;

  // Calls hit(proxy) once for each member that overlaps `region`. Returns the tests made.
  template <class Hit>
  std::uint64_t query(const Aabb& region, const Hit& hit) const;

  // query() for each regions[i] with i in `which`: appends {i, proxy}. Returns the tests made.
  static constexpr std::size_t query_batch = 32;
  std::uint64_t query_batched(std::span<const Aabb> regions, std::span<const std::uint32_t> which,
                              PairList& hits) const;

  void nodes_in(const Aabb& region, std::size_t max_size, std::vector<BroadNode>& nodes) const;
  BroadNode node(Cell cell) const {
    return scale.node(cell, static_cast<std::uint32_t>(entries_in(cell).size()));
  }
  std::size_t memory_bytes() const { return bytes_held(members, starts_, entries_) + tiles_.memory_bytes(); }

 private:
  // Where the members lie close together, every cell of their bounds has a slot, row by row.
  // Otherwise only the tiles of 4 x 4 cells that are in use have slots, found by hashing.
  static constexpr std::uint32_t tile_slots = 16;
  static Cell tile_of(Cell cell) { return {cell.x >> 2, cell.y >> 2}; }
  static std::uint32_t slot_in_tile(Cell cell) {
    return static_cast<std::uint32_t>((cell.x & 3) + 4 * (cell.y & 3));
  }

  // The column and row of a point inside the bounds of a compact level.
  std::uint32_t column_of(double x) const {
    return static_cast<std::uint32_t>(x * scale.inverse() - origin_.x);
  }
  std::uint32_t row_of(double y) const { return static_cast<std::uint32_t>(y * scale.inverse() - origin_.y); }

  void file_compact(std::span<const std::uint32_t> proxies, FiledRun& run) const;
  std::size_t file_scattered(std::vector<Filing>& filings);
  void sort_by_slot(std::span<const FiledRun> runs, std::size_t slots, int threads);
  std::span<const std::uint32_t> entries_in(Cell cell) const;

  template <class Hit>
  std::uint64_t scan(const Aabb& region, const Hit& hit) const {
    for (const std::uint32_t proxy : members)
      if (region.overlaps(boxes_[proxy])) hit(proxy);
    return members.size();
  }

  std::span<const Aabb> boxes_;
  CellRange range_;
  Vec2 origin_{0};             // range_.first
  std::uint32_t columns_ = 0;  // 0 where the level is scattered
  std::uint32_t rows_ = 0;
  CellTable tiles_;
  std::vector<std::uint32_t> starts_;  // slot s owns entries_[starts_[s] .. starts_[s + 1])
  std::vector<std::uint32_t> entries_;
};

template <class Hit>
std::uint64_t GridLevel::query(const Aabb& region, const Hit& hit) const {
  if (!region.overlaps(bounds)) return 0;
  std::uint64_t tests = 0;
  const auto visit = [&](std::uint32_t entry, std::uint32_t flags) {
    const bool reports = cell_reports(entry, flags);
    tests += std::uint64_t{reports};
    if ((int{reports} & int{region.overlaps(boxes_[entry & proxy_bits])}) != 0) hit(entry & proxy_bits);
  };
  const Aabb part = region.intersection(bounds);
  if (columns_ == 0) {
    const CellRange range = scale.range_of(part);
    if (range.count() > static_cast<double>(members.size()) + 4) return scan(region, hit);
    for_each_cell(range, [&](Cell cell, std::uint32_t flags) {
      for (const std::uint32_t entry : entries_in(cell)) visit(entry, flags);
    });
    return tests;
  }
  const std::uint32_t first_column = column_of(part.min.x);
  const std::uint32_t width = column_of(part.max.x) - first_column + 1;
  const std::uint32_t last_row = row_of(part.max.y);
  std::uint32_t row_flag = in_first_row;
  for (std::uint32_t row = row_of(part.min.y); row <= last_row; ++row, row_flag = 0) {
    // The cells of a row are neighbours in memory, so one loop serves them all.
    const std::uint32_t* const starts = &starts_[row * columns_ + first_column];
    const std::uint32_t second_cell = starts[1];
    const std::uint32_t end = starts[width];
    for (std::uint32_t i = starts[0]; i < end; ++i)
      visit(entries_[i], row_flag | std::uint32_t{i < second_cell} * in_first_column);
  }
  return tests;
}

}  // namespace sat::broad
