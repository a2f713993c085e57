// Brute force tests every pair. It is the reference by which the others are judged.
#include "core/broad/methods.hpp"
#include "core/broad/pair_collector.hpp"

namespace sat::broad {
namespace {

class BruteForce final : public BroadPhase {
 public:
  void update(std::span<const Aabb> boxes, std::span<const std::uint32_t>, int) override { boxes_ = boxes; }

  BoxTests find_pairs(PairList& pairs, int threads) override {
    pairs.clear();
    return collector_.collect(boxes_.size(), 256, threads, pairs, [&](Chunk chunk, PairList& found) {
      std::uint64_t tests = 0;
      for (auto b = static_cast<std::uint32_t>(chunk.begin); b < chunk.end; ++b) {
        const Aabb box = boxes_[b];
        for (std::uint32_t a = 0; a < b; ++a)
          if (box.overlaps(boxes_[a])) found.push_back({a, b});
        tests += b;
      }
      return BoxTests{tests};
    });
  }

  BoxTests query(const Aabb& region, std::vector<std::uint32_t>& hits) const override {
    if (region.empty()) return {};
    for (std::uint32_t i = 0; i < boxes_.size(); ++i)
      if (region.overlaps(boxes_[i])) hits.push_back(i);
    return {boxes_.size()};
  }

  void nodes_in(const Aabb&, std::size_t, std::vector<BroadNode>&) const override {}
  void nodes_of(std::uint32_t, std::vector<BroadNode>&) const override {}
  std::size_t memory_bytes() const override { return collector_.memory_bytes(); }

 private:
  std::span<const Aabb> boxes_;
  PairCollector collector_;
};

}  // namespace

std::unique_ptr<BroadPhase> make_brute_force() { return std::make_unique<BruteForce>(); }

}  // namespace sat::broad
