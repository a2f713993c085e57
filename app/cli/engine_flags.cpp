#include "app/cli/engine_flags.hpp"

#include "core/faults/catalogue.hpp"
#include "core/support/from_chars.hpp"
#include "scenes/io/input_error.hpp"

namespace sat::app {
namespace {

std::optional<double> parse_cell_size(const std::string& word) {
  if (word == "auto") return std::nullopt;
  double size = 0;
  const char* end = word.data() + word.size();
  if (from_chars(word.data(), end, size).ptr != end || !(size > 0 && size <= max_coordinate))
    throw InputError(R"(--cell-size: expected "auto" or a number above 0, but got ")" + word + '"');
  return size;
}

template <class Setting, class Given>
void override_with(Setting& setting, const std::optional<Given>& given) {
  if (given) setting = static_cast<Setting>(*given);
}

}  // namespace

void EngineFlags::declare(Arguments& arguments) {
  arguments.choice("--broad-phase", broad_phase_, "How pairs of overlapping boxes are found");
  arguments.choice("--grid-update", grid_update_, "How the grid follows moving bodies");
  arguments.text("--cell-size", cell_size_, "The grid's cell size, or \"auto\"");
  arguments.choice("--narrow-phase", narrow_phase_, "How a pair of shapes is tested");
  arguments.number("--epsilon", epsilon_, {0, max_coordinate}, "A gap this small still counts as touching");
  arguments.integer("--solver-iterations", solver_iterations_, {1, max_solver_iterations},
                    "Passes over the contacts in each sub-step");
  arguments.integer("--substeps", substeps_, {1, max_substeps}, "Sub-steps in each step");
  arguments.integer("--threads", threads_, {0, 1024}, "Threads to use; 0 is one a core");
  arguments.integer("--box-layers", box_layers_, {0, UINT32_MAX},
                    "Test these layers by their boxes (a bit mask)");
  arguments.integer("--circle-layers", circle_layers_, {0, UINT32_MAX},
                    "Test these layers by their bounding circles (a bit mask)");
  arguments.flag("--no-ccd", no_ccd_, "Let fast bodies pass through walls");
  arguments.flag("--no-sleep", no_sleep_, "Keep resting bodies awake");
  arguments.flag("--detect-only", detect_only_, "Find contacts, but do not respond to them");
  arguments.choice("--fault", fault_, "Switch on a classic mistake; `satscope list` names them");
}

void EngineFlags::apply(Settings& settings) const {
  override_with(settings.broad_phase.kind, broad_phase_);
  override_with(settings.broad_phase.grid_update, grid_update_);
  override_with(settings.narrow_phase, narrow_phase_);
  if (fault_) faults::switch_on(settings, fault_);
  override_with(settings.epsilon, epsilon_);
  override_with(settings.solver_iterations, solver_iterations_);
  override_with(settings.substeps, substeps_);
  override_with(settings.threads, threads_);
  override_with(settings.box_layers, box_layers_);
  override_with(settings.circle_layers, circle_layers_);
  if (!cell_size_.empty()) settings.broad_phase.cell_size = parse_cell_size(cell_size_);
  if (no_ccd_) settings.ccd = false;
  if (no_sleep_) settings.sleep = false;
  if (detect_only_) settings.detect_only = true;
}

}  // namespace sat::app
