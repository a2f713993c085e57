#include "core/broad/grid_level.hpp"

#include <array>

namespace sat {
namespace {

constexpr std::uint32_t last_in_cell = 1U << 31U;

inline void make_room(std::vector<GridLevel::Filing>& filings, std::size_t size) {
  if (size > filings.size()) filings.resize(size + size / 8 + 64);
}

// Files a box of at most 2 x 2 cells and returns the new count. Whether it crosses a cell's edge
// is a coin toss, so this writes all four entries and keeps those that count.
inline std::size_t file_small(GridLevel::Filing* filings, std::size_t count, std::uint32_t proxy,
                              std::uint32_t slot, std::uint32_t row_stride, std::size_t more_columns,
                              std::size_t more_rows) {
  filings[count++] = {slot, proxy | in_first_cell};
  filings[count] = {slot + 1, proxy | in_first_row};
  count += more_columns;
  filings[count] = {slot + row_stride, proxy | in_first_column};
  count += more_rows;
  filings[count] = {slot + row_stride + 1, proxy};
  return count + (more_columns & more_rows);
}

}  // namespace

void GridLevel::build(std::span<const Aabb> boxes, std::vector<Filing>& scratch) {
  boxes_ = boxes;
  range_ = scale.range_of(bounds);
  const bool compact =
      scale.reaches(bounds) && range_.count() <= 16 * static_cast<double>(members.size()) + 1024;
  make_room(scratch, 2 * members.size());
  if (compact) {
    origin_ = {static_cast<double>(range_.first.x), static_cast<double>(range_.first.y)};
    columns_ = column_of(bounds.max.x) + 1;
    rows_ = row_of(bounds.max.y) + 1;
    const std::size_t count = file_compact(scratch);
    sort_by_slot(std::span(scratch).first(count), std::size_t{columns_} * rows_);
  } else {
    columns_ = rows_ = 0;
    const std::size_t count = file_scattered(scratch);
    sort_by_slot(std::span(scratch).first(count), tiles_.cells().size() * tile_slots);
  }
}

std::size_t GridLevel::file_compact(std::vector<Filing>& filings) const {
  const std::uint32_t columns = columns_;
  std::size_t count = 0;
  for (const std::uint32_t proxy : members) {
    const Aabb& box = boxes_[proxy];
    const std::uint32_t column = column_of(box.min.x);
    const std::uint32_t row = row_of(box.min.y);
    const std::uint32_t more_columns = column_of(box.max.x) - column;
    const std::uint32_t more_rows = row_of(box.max.y) - row;
    const std::uint32_t slot = row * columns + column;
    if ((more_columns | more_rows) <= 1) {
      make_room(filings, count + 4);
      count = file_small(filings.data(), count, proxy, slot, columns, more_columns, more_rows);
      continue;
    }
    make_room(filings, count + std::size_t{more_columns + 1} * (more_rows + 1));
    for_each_cell({{0, 0}, {more_columns, more_rows}}, [&](Cell offset, std::uint32_t flags) {
      filings[count++] = {slot + static_cast<std::uint32_t>(offset.y * columns + offset.x), proxy | flags};
    });
  }
  return count;
}

std::size_t GridLevel::file_scattered(std::vector<Filing>& filings) {
  tiles_.clear();
  std::size_t count = 0;
  for (const std::uint32_t proxy : members) {
    const CellRange range = scale.range_of(boxes_[proxy]);
    make_room(filings, count + static_cast<std::size_t>(range.count()) + 4);
    const auto more_columns = static_cast<std::size_t>(range.last.x - range.first.x);
    const auto more_rows = static_cast<std::size_t>(range.last.y - range.first.y);
    if (tile_of(range.first) == tile_of(range.last) && (more_columns | more_rows) <= 1) {
      const std::uint32_t slot =
          tiles_.find_or_add(tile_of(range.first)) * tile_slots + slot_in_tile(range.first);
      count = file_small(filings.data(), count, proxy, slot, 4, more_columns, more_rows);
      continue;
    }
    for_each_cell(range, [&](Cell cell, std::uint32_t flags) {
      filings[count++] = {tiles_.find_or_add(tile_of(cell)) * tile_slots + slot_in_tile(cell), proxy | flags};
    });
  }
  return count;
}

// A counting sort. Each slot fills from its end, so its cursor finishes at its start.
void GridLevel::sort_by_slot(std::span<const Filing> filings, std::size_t slots) {
  starts_.clear();
  resize_with_headroom(starts_, slots + 1);
  resize_with_headroom(entries_, filings.size());
  for (const Filing& filing : filings) ++starts_[filing.slot];
  std::uint32_t end = 0;
  for (std::uint32_t& cursor : starts_) {
    end += cursor;
    cursor = end | std::uint32_t{cursor != 0} * last_in_cell;  // the first entry to arrive takes the flag
  }
  for (const Filing& filing : filings) {
    const std::uint32_t cursor = starts_[filing.slot];
    const std::uint32_t place = (cursor & ~last_in_cell) - 1;
    starts_[filing.slot] = place;
    entries_[place] = filing.entry | (cursor & last_in_cell);
  }
}

// Two nested loops over each cell's two or three entries would mispredict at almost every turn.
// So this pairs every entry with its next neighbour, then with the one after, and so on, dropping
// it at its cell's end: long loops in which no branch depends on the data.
std::uint64_t GridLevel::find_pairs(Chunk entries, std::vector<ProxyPair>& pairs) const {
  constexpr std::size_t block = 512;
  std::array<std::uint32_t, block> active;
  std::array<ProxyPair, block> candidates;
  const std::uint32_t* const all = entries_.data();
  const Aabb* const boxes = boxes_.data();
  std::uint64_t tests = 0;
  for (std::size_t begin = entries.begin; begin < entries.end; begin += block) {
    std::size_t active_count = 0;
    for (std::size_t i = begin; i < std::min(entries.end, begin + block); ++i) {
      active[active_count] = static_cast<std::uint32_t>(i);
      active_count += std::size_t{(all[i] & last_in_cell) == 0};
    }
    for (std::size_t distance = 1; active_count > 0; ++distance) {
      std::size_t kept = 0;
      std::size_t candidate_count = 0;
      for (const std::uint32_t i : std::span(active).first(active_count)) {
        const std::uint32_t a = all[i];
        const std::uint32_t b = all[i + distance];
        candidates[candidate_count] = {a & proxy_bits, b & proxy_bits};
        candidate_count += std::size_t{cell_reports(a, b)};
        active[kept] = i;
        kept += std::size_t{(b & last_in_cell) == 0};
      }
      active_count = kept;
      std::size_t found = 0;
      for (const ProxyPair pair : std::span(candidates).first(candidate_count)) {
        candidates[found] = pair;
        found += std::size_t{boxes[pair.a].overlaps(boxes[pair.b])};
      }
      tests += candidate_count;
      pairs.insert(pairs.end(), candidates.data(), candidates.data() + found);
    }
  }
  return tests;
}

std::span<const std::uint32_t> GridLevel::entries_in(Cell cell) const {
  std::size_t slot = 0;
  if (columns_ > 0) {
    const Cell local{cell.x - range_.first.x, cell.y - range_.first.y};
    if (local.x < 0 || local.x >= columns_ || local.y < 0 || local.y >= rows_) return {};
    slot = static_cast<std::size_t>(local.y * columns_ + local.x);
  } else {
    const std::uint32_t tile = tiles_.find(tile_of(cell));
    if (tile == CellTable::absent) return {};
    slot = std::size_t{tile} * tile_slots + slot_in_tile(cell);
  }
  return std::span(entries_).subspan(starts_[slot], starts_[slot + 1] - starts_[slot]);
}

void GridLevel::nodes_in(const Aabb& region, std::size_t max_size, std::vector<BroadNode>& nodes) const {
  const CellRange wanted = scale.range_of(region);
  const auto add_part_of = [&](const CellRange& range) {
    const CellRange part{{std::max(wanted.first.x, range.first.x), std::max(wanted.first.y, range.first.y)},
                         {std::min(wanted.last.x, range.last.x), std::min(wanted.last.y, range.last.y)}};
    for_each_cell(part, [&](Cell cell, std::uint32_t) {
      if (nodes.size() < max_size && !entries_in(cell).empty()) nodes.push_back(node(cell));
    });
  };
  if (columns_ > 0) {
    add_part_of(range_);
    return;
  }
  for (const Cell tile : tiles_.cells())
    add_part_of({{tile.x * 4, tile.y * 4}, {tile.x * 4 + 3, tile.y * 4 + 3}});
}

}  // namespace sat
