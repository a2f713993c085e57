#include "core/broad/broad_phase.hpp"

#include "core/broad/methods.hpp"

namespace sat {

BoxTests BroadPhase::query_each(std::span<const Aabb> regions, PairList& hits) const {
  thread_local std::vector<std::uint32_t> found;
  BoxTests tests;
  for (std::uint32_t region = 0; region < regions.size(); ++region) {
    found.clear();
    tests += query(regions[region], found);
    for (const std::uint32_t proxy : found) hits.push_back({region, proxy});
  }
  return tests;
}

std::unique_ptr<BroadPhase> make_broad_phase(const BroadPhaseOptions& options) {
  switch (options.kind) {
    case BroadPhaseKind::quadtree: return make_quadtree();
    case BroadPhaseKind::tree: return make_dynamic_tree();
    case BroadPhaseKind::sap: return make_sweep_and_prune();
    case BroadPhaseKind::brute: return make_brute_force();
    case BroadPhaseKind::grid: break;
  }
  if (options.grid_update == GridUpdate::incremental) return make_incremental_grid(options.cell_size);
  return make_rebuilt_grid(options.cell_size);
}

}  // namespace sat
