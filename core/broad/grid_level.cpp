#include "core/broad/grid_level.hpp"

#include <array>
#include <numeric>
#include <utility>

#include "core/support/prefetch.hpp"

namespace sat::broad {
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

void GridLevel::build(std::span<const Aabb> boxes, std::vector<FiledRun>& scratch, int threads) {
  boxes_ = boxes;
  range_ = scale.range_of(bounds);
  // An array of all the cells beats a hash table, unless nearly all would be empty.
  const bool compact =
      scale.reaches(bounds) && range_.count() <= 16 * static_cast<double>(members.size()) + 1024;
  constexpr std::size_t run_length = 512;
  const std::size_t run_count = compact ? chunk_count(members.size(), run_length) : 1;
  grow_to(scratch, run_count);
  const std::span<FiledRun> runs = std::span(scratch).first(run_count);
  if (compact) {
    origin_ = {static_cast<double>(range_.first.x), static_cast<double>(range_.first.y)};
    columns_ = column_of(bounds.max.x) + 1;
    rows_ = row_of(bounds.max.y) + 1;
    parallel_chunks(threads, members.size(), run_length, [&](Chunk chunk) {
      file_compact(std::span(members).subspan(chunk.begin, chunk.end - chunk.begin), runs[chunk.index]);
    });
    sort_by_slot(runs, std::size_t{columns_} * rows_, threads);
  } else {
    columns_ = rows_ = 0;
    runs[0].count = file_scattered(runs[0].filings);
    runs[0].first_slot = 0;
    runs[0].last_slot = static_cast<std::uint32_t>(tiles_.cells().size() * tile_slots) - 1;
    sort_by_slot(runs, runs[0].last_slot + 1, 1);
  }
}

void GridLevel::file_compact(std::span<const std::uint32_t> proxies, FiledRun& run) const {
  const std::uint32_t columns = columns_;
  std::vector<Filing>& filings = run.filings;
  make_room(filings, 5 * proxies.size() / 2);
  std::size_t count = 0;
  std::uint32_t first_slot = UINT32_MAX;
  std::uint32_t last_slot = 0;
  for (const std::uint32_t proxy : proxies) {
    const Aabb& box = boxes_[proxy];
    const std::uint32_t column = column_of(box.min.x);
    const std::uint32_t row = row_of(box.min.y);
    const std::uint32_t more_columns = column_of(box.max.x) - column;
    const std::uint32_t more_rows = row_of(box.max.y) - row;
    const std::uint32_t slot = row * columns + column;
    first_slot = std::min(first_slot, slot);
    last_slot = std::max(last_slot, slot + more_rows * columns + more_columns);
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
  run.count = count;
  run.first_slot = first_slot;
  run.last_slot = last_slot;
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

// A counting sort. Each slot fills from its end, so its cursor finishes at its start. Each thread takes a
// band of slots and reads only the runs that reach into it, so the order does not depend on the bands.
void GridLevel::sort_by_slot(std::span<const FiledRun> runs, std::size_t slots, int threads) {
  constexpr std::size_t most_bands = 16;
  const auto useful = static_cast<std::size_t>(threads > 0 ? threads : hardware_threads());
  const std::size_t bands = std::clamp<std::size_t>(std::min(useful, runs.size() / 4), 1, most_bands);
  const auto for_each_filing = [&](std::size_t band, const auto& visit) {
    const std::size_t begin = slots * band / bands;
    const std::size_t end = slots * (band + 1) / bands;
    for (const FiledRun& run : runs) {
      if (run.last_slot < begin || run.first_slot >= end) continue;
      for (const Filing& filing : std::span(run.filings).first(run.count))
        if (filing.slot - begin < end - begin) visit(filing);
    }
  };
  resize_with_headroom(starts_, slots + 1);
  const auto cursors_of = [&](std::size_t band) {
    return std::span(starts_.data() + slots * band / bands, starts_.data() + slots * (band + 1) / bands);
  };

  std::array<std::uint32_t, most_bands + 1> band_starts{};
  parallel_for(threads, bands, [&](std::size_t band) {
    std::ranges::fill(cursors_of(band), 0);
    std::uint32_t count = 0;
    for_each_filing(band, [&, cursors = starts_.data()](const Filing& filing) {
      ++cursors[filing.slot];
      ++count;
    });
    band_starts[band + 1] = count;
  });
  std::partial_sum(band_starts.begin(), band_starts.end(), band_starts.begin());
  starts_[slots] = band_starts[bands];
  resize_with_headroom(entries_, band_starts[bands]);

  parallel_for(threads, bands, [&](std::size_t band) {
    std::uint32_t end = band_starts[band];
    for (std::uint32_t& cursor : cursors_of(band)) {
      end += cursor;
      cursor = end | std::uint32_t{cursor != 0} * last_in_cell;  // the first entry to arrive takes the flag
    }
    for_each_filing(band, [cursors = starts_.data(), entries = entries_.data()](const Filing& filing) {
      const std::uint32_t cursor = cursors[filing.slot];
      const std::uint32_t place = (cursor & ~last_in_cell) - 1;
      cursors[filing.slot] = place;
      entries[place] = filing.entry | (cursor & last_in_cell);
    });
  });
}

// Two nested loops over each cell's two or three entries would mispredict at almost every turn.
// So this pairs every entry with its next neighbour, then with the one after, and so on, dropping
// it at its cell's end: long loops in which no branch depends on the data.
std::uint64_t GridLevel::find_pairs(Chunk entries, PairList& pairs) const {
  constexpr std::size_t block = 512;
  std::array<std::uint32_t, block> active;
  std::array<ProxyPair, block> candidates;
  const std::uint32_t* const all = entries_.data();
  const Aabb* const boxes = boxes_.data();
  std::uint64_t tests = 0;
  for (std::size_t begin = entries.begin; begin < entries.end; begin += block) {
    std::size_t active_count = 0;
    for (std::size_t i = begin; i < std::min(entries.end, begin + block); ++i) {
      prefetch(boxes[all[i] & proxy_bits]);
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

// One query is a chain of three loads, each likely to miss the cache, and of loops whose lengths cannot
// be guessed. A batch takes each link for all its regions at once, as find_pairs does.
std::uint64_t GridLevel::query_batched(std::span<const Aabb> regions, std::span<const std::uint32_t> which,
                                       PairList& hits) const {
  struct Row {
    std::uint32_t region;
    std::uint32_t flags;
    std::uint32_t next;  // at first a slot, then an entry
    std::uint32_t end;
    std::uint32_t second_cell;
  };
  std::array<Row, 2 * query_batch + 1> rows;
  std::size_t count = 0;
  std::uint64_t tests = 0;
  for (const std::uint32_t index : which) {
    const Aabb& region = regions[index];
    if (!region.overlaps(bounds)) continue;
    const Aabb part = region.intersection(bounds);
    if (columns_ == 0 || row_of(part.max.y) > row_of(part.min.y) + 1) {
      tests += query(region, [&](std::uint32_t proxy) { hits.push_back({index, proxy}); });
      continue;
    }
    const std::uint32_t row = row_of(part.min.y);
    const std::uint32_t begin = row * columns_ + column_of(part.min.x);
    const std::uint32_t end = row * columns_ + column_of(part.max.x) + 1;
    rows[count] = {index, in_first_row, begin, end, 0};
    rows[count + 1] = {index, 0, begin + columns_, end + columns_, 0};
    count += 1 + row_of(part.max.y) - row;
  }

  std::size_t active = 0;
  for (Row row : std::span(rows).first(count)) {
    row = {row.region, row.flags, starts_[row.next], starts_[row.end], starts_[row.next + 1]};
    rows[active] = row;
    active += std::size_t{row.next < row.end};
  }
  std::array<ProxyPair, 2 * query_batch> candidates;
  while (active > 0) {
    std::size_t candidate_count = 0;
    for (Row row : std::span(rows).first(std::exchange(active, 0))) {
      const std::uint32_t entry = entries_[row.next];
      candidates[candidate_count] = {row.region, entry & proxy_bits};
      candidate_count += std::size_t{
          cell_reports(entry, row.flags | std::uint32_t{row.next < row.second_cell} * in_first_column)};
      ++row.next;
      rows[active] = row;
      active += std::size_t{row.next < row.end};
    }
    std::size_t found = 0;
    for (const ProxyPair pair : std::span(candidates).first(candidate_count)) {
      candidates[found] = pair;
      found += std::size_t{regions[pair.a].overlaps(boxes_[pair.b])};
    }
    tests += candidate_count;
    hits.insert(hits.end(), candidates.data(), candidates.data() + found);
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

}  // namespace sat::broad
