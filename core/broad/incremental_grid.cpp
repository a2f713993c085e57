// The grid that is mended, not rebuilt. Each cell in use keeps a list of its boxes, and only a box
// that has crossed a cell's edge is dirty and gets filed anew. It wins when few boxes move.
#include <utility>

#include "core/broad/cell_table.hpp"
#include "core/broad/methods.hpp"
#include "core/broad/pair_collector.hpp"
#include "core/broad/roster.hpp"

namespace sat::broad {
namespace {

class IncrementalGrid final : public BroadPhase {
 public:
  explicit IncrementalGrid(std::optional<double> cell_size) : asked_size_(cell_size) {}

  void update(std::span<const Aabb> boxes, std::span<const std::uint32_t> ids, int) override {
    boxes_ = boxes;
    roster_.update(ids);
    grow_to(filed_, roster_.id_limit());
    const double size = next_cell_size(asked_size_, cell_size_, boxes);
    const bool mended = size == cell_size_ && !mostly_empty() && mend();
    cell_size_ = size;
    if (!mended) start_afresh();
  }

  BoxTests find_pairs(PairList& pairs, int threads) override {
    pairs.clear();
    BoxTests tests;
    std::size_t levels_in_use = 0;
    for (const Level& level : levels_) {
      if (level.members == 0) continue;
      ++levels_in_use;
      tests +=
          collector_.collect(level.heads.size(), 4096, threads, pairs, [&](Chunk cells, PairList& found) {
            std::uint64_t made = 0;
            for (std::size_t cell = cells.begin; cell < cells.end; ++cell)
              made += pairs_in_cell(level.heads[cell], found);
            return BoxTests{made};
          });
    }
    if (levels_in_use < 2) return tests;
    tests += collector_.collect(boxes_.size(), 4096, threads, pairs, [&](Chunk chunk, PairList& found) {
      std::uint64_t made = 0;
      for (auto a = static_cast<std::uint32_t>(chunk.begin); a < chunk.end; ++a)
        for (const Level& coarser : std::span(levels_).subspan(filed_[roster_.ids()[a]].level + 1))
          made += query_level(coarser, boxes_[a], [&](std::uint32_t b) { found.push_back({a, b}); });
      return BoxTests{made};
    });
    return tests;
  }

  BoxTests query(const Aabb& region, std::vector<std::uint32_t>& hits) const override {
    if (region.empty()) return {};
    BoxTests tests;
    for (const Level& level : levels_)
      tests.candidates += query_level(level, region, [&](std::uint32_t proxy) { hits.push_back(proxy); });
    return tests;
  }

  void nodes_in(const Aabb& region, std::size_t limit, std::vector<BroadNode>& nodes) const override {
    for (const Level& level : levels_)
      for (std::size_t number = 0; number < level.heads.size() && limit > 0; ++number) {
        const Cell cell = level.table.cells()[number];
        if (level.heads[number] == none || !level.scale.node(cell, 0).box.overlaps(region)) continue;
        nodes.push_back(level.scale.node(cell, length_of(level.heads[number])));
        --limit;
      }
  }

  void nodes_of(std::uint32_t proxy, std::vector<BroadNode>& nodes) const override {
    const Filed& filed = filed_[roster_.ids()[proxy]];
    const Level& level = levels_[filed.level];
    for_each_cell(filed.range, [&](Cell cell, std::uint32_t) {
      nodes.push_back(level.scale.node(cell, length_of(level.heads[level.table.find(cell)])));
    });
  }

  std::size_t memory_bytes() const override {
    std::size_t bytes =
        bytes_held(levels_, filed_, links_) + roster_.memory_bytes() + collector_.memory_bytes();
    for (const Level& level : levels_) bytes += bytes_held(level.heads) + level.table.memory_bytes();
    return bytes;
  }

  double cell_size() const override { return cell_size_; }

 private:
  static constexpr std::uint32_t none = CellTable::absent;

  struct Link {
    std::uint32_t entry;  // an id and its first_flags
    std::uint32_t next;
  };
  struct Level {
    CellScale scale;
    CellTable table;
    std::vector<std::uint32_t> heads;  // each cell's first link
    std::size_t members = 0;
  };
  struct Filed {
    CellRange range;
    std::uint32_t level = none;
    bool operator==(const Filed&) const = default;
  };

  std::uint32_t proxy_of(const Link& link) const { return roster_.position_of(link.entry & proxy_bits); }

  std::uint32_t length_of(std::uint32_t link) const {
    std::uint32_t length = 0;
    for (; link != none; link = links_[link].next) ++length;
    return length;
  }

  // Cells stay in the table when their boxes leave, since others usually follow.
  bool mostly_empty() const {
    std::size_t cells = 0;
    for (const Level& level : levels_) cells += level.heads.size();
    return cells > 2 * links_in_use_ + 1024;
  }

  Filed place_for(const Aabb& box) {
    const bool finest = !levels_.empty() && levels_[0].scale.expected_cells(box) <= max_cells_ &&
                        levels_[0].scale.reaches(box);
    const std::uint32_t level = finest ? 0 : grid_level_of(box, cell_size_, max_cells_);
    while (levels_.size() <= level)
      levels_.push_back({CellScale(cell_size_, static_cast<std::uint32_t>(levels_.size()))});
    return {levels_[level].scale.range_of(box), level};
  }

