#include "core/broad/broad_phase.hpp"

#include "core/broad/grid_cells.hpp"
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
    case BroadPhaseKind::quadtree: return broad::make_quadtree();
    case BroadPhaseKind::tree: return broad::make_dynamic_tree();
    case BroadPhaseKind::sap: return broad::make_sweep_and_prune();
    case BroadPhaseKind::brute: return broad::make_brute_force();
    case BroadPhaseKind::grid: break;
  }
  if (options.grid_update == GridUpdate::incremental) return broad::make_incremental_grid(options.cell_size);
  return broad::make_rebuilt_grid(options.cell_size);
}

double auto_cell_size(std::span<const Aabb> boxes) { return broad::best_cell_size(boxes); }

}  // namespace sat
