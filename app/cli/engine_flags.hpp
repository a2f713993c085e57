#pragma once

#include "app/cli/command.hpp"
#include "core/dynamics/settings.hpp"
#include "core/faults/catalogue.hpp"

namespace sat::app {

// The flags that override a scene's settings.
class EngineFlags {
 public:
  void declare(Arguments& arguments);
  // Throws InputError for a value that makes no sense.
  void apply(Settings& settings) const;

 private:
  std::optional<BroadPhaseKind> broad_phase_;
  std::optional<GridUpdate> grid_update_;
  std::optional<NarrowPhase> narrow_phase_;
  std::optional<Fault> fault_;
  std::optional<double> epsilon_;
  std::string cell_size_;
  std::optional<std::int64_t> solver_iterations_;
  std::optional<std::int64_t> substeps_;
  std::optional<std::int64_t> threads_;
  std::optional<std::int64_t> box_layers_;
  std::optional<std::int64_t> circle_layers_;
  bool no_ccd_ = false;
  bool no_sleep_ = false;
  bool detect_only_ = false;
};

}  // namespace sat::app
