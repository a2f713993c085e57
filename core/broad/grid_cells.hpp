// What both grids share: which cells a box covers, on which level, and which of them reports a pair.
//
// Each level's cells are four times as wide as those below. A box is filed in every cell that it
// covers, on the finest level where those are few. That bounds the cost of a huge box or a tiny cell.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "core/broad/broad_phase.hpp"
#include "core/broad/world_edge.hpp"

namespace sat::broad {

struct Cell {
  std::int64_t x = 0;
  std::int64_t y = 0;
  bool operator==(const Cell&) const = default;
};

// Its high bits are the well mixed ones.
inline std::uint64_t hash_of(Cell cell) {
  const std::uint64_t mixed = static_cast<std::uint64_t>(cell.x) * 0x9E3779B97F4A7C15U +
                              static_cast<std::uint64_t>(cell.y) * 0xC2B2AE3D27D4EB4FU;
  return (mixed ^ (mixed >> 32U)) * 0xD6E8FEB86659FD93U;
}

struct CellRange {
  Cell first;
  Cell last;  // included
  bool operator==(const CellRange&) const = default;

  bool contains(Cell cell) const {
    return cell.x >= first.x && cell.x <= last.x && cell.y >= first.y && cell.y <= last.y;
  }
  // A double, since the product may not fit any integer.
  double count() const {
    return static_cast<double>(last.x - first.x + 1) * static_cast<double>(last.y - first.y + 1);
  }
};

// Two boxes may share many cells, but only one of those is in the first column of either box and in
// the first row of either. Only that cell reports the pair, so no set of pairs is needed.
inline constexpr std::uint32_t in_first_column = 1U << 29U;
inline constexpr std::uint32_t in_first_row = 1U << 30U;
inline constexpr std::uint32_t in_first_cell = in_first_column | in_first_row;
inline constexpr std::uint32_t proxy_bits = in_first_column - 1;

constexpr std::uint32_t first_flags(Cell cell, Cell first) {
  return (cell.x == first.x ? in_first_column : 0) | (cell.y == first.y ? in_first_row : 0);
}
constexpr bool cell_reports(std::uint32_t flags_a, std::uint32_t flags_b) {
  return ((flags_a | flags_b) & in_first_cell) == in_first_cell;
}

// Calls visit(cell, its first_flags).
template <class Visit>
void for_each_cell(const CellRange& range, const Visit& visit) {
  for (std::int64_t y = range.first.y; y <= range.last.y; ++y)
    for (std::int64_t x = range.first.x; x <= range.last.x; ++x)
      visit(Cell{x, y}, first_flags({x, y}, range.first));
}

// The cells of one level.
class CellScale {
 public:
  // Cell numbers stay exact in a double up to here. A box further out goes on a coarser level.
  static constexpr double max_index = 0x1p50;

  CellScale() = default;
  CellScale(double finest_size, std::uint32_t level);

  double size() const { return size_; }
  double inverse() const { return inverse_; }
  std::uint32_t level() const { return level_; }

  CellRange range_of(const Aabb& box) const {
    return {{index_of(box.min.x), index_of(box.min.y)}, {index_of(box.max.x), index_of(box.max.y)}};
  }

  // How many cells the box covers, on average over all the places where it might lie.
  double expected_cells(const Aabb& box) const {
    return ((box.max.x - box.min.x) * inverse_ + 1) * ((box.max.y - box.min.y) * inverse_ + 1);
  }

  bool reaches(const Aabb& box) const {
    return std::max(std::max(-box.min.x, -box.min.y), std::max(box.max.x, box.max.y)) <= reach_;
  }

  BroadNode node(Cell cell, std::uint32_t occupants) const;

 private:
  std::int64_t index_of(double coordinate) const {
    const double scaled = std::min(reach_, std::max(-reach_, coordinate)) * inverse_;
    // A cast rounds toward zero, and a cell's number needs the floor.
    const auto truncated = static_cast<std::int64_t>(scaled);
    return truncated - std::int64_t{scaled < static_cast<double>(truncated)};
  }

  double size_ = 1;
  double inverse_ = 1;
  double reach_ = max_index;
  std::uint32_t level_ = 0;
};

// The finest level on which the box is expected to cover at most `max_cells` cells.
std::uint32_t grid_level_of(const Aabb& box, double finest_size, double max_cells);

// A grid tries these values of `max_cells` in turn, until its entries fit the budget. The last always does.
inline constexpr std::array<double, 3> cells_per_box_limits{4096, 64, 9};
constexpr double grid_entry_budget(std::size_t boxes) { return 16 * static_cast<double>(boxes) + 65536; }

double best_cell_size(std::span<const Aabb> boxes);

// The size that was asked for; else `current` while it still suits the boxes, so that cells do not
// flicker between two sizes; else best_cell_size().
double next_cell_size(std::optional<double> asked, double current, std::span<const Aabb> boxes);

}  // namespace sat::broad
