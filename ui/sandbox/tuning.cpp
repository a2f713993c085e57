#include "ui/sandbox/tuning.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "ui/parts/document.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/simulation.hpp"
#include "ui/parts/view.hpp"
#include "ui/sandbox/sandbox.hpp"
#include "ui/widgets/fonts.hpp"

namespace sat::ui::sandbox {
namespace {

class TuningStrip : public Feature {
 public:
  TuningStrip(Document& document, const Simulation& simulation, View& view, Shell& shell)
      : document_(document), simulation_(simulation), view_(view), shell_(shell) {}

 private:
  struct Touch {
    bool changed = false;
    bool reset = false;
    bool released = false;
  };

  // A slider with its name inside, and a reset. `format` is what follows the name.
  template <class Number>
  Touch draw_slider(const char* name, const char* format, Number& value, SliderRange range,
                    std::string_view help, bool can_reset) const {
    const std::string shown = fmt::format("{} {}", name, format);
    range.format = shown.c_str();
    ImGui::PushID(name);
    ImGui::SetNextItemWidth(width_);
    Touch touch{.changed = slider_field(value, range)};
    touch.released = ImGui::IsItemDeactivatedAfterEdit();
    name_item(fmt::format("Tune {}", name));
    tooltip(help);
    ImGui::SameLine(0, 0);
    touch.reset = icon_button(fmt::format("Reset tuned {}", name).c_str(), Icon::reset,
                              "Back to the value that the scene was opened with", can_reset);
    ImGui::SameLine(0, scaled(2));
    ImGui::PopID();
    return touch;
  }

  void draw_cell_size(BroadPhaseOptions& broad, const Settings& usual) const {
    double size = broad.cell_size.value_or(simulation_.cell_size());
    const char* format = broad.cell_size ? "%.3g" : "%.3g auto";
    const Touch touch =
        draw_slider("Cell size", broad.kind == BroadPhaseKind::grid ? format : "(no grid)", size,
                    cell_size_range(usual), cell_size_help, broad.cell_size != usual.broad_phase.cell_size);
    if (touch.changed) broad = {BroadPhaseKind::grid, size, broad.grid_update};
    if (touch.reset) broad.cell_size = usual.broad_phase.cell_size;
  }

  void draw_count(const char* name, int& count, int usual, SliderRange range, std::string_view help) const {
    const Touch touch = draw_slider(name, "%d", count, range, help, count != usual);
    if (touch.reset) count = usual;
    // Not before, since the strip moves when the tab unfolds.
    if (touch.released) shell_.show_tab(TabId::quality);
  }

  void tuning_strip() override {
    const UseFace face(Face::small);
    const float room = ImGui::GetContentRegionAvail().x;
    const bool with_substeps = room > scaled(600);
    width_ = std::floor(std::min(room / (with_substeps ? 4.0F : 3.0F), scaled(200)) -
                        ImGui::GetFrameHeight() - scaled(2));
    const Settings& usual = document_.scene().opened_with;
    Settings now = document_.settings();
    ImGui::BeginDisabled(!view_.source().editable());
    if (draw_slider("EPSILON", "%.3g", now.epsilon, epsilon_range(now, view_), epsilon_help,
                    now.epsilon != usual.epsilon)
            .reset)
      now.epsilon = usual.epsilon;
    draw_cell_size(now.broad_phase, usual);
    draw_count("Iterations", now.solver_iterations, usual.solver_iterations, iterations_range,
               iterations_help);
    if (with_substeps) draw_count("Sub-steps", now.substeps, usual.substeps, substeps_range, substeps_help);
    ImGui::EndDisabled();
    tune(document_, view_, now);
  }

  // Or a change would seem to have done nothing.
  void legend(std::vector<render::LegendEntry>& entries) override {
    const double epsilon = view_.world().settings().epsilon;
    const bool tuned = view_.source().editable() && epsilon != document_.scene().opened_with.epsilon;
    if (tuned && view_.shows(render::Layer::epsilon) && epsilon < view_.camera.units(1.5))
      entries.push_back(
          {.text = fmt::format("EPSILON's band shows from {:.1g} at this zoom", view_.camera.units(2))});
  }

  Document& document_;
  const Simulation& simulation_;
  View& view_;
  Shell& shell_;
  float width_ = 0;  // of each slider
};

}  // namespace

SliderRange epsilon_range(const Settings& settings, const View& view) {
  // Wide enough for the band to be plain at the present zoom.
  const double widest =
      std::pow(10.0, std::ceil(std::log10(std::max(settings.units_per_meter, view.camera.units(30)))));
  return {1e-10, std::min(widest, 1e9), true, "%.3g"};
}

SliderRange cell_size_range(const Settings& settings) {
  return {0.01 * settings.units_per_meter, 1000 * settings.units_per_meter, true,
          settings.broad_phase.cell_size ? "%.3g" : "%.3g (auto)"};
}

void tune(Document& document, View& view, const Settings& wanted) {
  const Settings& before = document.settings();
  if (wanted == before) return;
  if (wanted.epsilon != before.epsilon) view.layers.set(render::Layer::epsilon);
  if (wanted.broad_phase != before.broad_phase) view.layers.set(render::Layer::cells);
  document.set_settings(wanted, control_gesture());
}

std::unique_ptr<Feature> make_tuning_strip(Document& document, const Simulation& simulation, View& view,
                                           Shell& shell) {
  return std::make_unique<TuningStrip>(document, simulation, view, shell);
}

}  // namespace sat::ui::sandbox
