// Every setting of the engine. A reset goes back to the value that the scene was opened with.
#include <fmt/format.h>
#include <imgui.h>

#include <array>

#include "core/faults/catalogue.hpp"
#include "core/support/parallel.hpp"
#include "ui/parts/document.hpp"
#include "ui/parts/simulation.hpp"
#include "ui/parts/transport.hpp"
#include "ui/parts/view.hpp"
#include "ui/sandbox/sandbox.hpp"
#include "ui/sandbox/tuning.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::sandbox {
namespace {

void draw_fault_choice(Settings& now, const Settings& usual) {
  std::vector<std::string_view> names{"none"};
  for (const std::string_view name : names_of(Fault{})) names.push_back(name);
  const auto place = [](std::optional<Fault> fault) {
    return fault ? static_cast<std::size_t>(*fault) + 1 : 0;
  };
  std::size_t index = place(faults::active_in(now));
  if (choice_row("Fault", index, place(faults::active_in(usual)), names,
                 "Switches on a classic mistake. The Bug Lab explains each."))
    faults::switch_on(now, index == 0 ? std::nullopt : std::optional{static_cast<Fault>(index - 1)});
}

void draw_solver_settings(Transport& transport, Settings& now, const Settings& usual) {
  heading("Solver");
  check_row("Detect only", now.detect_only, usual.detect_only,
            "Contacts are found and drawn, but nothing responds to them.");
  slider_row("Iterations", now.solver_iterations, usual.solver_iterations, iterations_range, iterations_help);
  slider_row("Sub-steps", now.substeps, usual.substeps, substeps_range, substeps_help);
  vector_row("Gravity", now.gravity, usual.gravity,
             "In units a second squared, along the scene's own x and y.");
  check_row("Sleep", now.sleep, usual.sleep, "Bodies that have come to rest together stop being simulated.");
  check_row("Continuous", now.ccd, usual.ccd,
            "Continuous collision: keeps fast bodies from passing through static ones.");
  heading("Time and scale");
  slider_row("Time scale", transport.time_scale, 1, {0.01, 10, true, "%g×"},
             "How fast the simulation is played. The steps keep their length, so the results stay the same.");
  double rate = 1 / now.dt;
  if (slider_row("Step rate", rate, 1 / usual.dt, {5, 1000, true, "%.4g Hz"},
                 "Steps in each simulated second."))
    now.dt = rate == 1 / usual.dt ? usual.dt : 1 / rate;
  number_row(
      "Units a metre", now.units_per_meter, usual.units_per_meter,
      "Scales the slop, the speculative margin and the sleep speed, so that a scene in pixels behaves.", 1e-6,
      1e9);
  slider_row("Threads", now.threads, usual.threads,
             {0, static_cast<double>(hardware_threads()), false, now.threads == 0 ? "%d: one a core" : "%d"},
             "Threads for the step. The results are the same bits for any number.");
}

class SettingsPanel : public Feature {
 public:
  SettingsPanel(Document& document, const Simulation& simulation, Transport& transport, View& view)
      : document_(document), simulation_(simulation), transport_(transport), view_(view) {}

 private:
  void contribute(Contributions& to) override {
    to.tabs.push_back({TabId::settings, [this] { draw(); }});
  }

  void scene_opened() override { narrow_ms_ = {}; }

  void update() override {
    if (timed_serial_ == simulation_.world_serial()) return;
    timed_serial_ = simulation_.world_serial();
    constexpr double weight = 0.1;  // a mean over about ten frames, so that the figure can be read
    const StepStats& stats = simulation_.world().stats();
    double& mean = narrow_ms_[stats.approximated > 0 ? 1 : 0];
    mean = mean == 0 ? stats.narrow_ms : mean + (stats.narrow_ms - mean) * weight;
  }

  void draw() const {
    const FrameSource& source = view_.source();
    if (!source.editable()) note("These are the settings of the scene beneath " + source.description() + ".");
    ImGui::BeginDisabled(!source.editable());
    const Settings& usual = document_.scene().opened_with;
    Settings now = document_.settings();
    draw_detection(now, usual);
    draw_solver_settings(transport_, now, usual);
    draw_shortcuts(now, usual);
    ImGui::EndDisabled();
    tune(document_, view_, now);
  }

  void draw_detection(Settings& now, const Settings& usual) const {
    heading("Detection");
    slider_row("EPSILON", now.epsilon, usual.epsilon, epsilon_range(now, view_), epsilon_help);
    choice_row("Narrow phase", now.narrow_phase, usual.narrow_phase,
               "How two shapes are tested: by separating axes, or by GJK and EPA.");
    BroadPhaseOptions& broad = now.broad_phase;
    choice_row("Broad phase", broad.kind, usual.broad_phase.kind,
               "How overlapping boxes are found. All give the same result; the Compare tab times them.");
    ImGui::BeginDisabled(broad.kind != BroadPhaseKind::grid);
    bool automatic = !broad.cell_size;
    if (check_row("Auto cell size", automatic, !usual.broad_phase.cell_size,
                  "The grid picks its cell size from the bodies' boxes."))
      broad.cell_size = automatic
                            ? std::nullopt
                            : std::optional{usual.broad_phase.cell_size.value_or(simulation_.cell_size())};
    double size = broad.cell_size.value_or(simulation_.cell_size());
    const double usual_size = usual.broad_phase.cell_size.value_or(automatic ? size : 0);
    if (slider_row("Cell size", size, usual_size, cell_size_range(now), cell_size_help))
      broad.cell_size = size > 0 ? std::optional{size} : std::nullopt;
    choice_row(
        "Grid update", broad.grid_update, usual.broad_phase.grid_update,
        "Whether the grid is sorted anew at each step, or only the bodies that changed cell are moved.");
    ImGui::EndDisabled();
  }

  void draw_shortcuts(Settings& now, const Settings& usual) const {
    heading("Layers");
    choice_row("Filter", now.filter, usual.filter,
               "Whether both bodies' masks must match the other's layer, or either is enough, as in Godot.");
    bits_row("Test by box", now.box_layers, usual.box_layers,
             "Shapes on these layers are tested by their boxes: cheaper, and less exact.");
    bits_row("Test by circle", now.circle_layers, usual.circle_layers,
             "Shapes on these layers are tested by their bounding circles.");
    if (const std::uint64_t pairs = simulation_.world().stats().approximated; pairs > 0) {
      note(fmt::format("{} exact tests saved a step. The narrow phase takes {:.3g} ms{}.", with_commas(pairs),
                       narrow_ms_[1],
                       narrow_ms_[0] > 0 ? fmt::format(", and took {:.3g} ms", narrow_ms_[0]) : ""));
    }
    draw_fault_choice(now, usual);
  }

  Document& document_;
  const Simulation& simulation_;
  Transport& transport_;
  View& view_;

  std::uint64_t timed_serial_ = 0;
  std::array<double, 2> narrow_ms_{};  // with exact shapes, and with some approximated
};

}  // namespace

std::unique_ptr<Feature> make_settings_panel(Document& document, const Simulation& simulation,
                                             Transport& transport, View& view) {
  return std::make_unique<SettingsPanel>(document, simulation, transport, view);
}

}  // namespace sat::ui::sandbox
