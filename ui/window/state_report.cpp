// The window's state as JSON, for tests and for scripts that drive it.
#include <nlohmann/json.hpp>

#include "scenes/formats/scene/to_json.hpp"
#include "scenes/io/json/output.hpp"
#include "ui/widgets/widget_frame.hpp"
#include "ui/window/drawing.hpp"

namespace sat::ui {
namespace {

// The report is written after every frame, and a test looks only at small scenes.
constexpr std::size_t most_reported_bodies = 64;

StateReport reported_bodies(const View& view, const Canvas& canvas) {
  StateReport bodies = StateReport::array();
  if (view.world().body_count() > most_reported_bodies) return bodies;
  for (const BodyId id : view.world().bodies()) {
    const BodyState body = view.world().state(id);
    bodies.push_back(
        {{"index", id.index},
         {"at", json::point(body.pose.position)},
         {"turn", body.angle},
         {"pixel", json::point(canvas.corner + view.camera.to_screen(body.center_of_mass) * canvas.scale)},
         {"body", json_of(view.world().describe(id))}});
  }
  return bodies;
}

void report_view(const View& view, const Canvas& canvas, StateReport& state) {
  state["body_count"] = view.world().body_count();
  state["contacts"] = view.world().stats().contacts;
  state["selection"] = StateReport::array();
  for (std::size_t i = 0; i < std::min(view.selection.size(), most_reported_bodies); ++i)
    state["selection"].push_back(view.selection[i].index);
  state["pair"] = view.pair ? StateReport{view.pair->a.index, view.pair->b.index} : StateReport();
  state["settings"] = json_of(view.world().settings());
  state["bodies"] = reported_bodies(view, canvas);
  state["camera"] = {{"center", json::point(view.camera.center)},
                     {"zoom", view.camera.zoom},
                     {"y_down", view.camera.y_down}};
  state["hint"] = view.hint;
  for (const render::Layer layer : all_values<render::Layer>())
    state["layers"][std::string(name_of(layer))] = view.layers.has(layer);
  state["legend"] = StateReport::array();
  for (const render::LegendEntry& entry : canvas.legend) state["legend"].push_back(entry.text);
}

void report_shell(const Shell& shell, StateReport& state) {
  state["tool"] = name_of(shell.chosen_tool());
  state["keys_listed"] = shell.showing_keys;
  state["question"] = shell.question ? StateReport(shell.question->title) : StateReport();
  state["typing"] = ImGui::GetIO().WantTextInput;
  for (const Tab& tab : shell.tabs()) state["tabs"][std::string(name_of(tab.id))] = shell.tab_showing(tab.id);
  state["items"] = StateReport::object();
  for (const auto& [name, box] : named_items())
    state["items"][name] = {box.min.x, box.min.y, box.max.x, box.max.y};
}

}  // namespace

std::string state_report(Workbench& bench, const Canvas& canvas, const FrameCounts& frame_counts) {
  StateReport state{{"satscope_state", 1},
                    {"scene", bench.document.scene().name},
                    {"step", bench.simulation.status().frame},
                    {"direction", bench.simulation.direction()},
                    {"busy", bench.simulation.busy() || bench.files.saving()},
                    {"unsaved", bench.document.unsaved()},
                    {"messages", StateReport::array()}};
  for (const Notice& notice : bench.notices.all()) state["messages"].push_back(notice.text);
  report_view(bench.view, canvas, state);
  report_shell(bench.shell, state);
  for (const auto& feature : bench.features.all()) bench.notices.attempt([&] { feature->report(state); });
  for (const auto& [key, count] : frame_counts) state[key] = count;
  return json::text(std::move(state)) + "\n";
}

}  // namespace sat::ui
