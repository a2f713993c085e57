#include "core/broad/broad_phase.hpp"

#include "core/broad/methods.hpp"

namespace sat {

std::unique_ptr<BroadPhase> make_broad_phase(const BroadPhaseOptions& options) {
  if (options.kind == BroadPhaseKind::brute) return make_brute_force();
  return make_rebuilt_grid(options.cell_size);
}

}  // namespace sat
