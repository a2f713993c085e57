#include "core/broad/broad_phase.hpp"

#include "core/broad/methods.hpp"

namespace sat {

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
