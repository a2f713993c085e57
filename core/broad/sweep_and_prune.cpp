// Sweep and prune. The boxes are kept sorted by where they begin along one axis, and each is tested
// against those that begin before it ends. The order barely changes between steps, so an insertion
// sort mends it in nearly linear time. The weakness is that boxes far apart on the other axis still
// get tested.
#include <array>

#include "core/broad/methods.hpp"
#include "core/broad/pair_collector.hpp"
#include "core/broad/roster.hpp"
#include "core/broad/world_edge.hpp"

namespace sat::broad {
namespace {

// How many typical boxes would fit across the middle half of them. One far-away box would sway a variance.
double spread_along(int axis, std::span<const Aabb> boxes) {
  std::array<double, 64> starts{};
  std::array<double, 64> lengths{};
  const std::size_t count = std::min(boxes.size(), starts.size());
  if (count == 0) return 0;
  for (std::size_t i = 0; i < count; ++i) {
    // A prime picks an uneven place in each stretch, in case the list repeats a pattern.
    const Aabb box = within_world(boxes[i * boxes.size() / count + i * 7919 % (boxes.size() / count)]);
    starts[i] = box.min[axis];
    lengths[i] = box.size()[axis];
  }
  std::sort(starts.data(), starts.data() + count);
  std::sort(lengths.data(), lengths.data() + count);
  return (starts[count * 3 / 4] - starts[count / 4]) / std::max(lengths[count / 2], 1 / world_edge);
}

class SweepAndPrune final : public BroadPhase {
 public:
  void update(std::span<const Aabb> boxes, std::span<const std::uint32_t> ids, int) override {
    roster_.update(ids);
    if (!roster_.departed().empty())
      std::erase_if(sorted_, [&](const Interval& interval) { return !roster_.contains(interval.id); });
    // Turning costs a full sort, so the other axis must be clearly better.
    const double advantage_needed = sorted_.empty() ? 1.1 : 1.6;
    if (spread_along(1 - axis_, boxes) > advantage_needed * spread_along(axis_, boxes)) axis_ = 1 - axis_;
    for (Interval& interval : sorted_) interval = interval_of(interval.id, boxes);
    if (!mend_order()) std::ranges::sort(sorted_, {}, &Interval::begin);
    merge_arrivals(boxes);
    find_reaches();
  }

  BoxTests find_pairs(PairList& pairs, int threads) override {
    pairs.clear();
    return collector_.collect(sorted_.size(), 2048, threads, pairs, [&](Chunk chunk, PairList& found) {
      std::uint64_t tests = 0;
      const Interval* const last = sorted_.data() + sorted_.size();
      for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
        const Interval a = sorted_[i];
        const Interval* const next = sorted_.data() + i + 1;
        const Interval* b = next;
        for (; b != last && b->begin <= a.end; ++b)
          if (overlap_across(a, *b)) [[unlikely]]
            found.push_back({a.proxy, b->proxy});
        tests += static_cast<std::uint64_t>(b - next);
      }
      return BoxTests{tests};
    });
  }

  BoxTests query(const Aabb& region, std::vector<std::uint32_t>& hits) const override {
    if (region.empty()) return {};
    const Interval wanted = interval_of(region);
    std::uint64_t tests = 0;
    visit_along(wanted, [&](const Interval& interval) {
      ++tests;
      if (overlap_across(wanted, interval)) hits.push_back(interval.proxy);
    });
    return BoxTests{tests};
  }

  void nodes_in(const Aabb& region, std::size_t limit, std::vector<BroadNode>& nodes) const override {
    const Interval wanted = interval_of(region);
    visit_along(wanted, [&](const Interval& interval) {
      if (limit == 0 || !overlap_across(wanted, interval)) return;
      nodes.push_back(view_of(interval));
      --limit;
    });
  }

  void nodes_of(std::uint32_t proxy, std::vector<BroadNode>& nodes) const override {
    nodes.push_back(view_of(*std::ranges::find(sorted_, proxy, &Interval::proxy)));
  }

  std::size_t memory_bytes() const override {
    return bytes_held(sorted_, arrivals_, run_reach_, group_reach_) + roster_.memory_bytes() +
           collector_.memory_bytes();
  }

 private:
  static constexpr std::size_t run_size = 32;  // intervals in a run, and runs in a group

  struct Interval {
    double begin;
    double end;
    double across_begin;
    double across_end;
    std::uint32_t id;
    std::uint32_t proxy;
  };

