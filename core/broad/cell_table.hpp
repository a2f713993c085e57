// Numbers the cells that are in use, wherever in the unbounded plane they lie.
#pragma once

#include <limits>
#include <vector>

#include "core/broad/grid_cells.hpp"
#include "core/broad/storage.hpp"

namespace sat::broad {

// A hash table with linear probing. Numbers count up from 0 in the order of arrival.
class CellTable {
 public:
  static constexpr std::uint32_t absent = std::numeric_limits<std::uint32_t>::max();

  std::uint32_t find(Cell cell) const { return buckets_[bucket_of(cell)]; }

  std::uint32_t find_or_add(Cell cell) {
    const std::size_t bucket = bucket_of(cell);
    if (buckets_[bucket] != absent) return buckets_[bucket];
    const auto number = static_cast<std::uint32_t>(cells_.size());
    buckets_[bucket] = number;
    cells_.push_back(cell);
    if (cells_.size() * 4 > buckets_.size()) grow();
    return number;
  }

  void clear() {
    if (!cells_.empty()) std::ranges::fill(buckets_, absent);
    cells_.clear();
  }

  std::span<const Cell> cells() const { return cells_; }
  std::size_t memory_bytes() const { return bytes_held(cells_, buckets_); }

 private:
  std::size_t bucket_of(Cell cell) const {
    std::size_t bucket = hash_of(cell) >> shift_;
    while (buckets_[bucket] != absent && cells_[buckets_[bucket]] != cell)
      bucket = (bucket + 1) & (buckets_.size() - 1);
    return bucket;
  }

  void grow() {
    buckets_.assign(buckets_.size() * 2, absent);
    --shift_;
    for (std::uint32_t number = 0; number < cells_.size(); ++number)
      buckets_[bucket_of(cells_[number])] = number;
  }

  std::vector<Cell> cells_;
  std::vector<std::uint32_t> buckets_ = std::vector<std::uint32_t>(64, absent);
  unsigned shift_ = 64 - 6;  // leaves as many bits of the hash as number the buckets
};

}  // namespace sat::broad