  // False if it gave up, because starting afresh is cheaper.
  bool mend() {
    if (roster_.departed().size() > boxes_.size()) return false;
    const double max_links = 3 * grid_entry_budget(boxes_.size());
    // Past these, building afresh is quicker than mending.
    search_allowance_ = static_cast<std::int64_t>(8 * max_links);
    for (const std::uint32_t id : roster_.departed()) {
      unfile(id);
      if (search_allowance_ < 0) return false;
    }
    for (std::size_t proxy = 0; proxy < boxes_.size(); ++proxy) {
      const std::uint32_t id = roster_.ids()[proxy];
      const Filed place = place_for(boxes_[proxy]);
      const bool dirty = place != filed_[id];
      if (!dirty) continue;
      if (filed_[id].level != none) unfile(id);
      file(id, place);
      if (static_cast<double>(links_in_use_) > max_links || search_allowance_ < 0) return false;
    }
    return true;
  }

  void start_afresh() {
    for (const double limit : cells_per_box_limits) {
      max_cells_ = limit;
      double entries = 0;
      for (const Aabb& box : boxes_)
        entries +=
            CellScale(cell_size_, grid_level_of(box, cell_size_, limit)).expected_cells(within_world(box));
      if (entries <= grid_entry_budget(boxes_.size())) break;
    }
    for (std::uint32_t index = 0; index < levels_.size(); ++index) {
      Level& level = levels_[index];
      level.scale = CellScale(cell_size_, index);
      level.table.clear();
      level.heads.clear();
      level.members = 0;
    }
    links_.clear();
    free_link_ = none;
    links_in_use_ = 0;
    std::ranges::fill(filed_, Filed{});
    for (std::size_t proxy = 0; proxy < boxes_.size(); ++proxy)
      file(roster_.ids()[proxy], place_for(boxes_[proxy]));
  }

  void file(std::uint32_t id, const Filed& place) {
    filed_[id] = place;
    Level& level = levels_[place.level];
    ++level.members;
    for_each_cell(place.range, [&](Cell cell, std::uint32_t flags) {
      const std::uint32_t number = level.table.find_or_add(cell);
      if (number == level.heads.size()) level.heads.push_back(none);
      if (free_link_ == none) {
        free_link_ = static_cast<std::uint32_t>(links_.size());
        links_.push_back({0, none});
      }
      const std::uint32_t link = std::exchange(free_link_, links_[free_link_].next);
      links_[link] = {id | flags, std::exchange(level.heads[number], link)};
      ++links_in_use_;
    });
  }

  void unfile(std::uint32_t id) {
    Level& level = levels_[filed_[id].level];
    --level.members;
    for_each_cell(filed_[id].range, [&](Cell cell, std::uint32_t) {
      std::uint32_t* at = &level.heads[level.table.find(cell)];
      for (; (links_[*at].entry & proxy_bits) != id; --search_allowance_) at = &links_[*at].next;
      const std::uint32_t link = std::exchange(*at, links_[*at].next);
      links_[link].next = std::exchange(free_link_, link);
      --links_in_use_;
    });
    filed_[id] = {};
  }

  std::uint64_t pairs_in_cell(std::uint32_t head, PairList& found) const {
    std::uint64_t tests = 0;
    for (std::uint32_t first = head; first != none; first = links_[first].next) {
      const std::uint32_t a = proxy_of(links_[first]);
      for (std::uint32_t second = links_[first].next; second != none; second = links_[second].next) {
        const bool reports = cell_reports(links_[first].entry, links_[second].entry);
        const std::uint32_t b = proxy_of(links_[second]);
        tests += std::uint64_t{reports};
        if ((int{reports} & int{boxes_[a].overlaps(boxes_[b])}) != 0) found.push_back({a, b});
      }
    }
    return tests;
  }

  template <class Hit>
  std::uint64_t query_level(const Level& level, const Aabb& region, const Hit& hit) const {
    if (level.members == 0) return 0;
    std::uint64_t tests = 0;
    const auto visit = [&](std::uint32_t number, std::uint32_t flags) {
      for (std::uint32_t link = level.heads[number]; link != none; link = links_[link].next) {
        if (!cell_reports(links_[link].entry, flags)) continue;
        ++tests;
        if (const std::uint32_t proxy = proxy_of(links_[link]); region.overlaps(boxes_[proxy])) hit(proxy);
      }
    };
    const CellRange range = level.scale.range_of(region);
    if (range.count() > static_cast<double>(level.heads.size())) {  // fewer cells exist than it covers
      for (std::uint32_t number = 0; number < level.heads.size(); ++number)
        if (const Cell cell = level.table.cells()[number]; range.contains(cell))
          visit(number, first_flags(cell, range.first));
      return tests;
    }
    for_each_cell(range, [&](Cell cell, std::uint32_t flags) {
      if (const std::uint32_t number = level.table.find(cell); number != none) visit(number, flags);
    });
    return tests;
  }

  std::optional<double> asked_size_;
  double cell_size_ = 0;
  double max_cells_ = 0;
  std::span<const Aabb> boxes_;
  Roster roster_;
  std::vector<Level> levels_;
  std::vector<Filed> filed_;  // by id
  std::vector<Link> links_;
  std::uint32_t free_link_ = none;
  std::size_t links_in_use_ = 0;
  std::int64_t search_allowance_ = 0;  // links that this update may still walk; crowded cells use it up
  PairCollector collector_;
};

}  // namespace

std::unique_ptr<BroadPhase> make_incremental_grid(std::optional<double> cell_size) {
  return std::make_unique<IncrementalGrid>(cell_size);
}

}  // namespace sat::broad