  static bool overlap_across(const Interval& a, const Interval& b) {
    return std::max(a.across_begin, b.across_begin) <= std::min(a.across_end, b.across_end);
  }

  Interval interval_of(const Aabb& box, std::uint32_t id = 0, std::uint32_t proxy = 0) const {
    return {box.min[axis_], box.max[axis_], box.min[1 - axis_], box.max[1 - axis_], id, proxy};
  }
  Interval interval_of(std::uint32_t id, std::span<const Aabb> boxes) const {
    return interval_of(boxes[roster_.position_of(id)], id, roster_.position_of(id));
  }

  BroadNode view_of(const Interval& interval) const {
    Aabb box;
    box.min[axis_] = interval.begin;
    box.max[axis_] = interval.end;
    box.min[1 - axis_] = interval.across_begin;
    box.max[1 - axis_] = interval.across_end;
    const auto place = static_cast<std::uint32_t>(&interval - sorted_.data());
    return {axis_ == 0 ? BroadNode::Kind::interval_x : BroadNode::Kind::interval_y, box, place, 1};
  }

  // An insertion sort, which gives up when the order has changed so much that it would be quadratic.
  bool mend_order() {
    std::size_t moves = 0;
    for (std::size_t i = 1; i < sorted_.size(); ++i) {
      const Interval moving = sorted_[i];
      std::size_t place = i;
      for (; place > 0 && sorted_[place - 1].begin > moving.begin; --place)
        sorted_[place] = sorted_[place - 1];
      sorted_[place] = moving;
      moves += i - place;
      // Insertion sort has by now done more work than sorting afresh would.
      if (moves > 48 * sorted_.size()) return false;
    }
    return true;
  }

  // Merges from the back, which needs no second copy of the list.
  void merge_arrivals(std::span<const Aabb> boxes) {
    arrivals_.clear();
    std::vector<Interval>& fresh = sorted_.empty() ? sorted_ : arrivals_;
    fresh.reserve(roster_.arrived().size());
    for (const std::uint32_t id : roster_.arrived()) fresh.push_back(interval_of(id, boxes));
    std::ranges::sort(fresh, {}, &Interval::begin);
    std::size_t old = sorted_.size();
    resize_with_headroom(sorted_, old + arrivals_.size());
    for (std::size_t left = arrivals_.size(); left > 0;) {
      Interval& place = sorted_[old + left - 1];
      place =
          old > 0 && sorted_[old - 1].begin > arrivals_[left - 1].begin ? sorted_[--old] : arrivals_[--left];
    }
  }

  // One long interval may reach a query from the very start of the list. Knowing how far each run
  // and each group of runs reaches, a query skips all the others.
  void find_reaches() {
    run_reach_.assign(chunk_count(sorted_.size(), run_size), -std::numeric_limits<double>::infinity());
    group_reach_.assign(chunk_count(run_reach_.size(), run_size), -std::numeric_limits<double>::infinity());
    for (std::size_t i = 0; i < sorted_.size(); ++i)
      run_reach_[i / run_size] = std::max(run_reach_[i / run_size], sorted_[i].end);
    for (std::size_t i = 0; i < run_reach_.size(); ++i)
      group_reach_[i / run_size] = std::max(group_reach_[i / run_size], run_reach_[i]);
  }

  // Visits the intervals that overlap `wanted` along the axis, in order.
  template <class Visit>
  void visit_along(const Interval& wanted, const Visit& visit) const {
    const auto stop = static_cast<std::size_t>(
        std::ranges::upper_bound(sorted_, wanted.end, {}, &Interval::begin) - sorted_.begin());
    for (std::size_t run = 0; run * run_size < stop; ++run) {
      if (group_reach_[run / run_size] < wanted.begin) {
        run += run_size - 1;
      } else if (run_reach_[run] >= wanted.begin) {
        for (std::size_t i = run * run_size; i < std::min(stop, (run + 1) * run_size); ++i)
          if (sorted_[i].end >= wanted.begin) visit(sorted_[i]);
      }
    }
  }

  Roster roster_;
  int axis_ = 0;
  std::vector<Interval> sorted_;
  std::vector<Interval> arrivals_;
  std::vector<double> run_reach_;
  std::vector<double> group_reach_;
  PairCollector collector_;
};

}  // namespace

std::unique_ptr<BroadPhase> make_sweep_and_prune() { return std::make_unique<SweepAndPrune>(); }

}  // namespace sat::broad
